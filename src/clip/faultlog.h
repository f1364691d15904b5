#pragma once

#include <QtCore/QHash>
#include <QtCore/QString>

#include <utility>

namespace ClipKit::Internal {

/// Knows which faults have been told of, so that each is told once for as long as it lasts.
class FaultLog
{
public:
    /// Starts a new list of faults. One that the list before also had is no news.
    void startRound() { m_earlier = std::exchange(m_current, {}); }

    /// Whether it is news. The culprit is only compared.
    bool add(const QString &message, const void *culprit = nullptr)
    {
        const std::pair fault(culprit, message);
        if (m_current.contains(fault))
            return false;
        m_current.insert(fault, m_earlier.value(fault));
        return !m_earlier.contains(fault);
    }

    /// Text that is kept with a fault that has been added.
    QString &noteOn(const QString &message, const void *culprit)
    {
        return m_current[{culprit, message}];
    }

    QList<std::pair<const void *, QString>> current() const { return m_current.keys(); }

private:
    using Faults = QHash<std::pair<const void *, QString>, QString>;

    Faults m_earlier;
    Faults m_current;
};

} // namespace ClipKit::Internal
