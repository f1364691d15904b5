#include "formats/filestamps.h"

#include <QtCore/QFile>
#include <QtCore/QFileInfo>

namespace ClipKit::Internal {

FileStamps::Stamp FileStamps::stampOf(const QString &path)
{
    constexpr qint64 CoarsestMilliseconds = 2000; // FAT's
    const QFileInfo info(path);
    const QDateTime modified = info.lastModified();
    return {{info.isFile() ? info.size() : -1, modified, info.metadataChangeTime()},
            modified.isValid()
                && std::abs(modified.msecsTo(QDateTime::currentDateTime())) < CoarsestMilliseconds};
}

void FileStamps::add(const QString &path)
{
    const QString absolute = QFileInfo(path).absoluteFilePath();
    const std::scoped_lock lock(m_mutex);
    if (!m_stamps.contains(absolute))
        m_stamps.insert(absolute, stampOf(absolute));
}

void FileStamps::setContent(const QString &path, const QByteArray &content)
{
    const std::scoped_lock lock(m_mutex);
    if (Stamp &stamp = m_stamps[QFileInfo(path).absoluteFilePath()]; stamp.isYoung && !stamp.hash)
        stamp.hash = qHash(content);
}

QStringList FileStamps::paths() const
{
    const std::scoped_lock lock(m_mutex);
    return m_stamps.keys();
}

bool FileStamps::areCurrent()
{
    const std::scoped_lock lock(m_mutex);
    for (auto stamp = m_stamps.begin(); stamp != m_stamps.end(); ++stamp) {
        const Stamp now = stampOf(stamp.key());
        if (now.status != stamp->status)
            return false;
        if (!stamp->hash)
            continue;
        if (QFile file(stamp.key());
            !file.open(QIODevice::ReadOnly) || qHash(file.readAll()) != stamp->hash)
            return false;
        if (!now.isYoung)
            stamp->hash.reset();
    }
    return true;
}

} // namespace ClipKit::Internal
