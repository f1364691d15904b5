#pragma once

#include <QtCore/QAbstractAnimation>

namespace ClipKit::Qml {

/// Tells the time by the timer that Qt Quick's own animations use.
class QuickTicker : public QAbstractAnimation
{
    Q_OBJECT

public:
    int duration() const override { return -1; }

Q_SIGNALS:
    void ticked(int milliseconds);

protected:
    void updateCurrentTime(int time) override
    {
        constexpr int LongBeforeOverflow = 1'000'000'000;
        const int passed = time - std::exchange(m_last, time);
        if (time > LongBeforeOverflow)
            setCurrentTime(0);
        if (passed > 0)
            Q_EMIT ticked(passed);
    }

private:
    int m_last = 0;
};

} // namespace ClipKit::Qml
