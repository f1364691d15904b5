#include "playback/packing/clippack.h"

#include "clip/nearestname.h"
#include "playback/packing/packfile.h"

#include <QtCore/QDir>
#include <QtCore/QFileInfo>

namespace ClipKit {

using namespace Internal;

Result<ClipPack> ClipPack::open(const QString &path)
{
    const QString place = QDir::toNativeSeparators(path) + ": ";
    const QFileInfo info(path);
    if (!info.isFile())
        return Diagnostic::error(
            place + (info.exists() ? "it is not an ordinary file" : "there is no such file"));
    if (info.size() > PackFile::MostBytes)
        return Diagnostic::error(place
                                 + QStringLiteral("%1 bytes are more than the limit of %2")
                                       .arg(info.size())
                                       .arg(PackFile::MostBytes));
    QFile file(path);
    const QByteArray data = file.open(QIODevice::ReadOnly | QIODevice::Unbuffered)
        ? file.read(info.size())
        : QByteArray();
    if (file.error() != QFile::NoError)
        return Diagnostic::error(place + "it cannot be read: " + file.errorString());

    const Result<ClipPack> read = fromData(data);
    if (!read)
        return Diagnostic::error(place + read.errorString());
    ClipPack pack = *read;
    pack.m_place = place;
    return pack;
}

Result<ClipPack> ClipPack::fromData(const QByteArray &data)
{
    const auto file = PackFile::open(data);
    if (!file)
        return file.diagnostics();
    ClipPack pack;
    pack.m_file = *file;
    return pack;
}

QStringList ClipPack::names() const
{
    return m_file ? m_file->names() : QStringList();
}

Rig ClipPack::rig() const
{
    return m_file ? m_file->rig() : Rig();
}

Result<CompiledClip> ClipPack::compiledClip(qsizetype index) const
{
    if (index < 0 || index >= names().size())
        return Diagnostic::error(m_place
                                 + QStringLiteral("there is no animation %1; the file has %2")
                                       .arg(index)
                                       .arg(names().size()));
    const Result<SharedPackedClip> packed = m_file->packedClip(index);
    if (!packed)
        return Diagnostic::error(m_place + packed.errorString());
    return PackedClip::compiled(*packed);
}

Result<CompiledClip> ClipPack::compiledClip(const QString &name) const
{
    if (const qsizetype index = names().indexOf(name); index >= 0)
        return compiledClip(index);
    return Diagnostic::error(m_place + "there is no animation \"" + name + u'"'
                             + suggestion(name, names()));
}

Result<AnimationClip> ClipPack::clip(qsizetype index) const
{
    const Result<CompiledClip> compiled = compiledClip(index);
    if (!compiled)
        return compiled.diagnostics();
    return valueOf(PackedClip::of(*compiled));
}

} // namespace ClipKit
