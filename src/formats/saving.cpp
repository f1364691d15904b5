#include "formats/saving.h"

#include "formats/codecs.h"
#include "formats/losses.h"

#include <QtCore/QCryptographicHash>
#include <QtCore/QFileInfo>

#include <algorithm>

namespace ClipKit::Internal {
namespace {

/// Empty where the clips' names say enough. It holds when both files are moved together.
QString markOf(const ClipOrigin &origin, const QString &path, const ClipFile &file)
{
    if (origin.path.isEmpty() || QFileInfo(origin.path) == QFileInfo(path)
        || std::ranges::all_of(file.clips, isTellingName, &AnimationClip::name))
        return {};
    const QString source =
        folderOf(path).relativeFilePath(QFileInfo(origin.path).absoluteFilePath());
    return QString::fromLatin1(checksumOf(QString(source + u'\n' + origin.choice).toUtf8()));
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

QByteArray checksumOf(QByteArrayView content)
{
    return QCryptographicHash::hash(content, QCryptographicHash::Sha1).toHex().left(12);
}

Saved saveClipFile(const QString &path, ClipFile file, const WriteOptions &options,
                   const ClipOrigin &origin)
{
    bool wouldLose = false;
    const Result<bool> saved = attempt<bool>(path, [&] {
        const ClipFormat format = writableFormatOf(path);
        const bool isCareful = options.replacing == Replacing::IfNothingIsLost;
        const bool isModel = isGltf(format) && options.includeModel && !file.modelPath.isEmpty()
            && QFileInfo(path) == QFileInfo(file.modelPath);
        const qsizetype given = file.clips.size();
        if (isCareful && isModel) {
            if (const auto model = readClipFile(path, options.model))
                file.clips = *mergedWith(*model, file);
        }
        Writing writing(file, path, options, markOf(origin, path, file));
        if (file.clips.size() > given)
            writing.note("kept the other animations of the model");
        QByteArray data = encode(file, format, writing);
        if (format == ClipFormat::Qml)
            data.prepend(qmlSealOf(data));

        const Kinship kinship = isModel && format != ClipFormat::Vrma ? Kinship::SameModel
            : isModel || QFileInfo(origin.path) == QFileInfo(path)    ? Kinship::SameSource
                                                                      : Kinship::Unknown;
        const QString loss =
            isCareful ? lossOfReplacing(path, data, format, options.model, kinship) : QString();
        wouldLose = !loss.isEmpty();
        if (wouldLose)
            refuse(loss + ", so it has not been replaced");
        if (const QString fault = writeAtomically(path, data); !fault.isNull())
            refuse(fault);
        return std::pair{true, writing.warnings()};
    });
    return {saved.diagnostics(), wouldLose};
}

} // namespace ClipKit::Internal
