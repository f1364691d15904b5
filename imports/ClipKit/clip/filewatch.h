#pragma once

#include "ClipKit/qmlglobal.h"

#include <QtCore/QFileSystemWatcher>
#include <QtCore/QTimer>

#include <memory>

namespace ClipKit::Qml {

/// Says when a file may have changed, however it is saved, and whether or not it is there yet.
class CLIPKIT_QML_EXPORT FileWatch : public QObject
{
    Q_OBJECT

public:
    /// One for all users of a path on a thread, because the system has few watchers to give.
    static std::shared_ptr<FileWatch> of(const QString &path);

    /// Further files that belong to the first.
    void add(const QStringList &paths);

Q_SIGNALS:
    /// Once the writing has paused.
    void touched();

private:
    FileWatch();
    void renew();

    QStringList m_paths;
    QFileSystemWatcher m_watcher;
    QTimer m_pause;
};

} // namespace ClipKit::Qml
