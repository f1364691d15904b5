#pragma once

#include <QtCore/QDateTime>
#include <QtCore/QMap>

#include <mutex>
#include <optional>

namespace ClipKit::Internal {

/// What some files were like when they were read. Any thread may use it.
class FileStamps
{
public:
    /// Before the file is opened, so that a change during the reading counts. It may be missing.
    void add(const QString &path);
    void setContent(const QString &path, const QByteArray &content);

    QStringList paths() const;
    bool areCurrent();

private:
    struct Stamp
    {
        std::tuple<qint64, QDateTime, QDateTime> status;
        /// File times are coarse, so a second change soon after the first may not show in them.
        bool isYoung = false;
        std::optional<size_t> hash = {};
    };

    static Stamp stampOf(const QString &path);

    mutable std::mutex m_mutex;
    QMap<QString, Stamp> m_stamps;
};

} // namespace ClipKit::Internal
