#include "ClipKit/clip/filewatch.h"

#include <QtCore/QFileInfo>

#include <map>

namespace ClipKit::Qml {

std::shared_ptr<FileWatch> FileWatch::of(const QString &path)
{
    thread_local std::map<QString, std::weak_ptr<FileWatch>> watches;
    std::erase_if(watches, [](const auto &entry) { return entry.second.expired(); });
    std::shared_ptr<FileWatch> watch = watches[path].lock();
    if (!watch) {
        watch.reset(new FileWatch);
        watch->add({path});
        watches[path] = watch;
    }
    return watch;
}

FileWatch::FileWatch()
{
    m_pause.setSingleShot(true);
    m_pause.setInterval(100);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_pause, qOverload<>(&QTimer::start));
    // Other files may keep a folder busy, which must not put the signal off for ever.
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, [this] {
        if (!m_pause.isActive())
            m_pause.start();
    });
    connect(&m_pause, &QTimer::timeout, this, [this] {
        renew();
        Q_EMIT touched();
    });
}

void FileWatch::add(const QStringList &paths)
{
    m_paths += paths;
    m_paths.removeDuplicates();
    renew();
}

/// A file that is replaced or deleted is no longer watched, so its folder has to tell of the next.
void FileWatch::renew()
{
    for (const QString &file : std::as_const(m_paths)) {
        for (const QString &path : {file, QFileInfo(file).absolutePath()}) {
            if (!path.startsWith(u':') && QFileInfo::exists(path)
                && !(m_watcher.files() + m_watcher.directories()).contains(path))
                m_watcher.addPath(path);
        }
    }
}

} // namespace ClipKit::Qml
