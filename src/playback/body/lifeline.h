#pragma once

#include <QtCore/qglobal.h>

// GCC 12 does not see that a watch takes its address out of the line again.
QT_WARNING_PUSH
#if defined(Q_CC_GNU) && !defined(Q_CC_CLANG) && Q_CC_GNU >= 1200
QT_WARNING_DISABLE_GCC("-Wdangling-pointer")
#endif

namespace ClipKit::Internal {

/// Tells code that has called a user's handler whether the owner is still there, and whether the
/// handler has overtaken the work in hand. Unlike a QPointer, it needs no heap and no atomics.
class Lifeline
{
public:
    /// Lives on the stack.
    class Watch
    {
    public:
        explicit Watch(Lifeline &line) : m_line(&line), m_outer(line.m_innermost)
        {
            line.m_innermost = this;
        }
        ~Watch()
        {
            if (m_line)
                m_line->m_innermost = m_outer;
        }
        Q_DISABLE_COPY_MOVE(Watch)

        bool isAlive() const { return m_line != nullptr; }
        /// Alive, and not interrupted since the watch began.
        bool isCurrent() const { return m_current; }

    private:
        friend class Lifeline;
        Lifeline *m_line;
        Watch *m_outer;
        bool m_current = true;
    };

    Lifeline() = default;
    ~Lifeline()
    {
        interrupt();
        for (Watch *watch = m_innermost; watch; watch = watch->m_outer)
            watch->m_line = nullptr;
    }
    Q_DISABLE_COPY_MOVE(Lifeline)

    void interrupt()
    {
        for (Watch *watch = m_innermost; watch; watch = watch->m_outer)
            watch->m_current = false;
    }

private:
    Watch *m_innermost = nullptr;
};

} // namespace ClipKit::Internal

QT_WARNING_POP
