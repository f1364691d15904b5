#include "ClipKit/reporter.h"

#include <QtQml/QQmlEngine>
#include <QtQml/QQmlInfo>

namespace ClipKit::Qml {
namespace {

/// The engine's warnings are the only public way to learn where an object was written.
QString warnAndLocate(const QObject *culprit, const QString &message)
{
    QString place;
    QMetaObject::Connection listening;
    if (QQmlEngine *engine = qmlEngine(culprit)) {
        listening = QObject::connect(
            engine, &QQmlEngine::warnings, [&place](const QList<QQmlError> &errors) {
                if (place.isEmpty() && !errors.isEmpty() && errors.first().line() > 0)
                    place = errors.first().url().toString()
                        + QStringLiteral(":%1: ").arg(errors.first().line());
            });
    }
    qmlWarning(culprit) << message;
    QObject::disconnect(listening);
    return place + message;
}

} // namespace

QString Reporter::report(const QObject *culprit, const QString &message)
{
    if (m_faults.add(message, culprit)) {
        const QString located = warnAndLocate(culprit, message);
        m_faults.noteOn(message, culprit) = located;
    }
    return m_faults.noteOn(message, culprit);
}

} // namespace ClipKit::Qml
