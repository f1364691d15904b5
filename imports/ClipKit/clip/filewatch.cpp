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
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, [this] {
        m_wasWritten = true;
        m_pause.start();
    });
    // Other files may keep a folder busy, which must not put the signal off for ever.
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, [this] {
        if (!m_pause.isActive())
            m_pause.start();
    });
    connect(&m_pause, &QTimer::timeout, this, &FileWatch::afterPause);
}

void FileWatch::add(const QStringList &paths)
{
    const qsizetype known = m_paths.size();
    m_paths += paths;
    m_paths.removeDuplicates();
    if (m_paths.size() == known)
        return;
    renew();
    m_told += statuses().mid(known);
}

QList<FileWatch::Status> FileWatch::statuses() const
{
    QList<Status> list;
    for (const QString &path : m_paths) {
        const QFileInfo file(path);
        list.append(
            {file.size(), file.lastModified(), file.metadataChangeTime(), file.canonicalPath()});
    }
    return list;
}

/// A watch stays with what it was put on, even when that is moved or deleted. So all the folders
/// above a file have to tell of the next one at its path, and the watches are then made anew.
void FileWatch::renew()
{
    QStringList wanted;
    for (const QString &file : std::as_const(m_paths)) {
        for (QString path = QFileInfo(file).absoluteFilePath();
             !path.startsWith(u':') && !wanted.contains(path); path = QFileInfo(path).path())
            wanted.append(path);
    }
    wanted.removeIf([](const QString &path) { return !QFileInfo(path).isReadable(); });
    if (const QStringList old = m_watcher.files() + m_watcher.directories(); !old.isEmpty())
        m_watcher.removePaths(old);
    if (!wanted.isEmpty())
        m_watcher.addPaths(wanted);
}

void FileWatch::afterPause()
{
    constexpr std::chrono::seconds PauseOfTables(1);
    renew();
    const QList<Status> now = statuses();
    // A table that ends at a line does not show that more is to come, except by being shorter.
    const qint64 size = std::get<0>(now[0]);
    const bool isTable = m_paths[0].endsWith(u".csv", Qt::CaseInsensitive)
        || m_paths[0].endsWith(u".tsv", Qt::CaseInsensitive);
    if (isTable && size < std::get<0>(m_told[0])) {
        if (!m_shrunk || m_shrunk->first != size)
            m_shrunk = {size, QDeadlineTimer(PauseOfTables)};
        if (!m_shrunk->second.hasExpired())
            return m_pause.start();
    }
    m_shrunk.reset();
    const bool hasChanged = std::exchange(m_told, now) != now;
    if (std::exchange(m_wasWritten, false) || hasChanged)
        Q_EMIT touched();
}

} // namespace ClipKit::Qml
