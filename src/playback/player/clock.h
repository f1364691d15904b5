#pragma once

#include <ClipKit/Global>

#include <memory>

namespace ClipKit::Internal {

class Clock;
enum class Lead : unsigned char;

/// Something that moves with Qt's animation timer. All those of a thread share one animation.
class CLIPKIT_CORE_EXPORT Ticking
{
public:
    Ticking() = default;
    virtual ~Ticking() { setTicking(false); }
    Q_DISABLE_COPY_MOVE(Ticking)

protected:
    /// Safe at any time, also during a tick.
    void setTicking(bool ticking);
    bool isTicking() const { return m_seat >= 0; }
    /// The time since the last tick, which is a whole number of milliseconds.
    virtual void tick(double seconds) = 0;
    /// For tick(), whose work may be finished once all have had their turn: by compute(), on any
    /// thread and side by side with others, and then by conclude(), which must do
    /// without it where there are few. False if that cannot be.
    bool defer();
    virtual void compute() { }
    virtual void conclude() { }
    /// Asks the processor for the memory that the coming tick will read.
    virtual void prefetch(Lead /*lead*/) const { }

private:
    friend class Clock;
    std::shared_ptr<Clock> m_clock;
    qsizetype m_seat = -1;
};

} // namespace ClipKit::Internal
