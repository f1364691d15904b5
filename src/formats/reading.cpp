#include "formats/reading.h"

#include <QtCore/QFile>
#include <QtCore/QFileInfo>

namespace ClipKit::Internal {
namespace {

// Shared, sparse or fitted data can make many keys from few bytes, but not without bound.
constexpr double KeysOfAnyFile = 1'000'000;
constexpr double KeysPerByte = 64;

constexpr qsizetype MostWarnings = 100;

} // namespace

void refuse(const QString &message)
{
    throw Refusal{message};
}

QString describeClip(const QString &name, qsizetype index)
{
    return name.isEmpty() ? QStringLiteral("animation %1").arg(index)
                          : QStringLiteral("animation \"%1\"").arg(name);
}

QDir folderOf(const QString &path)
{
    return path.isEmpty() ? QDir::current() : QFileInfo(path).absoluteDir();
}

QByteArray Reading::load(const QString &path, const QString &place)
{
    const QFileInfo info(path);
    if (!info.exists())
        refuse(place + "there is no such file");
    if (!info.isFile())
        refuse(place + (info.isDir() ? "it is a folder" : "it is not an ordinary file"));
    countBytes(info.size(), place);
    QFile file(path);
    QByteArray data = file.open(QIODevice::ReadOnly) ? file.read(info.size()) : QByteArray();
    if (file.error() != QFile::NoError)
        refuse(place + "it cannot be read: " + file.errorString());
    return data;
}

void Reading::countBytes(qint64 count, const QString &place)
{
    m_bytes += count;
    if (m_bytes > m_options.maximumFileSize) {
        refuse(place
               + QStringLiteral("%1 bytes are more than the limit of %2")
                     .arg(m_bytes)
                     .arg(m_options.maximumFileSize));
    }
}

void Reading::countKeys(double count, const QString &place)
{
    m_keys += count;
    const double forSize = KeysOfAnyFile + KeysPerByte * double(m_bytes);
    const double limit = std::min(double(m_options.maximumKeyCount), forSize);
    if (!(m_keys <= limit)) {
        refuse(place
               + QStringLiteral("it asks for more keys than the limit of %1").arg(qint64(limit))
               + (limit == forSize ? QStringLiteral(" for a file of %1 bytes").arg(m_bytes)
                                   : QString()));
    }
}

void Reading::warn(const QString &message)
{
    if (m_warnings.size() > MostWarnings || m_warned.contains(message))
        return;
    m_warned.insert(message);
    m_warnings.append(Diagnostic::warning(m_warnings.size() < MostWarnings
                                              ? message
                                              : QStringLiteral("further warnings are left out")));
}

void Reading::check(const AnimationClip &clip, qsizetype index)
{
    for (const Diagnostic &diagnostic : clip.validate()) {
        const QString message = describeClip(clip.name(), index) + ": " + diagnostic.message;
        if (diagnostic.isError())
            refuse(message);
        warn(message);
    }
}

void Reading::reportProgress(double fraction) const
{
    if (m_options.progress)
        m_options.progress(std::min(fraction, 1.0));
}

} // namespace ClipKit::Internal
