#include "formats/saving.h"

#include "formats/codecs.h"
#include "formats/gltf/gltfaccessor.h"
#include "formats/text/text.h"

#include <QtCore/QCryptographicHash>
#include <QtCore/QFileInfo>

#include <algorithm>

namespace ClipKit::Internal {
namespace {

QByteArray checksumOf(const QByteArray &body)
{
    return '(' + QCryptographicHash::hash(body, QCryptographicHash::Sha1).toHex().left(12) + ").\n";
}

bool isUntouchedExport(const QByteArray &data)
{
    // Version control may have changed the line ends, and an editor added a byte order mark.
    const QByteArray text = asUtf8(data).replace("\r\n", "\n");
    const qsizetype body = text.indexOf('\n') + 1;
    return text.first(body).endsWith(checksumOf(text.sliced(body)));
}

/// Something that a file holds. It lives on in another file that has one of the same identity.
struct Possession
{
    QString identity;
    QString description;
};

Possession possessionOf(const char *kind, const QString &name, qsizetype index)
{
    const QString named = QLatin1String(kind) + " \"" + name + u'"';
    return {named, name.isEmpty() ? QLatin1String(kind) + QStringLiteral(" %1").arg(index) : named};
}

Possession meshOf(GltfDocument &document, int index)
{
    const QJsonValue mesh = document.json()[u"meshes"][index];
    Possession possession = possessionOf("mesh", mesh[u"name"].toString(), index);
    for (const QJsonValue primitive : mesh[u"primitives"].toArray()) {
        try {
            const GltfAccessor positions(document, primitive[u"attributes"][u"POSITION"].toInt(-1));
            document.reading().countKeys(double(positions.count()));
            possession.identity += QString::number(qHash(positions.numbers()));
        } catch (const Refusal &) {
            possession.identity += u'?'; // then its name has to do
        }
    }
    return possession;
}

QList<Possession> possessionsOf(const QByteArray &data, ClipFormat format, Reading &reading)
{
    QList<Possession> all;
    QStringList animations;
    if (isGltf(format)) {
        GltfDocument document(data, reading);
        for (int i = 0; i < document.json()[u"meshes"].toArray().size(); ++i)
            all.append(meshOf(document, i));
        for (int i = 0; i < document.rig().nodeCount(); ++i)
            all.append(possessionOf("node", document.rig().nodes()[i].name, i));
        for (const GltfTables::Animation &animation : document.tables().animations)
            animations.append(animation.name);
    } else {
        for (const AnimationClip &clip : decode(data, format, reading).clips)
            animations.append(clip.name());
    }
    for (qsizetype i = 0; i < animations.size(); ++i)
        all.append(possessionOf("animation", animations[i], i));
    return all;
}

/// Empty if `data` has all that `old` has.
QString lossBetween(const QByteArray &old, const QByteArray &data, ClipFormat format,
                    const Reading &reading)
{
    if (format == ClipFormat::Qml)
        return isUntouchedExport(old) ? QString() : "it was written or changed by hand";
    if (format == ClipFormat::Bvh) // where a motion has no name to know it by
        return "it holds another motion";
    Reading ofOld = reading.branch();
    Reading ofNew = reading.branch();
    ofOld.countBytes(old.size());
    ofNew.countBytes(data.size());
    QHash<QString, int> kept;
    for (const Possession &possession : possessionsOf(data, format, ofNew))
        ++kept[possession.identity];
    QStringList lost;
    for (const Possession &possession : possessionsOf(old, format, ofOld)) {
        if (--kept[possession.identity] < 0)
            lost.append(possession.description);
    }
    return lost.isEmpty() ? QString() : "it would lose its " + shortList(lost);
}

QString lossOfReplacing(const QString &path, const QByteArray &data, ClipFormat format,
                        const ReadOptions &options)
{
    if (!QFileInfo(path).isFile())
        return {};
    try {
        const QByteArray old = Reading(path, options).load(path);
        // Each of our formats has braces, so what has none holds no model and no animation.
        return old == data || !old.contains('{')
            ? QString()
            : lossBetween(old, data, format, Reading(path, options));
    } catch (const Refusal &refusal) {
        return "there is no telling what it would lose, because it cannot be read ("
            + refusal.message + u')';
    }
}

QList<qsizetype> namesakesOf(const AnimationClip &clip, const QList<AnimationClip> &clips,
                             const QList<bool> &isTaken)
{
    QList<qsizetype> found;
    for (qsizetype i = 0; i < clips.size(); ++i) {
        if (!isTaken[i] && clips[i].name() == clip.name())
            found.append(i);
    }
    return found;
}

} // namespace

Result<QList<AnimationClip>> mergedWith(const ClipFile &model, const ClipFile &file)
{
    QList<AnimationClip> merged = model.clips;
    QList<bool> isReplaced(model.clips.size());
    QList<bool> isPlaced(file.clips.size());
    const auto place = [&](qsizetype ours, qsizetype own) {
        merged[own] = file.clips[ours];
        isReplaced[own] = isPlaced[ours] = true;
    };
    for (qsizetype i = 0; i < file.clips.size(); ++i) {
        for (const qsizetype own : namesakesOf(file.clips[i], model.clips, isReplaced)) {
            if (!isPlaced[i] && model.clips[own].channels() == file.clips[i].channels())
                place(i, own);
        }
    }
    const bool areItsOwn = QFileInfo(file.modelPath) == QFileInfo(model.modelPath);
    Diagnostics warnings;
    for (qsizetype i = 0; i < file.clips.size(); ++i) {
        if (isPlaced[i])
            continue;
        const AnimationClip &clip = file.clips[i];
        const QList<qsizetype> own = namesakesOf(clip, model.clips, isReplaced);
        if (own.size() == namesakesOf(clip, file.clips, isPlaced).size()
            && (areItsOwn || !clip.name().isEmpty())) {
            warnings.append(
                Diagnostic::warning("replaced the model's " + describeClip(clip.name(), own[0])));
            place(i, own[0]);
            continue;
        }
        if (!own.isEmpty() && !clip.name().isEmpty()) {
            warnings.append(Diagnostic::warning(
                "added " + describeClip(clip.name(), i)
                + " to those of that name in the model, since it is not clear which it replaces"));
        }
        isPlaced[i] = true;
        merged.append(clip);
    }
    return {merged, warnings};
}

Saved saveClipFile(const QString &path, ClipFile file, const WriteOptions &options,
                   Replacing replacing)
{
    const auto format = clipFormatOf(path);
    if (!format)
        return {writeClipFile(path, file, options)};
    const bool isCareful = replacing == Replacing::IfNothingIsLost;
    if (isCareful && isGltf(format) && options.includeModel && !file.modelPath.isEmpty()
        && QFileInfo(path) == QFileInfo(file.modelPath)) {
        if (const auto model = readClipFile(path, options.model))
            file.clips = *mergedWith(*model, file);
    }
    const Result<QByteArray> written = writeClipData(file, *format, path, options);
    if (!written)
        return {written.diagnostics()};
    const QByteArray data = format != ClipFormat::Qml
        ? *written
        : "// Written by ClipKit, which replaces this file only while it is unchanged "
            + checksumOf(*written) + *written;

    ReadOptions reading = options.model;
    reading.progress = {};
    if (const QString loss = isCareful ? lossOfReplacing(path, data, *format, reading) : QString();
        !loss.isEmpty())
        return {atPath(path, {Diagnostic::error(loss + ", so it has not been replaced")}), true};
    const QString fault = writeAtomically(path, data);
    return {fault.isNull() ? written.diagnostics() : atPath(path, {Diagnostic::error(fault)})};
}

} // namespace ClipKit::Internal
