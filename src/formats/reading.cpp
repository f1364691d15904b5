#include "formats/reading.h"

#include <QtCore/QFile>
#include <QtCore/QFileInfo>

#include <algorithm>

namespace ClipKit::Internal {
namespace {

// Shared, sparse or fitted data can make many keys from few bytes, but not without bound.
constexpr double KeysOfAnyFile = 1'000'000;
constexpr double KeysPerByte = 64;

constexpr qsizetype MostWarnings = 100;

[[noreturn]] void refuseAsOverLimit(const QString &message)
{
    throw Refusal{message, true};
}

QString listOf(const QStringList &names)
{
    constexpr qsizetype Listed = 20;
    QStringList items;
    for (const QString &name : names.mid(0, Listed))
        items.append(QString::number(items.size()) + (name.isEmpty() ? name : " \"" + name + u'"'));
    if (names.size() > Listed)
        items.append(QStringLiteral("and %1 more").arg(names.size() - Listed));
    return "; the file has " + (items.isEmpty() ? QStringLiteral("none") : items.join(u", "));
}

} // namespace

void refuse(const QString &message)
{
    throw Refusal{message};
}

Diagnostics atPath(const QString &path, Diagnostics diagnostics)
{
    for (Diagnostic &diagnostic : diagnostics) {
        if (!path.isEmpty())
            diagnostic.message.prepend(QDir::toNativeSeparators(path) + ": ");
    }
    return diagnostics;
}

Result<qsizetype> findAnimation(const QStringList &names, const QString &name)
{
    // An accent may be one character or two, depending on the system that it was typed on.
    const auto composed = [](const QString &text) {
        return text.normalized(QString::NormalizationForm_C);
    };
    auto found = std::ranges::find(names, name);
    if (found == names.end())
        found = std::ranges::find(names, composed(name), composed);
    if (found != names.end())
        return qsizetype(found - names.begin());
    return Diagnostic::error(QStringLiteral("there is no animation \"%1\"").arg(name)
                             + listOf(names));
}

Result<qsizetype> findAnimation(const QStringList &names, qsizetype index)
{
    if (index >= 0 && index < names.size())
        return index;
    return Diagnostic::error(QStringLiteral("there is no animation %1").arg(index) + listOf(names));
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

Reading Reading::branch() const
{
    Reading other = *this;
    other.m_warnings.clear();
    other.m_warned.clear();
    return other;
}

QByteArray Reading::load(const QString &path, const QString &place)
{
    m_files->add(path);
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
    if (data.startsWith("version https://git-lfs.github.com/spec/"))
        refuse(place + "it is only a Git LFS pointer; get the file itself with \"git lfs pull\"");
    m_files->setContent(path, data);
    return data;
}

void Reading::countBytes(qint64 count, const QString &place)
{
    m_bytes += count;
    if (m_bytes > m_options.maximumFileSize) {
        refuseAsOverLimit(place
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
        refuseAsOverLimit(
            place + QStringLiteral("it asks for more keys than the limit of %1").arg(qint64(limit))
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

Rig createRig(Rig::Parts parts, Reading &reading)
{
    const Result<Rig> rig = Rig::create(std::move(parts));
    for (const Diagnostic &diagnostic : rig.diagnostics())
        reading.warn(diagnostic.message);
    return valueOrRefuse(rig);
}

} // namespace ClipKit::Internal
