#pragma once

#include "ClipKit/qmlglobal.h"
#include "clip/faultlog.h"

#include <QtCore/QObject>

namespace ClipKit::Qml {

/// Warns with the QML file and line of the object at fault, once for as long as the fault lasts.
class CLIPKIT_QML_EXPORT Reporter
{
public:
    /// Starts a new list of faults. One that the list before also had is not warned of again.
    void startRound() { m_faults.startRound(); }

    /// Returns the message behind its "file:line: ".
    QString report(const QObject *culprit, const QString &message);

private:
    Internal::FaultLog m_faults;
};

} // namespace ClipKit::Qml
