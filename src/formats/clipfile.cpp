#include "formats/clipfile.h"

#include "formats/codecs.h"

#include <QtCore/QFileInfo>

#include <array>

namespace ClipKit {
namespace {

using namespace Internal;

Diagnostics atPath(const QString &path, Diagnostics diagnostics)
{
    for (Diagnostic &diagnostic : diagnostics) {
        if (!path.isEmpty())
            diagnostic.message.prepend(QDir::toNativeSeparators(path) + ": ");
    }
    return diagnostics;
}

/// The one place where refusals become errors.
template<typename T, typename Work>
Result<T> attempt(const QString &path, const Work &work)
{
    QString cause;
    try {
        auto [value, warnings] = work();
        return {std::move(value), atPath(path, warnings)};
    } catch (const Refusal &refusal) {
        cause = refusal.message;
    } catch (const std::bad_alloc &) {
        cause = QStringLiteral("there is not enough memory");
    }
    return atPath(path, {Diagnostic::error(cause)});
}

ClipFile decode(const QByteArray &data, ClipFormat format, Reading &reading)
{
    switch (format) {
    case ClipFormat::Native:
        return readNative(data, reading);
    case ClipFormat::Qt3DJson:
        return readQt3DJson(data, reading);
    case ClipFormat::Gltf:
    case ClipFormat::Glb:
        return readGltf(data, reading);
    case ClipFormat::Unity:
        return readUnity(data, reading);
    case ClipFormat::Qml:
        break;
    }
    refuse("QML is a program, which is not run here; load it as a component, or convert it with "
           "the clipkit command");
}

QByteArray encode(const ClipFile &file, ClipFormat format, Writing &writing)
{
    for (qsizetype i = 0; i < file.clips.size(); ++i) {
        if (const Diagnostics found = file.clips[i].validate(); hasErrors(found))
            refuse(describeClip(file.clips[i].name(), i) + ": " + errorString(found));
    }
    switch (format) {
    case ClipFormat::Native:
        return writeNative(file, writing);
    case ClipFormat::Qt3DJson:
        return writeQt3DJson(file, writing);
    case ClipFormat::Gltf:
    case ClipFormat::Glb:
        return writeGltf(file, format, writing);
    case ClipFormat::Qml:
        return writeQml(file, writing);
    case ClipFormat::Unity:
        break;
    }
    refuse("Unity's format is only read; write .glb, which Unity can import");
}

Diagnostics unknownExtension(const QString &path, const char *known)
{
    return atPath(path,
                  {Diagnostic::error(QStringLiteral("the extension names no known format; use ")
                                     + QLatin1String(known))});
}

QString listOf(const QList<AnimationClip> &clips)
{
    constexpr qsizetype Listed = 20;
    QStringList names;
    for (const AnimationClip &clip : clips.mid(0, Listed)) {
        names.append(QString::number(names.size())
                     + (clip.name().isEmpty() ? QString() : " \"" + clip.name() + u'"'));
    }
    if (clips.size() > Listed)
        names.append(QStringLiteral("and %1 more").arg(clips.size() - Listed));
    return "; the file has " + (names.isEmpty() ? QStringLiteral("none") : names.join(u", "));
}

} // namespace

Result<AnimationClip> ClipFile::clipNamed(const QString &name) const
{
    // An accent may be one character or two, depending on the system that it was typed on.
    const auto composed = [](const QString &text) {
        return text.normalized(QString::NormalizationForm_C);
    };
    auto found = std::ranges::find(clips, name, &AnimationClip::name);
    if (found == clips.end()) {
        found = std::ranges::find(clips, composed(name),
                                  [&](const AnimationClip &clip) { return composed(clip.name()); });
    }
    if (found != clips.end())
        return *found;
    return Diagnostic::error(QStringLiteral("there is no animation \"%1\"").arg(name)
                             + listOf(clips));
}

Result<AnimationClip> ClipFile::clipAt(qsizetype index) const
{
    if (index >= 0 && index < clips.size())
        return clips[index];
    return Diagnostic::error(QStringLiteral("there is no animation %1").arg(index) + listOf(clips));
}

std::optional<ClipFormat> clipFormatOf(const QString &path)
{
    constexpr std::array Extensions{".clipkit", ".json", ".gltf", ".glb", ".anim", ".qml"};
    for (size_t i = 0; i < Extensions.size(); ++i) {
        if (path.endsWith(QLatin1String(Extensions[i]), Qt::CaseInsensitive))
            return ClipFormat(i);
    }
    return {};
}

Result<ClipFile> readClipFile(const QString &path, const ReadOptions &options)
{
    const auto format = clipFormatOf(path);
    if (!format)
        return unknownExtension(path, ".clipkit, .json, .gltf, .glb or .anim");
    return attempt<ClipFile>(path, [&] {
        Reading reading(path, options);
        ClipFile file = decode(reading.load(path), *format, reading);
        return std::pair{std::move(file), reading.warnings()};
    });
}

Result<Model> Internal::readModel(const QString &path, const ReadOptions &options)
{
    return attempt<Model>(path, [&] {
        Reading reading(path, options);
        Model model = readGltfModel(reading.load(path), reading);
        return std::pair{std::move(model), reading.warnings()};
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
    const auto format = clipFormatOf(path);
    if (!format)
        return unknownExtension(path, ".clipkit, .json, .gltf, .glb or .qml");
    const auto data = writeClipData(file, *format, path, options);
    if (const QString fault = data ? writeAtomically(path, *data) : QString(); !fault.isNull())
        return atPath(path, {Diagnostic::error(fault)});
    return data.diagnostics();
}

} // namespace ClipKit
