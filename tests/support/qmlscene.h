#pragma once

#include <QtCore/QPointer>
#include <QtCore/QTemporaryDir>
#include <QtCore/QVariant>
#include <QtQml/QQmlEngine>

namespace Testing {

/// QML from a string, with ClipKit's modules from the build tree. Messages call it "scene.qml".
class QmlScene
{
public:
    explicit QmlScene(const QString &source);
    ~QmlScene() { delete m_root; }
    Q_DISABLE_COPY_MOVE(QmlScene)

    /// Null if it did not load; errors() then says why.
    QObject *root() const { return m_root; }
    const QString &errors() const { return m_errors; }

    /// Runs JavaScript in the root object's scope, where the scene's ids are known.
    QVariant run(const QString &script);

    template<typename T = QObject>
    T *object(const QString &id)
    {
        return qobject_cast<T *>(run(id).value<QObject *>());
    }

private:
    std::optional<QTemporaryDir> m_folder;
    QQmlEngine m_engine;
    QPointer<QObject> m_root;
    QString m_errors;
};

/// The import statement for Qt Quick Timeline, or nothing in a Qt that comes without it.
QString timelineImport();

} // namespace Testing
