#include "formats/clipfile.h"

#include "clip/choices.h"
#include "clip/replacing.h"
#include "formats/codecs.h"
#include "formats/saving.h"

#include <QtCore/QFileInfo>

#include <array>

namespace ClipKit {
namespace {

using namespace Internal;

QString unknownExtension(const char *known)
{
    return QStringLiteral("the extension names no known format; use ") + QLatin1String(known);
}

/// Bools and enums become their numbers.
ClipFile withoutDiscreteChannels(ClipFile file, Writing &writing)
{
    const auto isText = [](const QVariant &value) { return value.typeId() == QMetaType::QString; };
    for (AnimationClip &clip : file.clips) {
        QList<Channel> channels;
        for (const Channel &channel : clip.channels()) {
            if (std::ranges::any_of(channel.choices(), isText))
                writing.note(
                    "dropped channels of text, which only .clipkit, .clippack and .qml files hold",
                    channel);
            else
                channels.append(channel.isDiscrete() ? renumbered(channel,
                                                                  [](const QVariant &value) {
                                                                      return value.toDouble();
                                                                  })
                                                     : channel);
        }
        clip = withChannels(clip, channels);
    }
    return file;
}

QStringList namesOf(const QList<AnimationClip> &clips)
{
    QStringList names;
    for (const AnimationClip &clip : clips)
        names.append(clip.name());
    return names;
}

} // namespace

ClipFormat Internal::readableFormatOf(const QString &path)
{
    const auto format = clipFormatOf(path);
    if (path.endsWith(u".fbx", Qt::CaseInsensitive))
        refuse("FBX is not read; convert it to .glb with FBX2glTF, or with Blender's glTF export");
    if (!format)
        refuse(unknownExtension(
            ".clipkit, .clippack, .json, .gltf, .glb, .vrm, .vrma, .bvh, .anim or .csv"));
    return *format;
}

QByteArray Internal::encode(const ClipFile &given, ClipFormat format, Writing &writing)
{
    for (qsizetype i = 0; i < given.clips.size(); ++i) {
        if (const Diagnostics found = given.clips[i].validate(); hasErrors(found))
            refuse(describeClip(given.clips[i].name(), i) + ": " + errorString(found));
    }
    const bool holdsChoices =
        format == ClipFormat::Native || format == ClipFormat::Packed || format == ClipFormat::Qml;
    const ClipFile file = holdsChoices ? given : withoutDiscreteChannels(given, writing);
    switch (format) {
    case ClipFormat::Native:
        return writeNative(file, writing);
    case ClipFormat::Packed:
        return writePack(file, writing);
    case ClipFormat::Qt3DJson:
        return writeQt3DJson(file, writing);
    case ClipFormat::Gltf:
    case ClipFormat::Glb:
        return writeGltf(file, format, writing);
    case ClipFormat::Vrma:
        return writeVrma(file, writing);
    case ClipFormat::Qml:
        return writeQml(file, writing);
    case ClipFormat::Bvh:
        return writeBvh(file, writing);
    case ClipFormat::Csv:
        refuse("tables are only read; \"clipkit sample\" prints one");
    case ClipFormat::Unity:
        break;
    }
    refuse("Unity's format is only read; write .glb, which Unity can import");
}

ClipFormat Internal::writableFormatOf(const QString &path)
{
    const auto format = clipFormatOf(path);
    if (!format)
        refuse(unknownExtension(".clipkit, .clippack, .json, .gltf, .glb, .vrma, .bvh or .qml"));
    return *format;
}

ClipFile Internal::decode(const QByteArray &data, ClipFormat format, Reading &reading)
{
    switch (format) {
    case ClipFormat::Native:
        return readNative(data, reading);
    case ClipFormat::Packed:
        return readPack(data, reading);
    case ClipFormat::Qt3DJson:
        return readQt3DJson(data, reading);
    case ClipFormat::Gltf:
    case ClipFormat::Glb:
    case ClipFormat::Vrma:
        return readGltf(data, reading);
    case ClipFormat::Unity:
        return readUnity(data, reading);
    case ClipFormat::Bvh:
        return readBvh(data, reading);
    case ClipFormat::Csv:
        return readCsv(data, reading);
    case ClipFormat::Qml:
        break;
    }
    refuse("QML is a program, which is not run here; load it as a component, or convert it with "
           "the clipkit command");
}

Result<AnimationClip> ClipFile::clipNamed(const QString &name) const
{
    const Result<qsizetype> index = findAnimation(namesOf(clips), name);
    return index ? clipAt(*index) : index.diagnostics();
}

Result<AnimationClip> ClipFile::clipAt(qsizetype index) const
{
    if (const Result<qsizetype> found = findAnimation(namesOf(clips), index); !found)
        return found.diagnostics();
    if (unreadable.contains(index))
        return Diagnostic::error(unreadable[index]);
    return clips[index];
}

std::optional<ClipFormat> clipFormatOf(const QString &path)
{
    using enum ClipFormat;
    constexpr std::array<std::pair<const char *, ClipFormat>, 12> Extensions{{{".clipkit", Native},
                                                                              {".clippack", Packed},
                                                                              {".json", Qt3DJson},
                                                                              {".gltf", Gltf},
                                                                              {".glb", Glb},
                                                                              {".vrm", Glb},
                                                                              {".vrma", Vrma},
                                                                              {".anim", Unity},
                                                                              {".qml", Qml},
                                                                              {".bvh", Bvh},
                                                                              {".csv", Csv},
                                                                              {".tsv", Csv}}};
    for (const auto &[extension, format] : Extensions) {
        if (path.endsWith(QLatin1String(extension), Qt::CaseInsensitive))
            return format;
    }
    return {};
}

Result<ClipFile> readClipFile(const QString &path, const ReadOptions &options)
{
    return attempt<ClipFile>(path, [&] {
        const ClipFormat format = readableFormatOf(path);
        Reading reading(path, options);
        ClipFile file = decode(reading.load(path), format, reading);
        return std::pair{std::move(file), reading.warnings()};
    });
}

Result<ClipFile> readClipData(const QByteArray &data, ClipFormat format, const QString &path,
                              const ReadOptions &options)
{
    return attempt<ClipFile>(path, [&] {
        Reading reading(path, options);
        reading.countBytes(data.size());
        ClipFile file = decode(data, format, reading);
        return std::pair{std::move(file), reading.warnings()};
    });
}

Result<QByteArray> writeClipData(const ClipFile &file, ClipFormat format, const QString &path,
                                 const WriteOptions &options)
{
    return attempt<QByteArray>(path, [&] {
        Writing writing(file, path, options);
        QByteArray data = encode(file, format, writing);
        return std::pair{std::move(data), writing.warnings()};
    });
}

Diagnostics writeClipFile(const QString &path, const ClipFile &file, const WriteOptions &options)
{
    Saved saved = saveClipFile(path, file, options);
    if (saved.wouldLose)
        saved.diagnostics[0].message += "; choose another name, or write with Replacing::Always";
    return saved.diagnostics;
}

} // namespace ClipKit
