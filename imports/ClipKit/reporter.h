#pragma once

#include "ClipKit/qmlglobal.h"

#include <QtCore/QHash>
#include <QtCore/QObject>

namespace ClipKit::Qml {

/// Warns with the QML file and line of the object at fault, once for as long as the fault lasts.
class CLIPKIT_QML_EXPORT Reporter
{
public:
    /// Starts a new list of faults. One that the list before also had is not warned of again.
    void startRound() { m_earlier = std::exchange(m_current, {}); }

    /// Returns the message behind its "file:line: ".
    QString report(const QObject *culprit, const QString &message);

private:
    /// The located message for each culprit and message. The culprits are only compared.
    using Faults = QHash<std::pair<const QObject *, QString>, QString>;

    Faults m_earlier;
    Faults m_current;
};

} // namespace ClipKit::Qml
