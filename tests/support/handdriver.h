#pragma once

#include <QtCore/QAbstractAnimation>
#include <QtCore/QCoreApplication>

namespace Testing {

/// Takes the place of Qt's animation timer.
class HandDriver : public QAnimationDriver
{
public:
    HandDriver()
    {
        settle();
        install();
    }
    ~HandDriver() override { settle(); }

    qint64 elapsed() const override { return m_now; }
    void step(qint64 milliseconds)
    {
        settle();
        tick(milliseconds);
    }
    /// The same without the event loop, for animations that are running already.
    void tick(qint64 milliseconds)
    {
        m_now += milliseconds;
        advance();
    }

protected:
    void start() override
    {
        m_now = 0;
        QAnimationDriver::start();
    }

private:
    /// It takes Qt two queued calls to start or stop its timer.
    static void settle()
    {
        QCoreApplication::processEvents();
        QCoreApplication::processEvents();
    }

    qint64 m_now = 0;
};

} // namespace Testing
