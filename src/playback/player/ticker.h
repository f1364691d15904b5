#pragma once

#include <QtCore/qglobal.h>

#include <memory>

namespace ClipKit::Internal {

class Ticker;

/// Something that moves with Qt's animation timer. All those of a thread share one animation.
class Ticking
{
public:
    Ticking() = default;
    virtual ~Ticking() { setTicking(false); }
    Q_DISABLE_COPY_MOVE(Ticking)

protected:
    /// Safe at any time, also during a tick.
    void setTicking(bool ticking);
    virtual void tick(double seconds) = 0;
    /// Asks the processor for the memory that the coming tick will read.
    virtual void prefetch() const = 0;

private:
    friend class Ticker;
    std::shared_ptr<Ticker> m_ticker;
    qsizetype m_seat = -1;
};

} // namespace ClipKit::Internal
