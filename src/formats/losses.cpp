#include "formats/losses.h"

#include "formats/codecs.h"
#include "formats/gltf/gltfbelongings.h"
#include "formats/saving.h"
#include "formats/text/text.h"
#include "playback/packing/packfile.h"

#include <QtCore/QFileInfo>
#include <QtCore/QRegularExpression>

#include <algorithm>

namespace ClipKit::Internal {
namespace {

bool isUntouchedExport(const QByteArray &data)
{
    // Version control may have changed the line ends, and an editor added a byte order mark.
    const QByteArray text = asUtf8(data).replace("\r\n", "\n");
    return text.startsWith(qmlSealOf(text.sliced(text.indexOf('\n') + 1)));
}

/// All that a file holds.
struct Inventory
{
    Inventory(const QByteArray &data, ClipFormat format, Reading reading, Kinship kinship)
    {
        reading.countBytes(data.size());
        if (isGltf(format)) {
            GltfDocument document(data, reading);
            Reading ofClips = reading.branch();
            GltfDocument animated(document, ofClips);
            clips = readGltfClips(animated).clips;
            origin = document.json()[u"asset"][u"extras"][QLatin1String(OriginMember)].toString();
            if (kinship != Kinship::SameModel)
                others = belongingsOf(document);
            return;
        }
        clips = decode(data, format, reading).clips;
        if (format == ClipFormat::Packed) {
            origin = openPack(data, reading)->origin();
            return;
        }
        QJsonObject json = parseJson(data);
        const bool isNative = format == ClipFormat::Native;
        origin = json.take(QLatin1String(isNative ? "origin" : OriginMember)).toString();
        const QStringList known = isNative
            ? QStringList{"format", "version", "model", "clips", "rigs"}
            : QStringList{"animations"};
        for (const QString &member : json.keys()) {
            if (!known.contains(member))
                others.append({member.toUtf8(), "member \"" + member.left(40) + u'"'});
        }
    }

    QList<AnimationClip> clips;
    QString origin;
    QList<Belonging> others;
};

bool hasAllChannelsOf(const AnimationClip &old, const AnimationClip &clip)
{
    QSet<std::pair<QString, QString>> channels;
    for (const Channel &channel : clip.channels())
        channels.insert({channel.node(), channel.name()});
    return std::ranges::all_of(old.channels(), [&channels](const Channel &channel) {
        return channels.contains({channel.node(), channel.name()});
    });
}

/// A name says that two clips are one animation. Without it, their origins have to; and of those
/// that a program has made itself, all that is known is what they animate.
QStringList lostAnimations(const Inventory &old, Inventory now, Kinship kinship)
{
    const bool haveOneSource =
        kinship != Kinship::Unknown || (!old.origin.isEmpty() && old.origin == now.origin);
    const bool areMade = old.origin.isEmpty() && now.origin.isEmpty();
    QList<bool> isKept(old.clips.size());
    for (const bool mustBeEqual : {true, false}) {
        for (qsizetype i = 0; i < old.clips.size(); ++i) {
            const AnimationClip &own = old.clips[i];
            const auto heir = std::ranges::find_if(now.clips, [&](const AnimationClip &clip) {
                if (isKept[i] || mustBeEqual)
                    return !isKept[i] && clip.channels() == own.channels()
                        && (clip.name() == own.name() || !isTellingName(own.name()));
                return clip.name() == own.name()
                    && (isTellingName(own.name()) || haveOneSource || own.channels().isEmpty()
                        || (areMade && hasAllChannelsOf(own, clip)));
            });
            if (heir != now.clips.end()) {
                isKept[i] = true;
                now.clips.erase(heir);
            }
        }
    }
    QStringList lost;
    for (qsizetype i = 0; i < old.clips.size(); ++i) {
        if (!isKept[i])
            lost.append(describeClip(old.clips[i].name(), i));
    }
    return lost;
}

QString lossBetween(const QByteArray &oldData, const QByteArray &data, ClipFormat format,
                    const Reading &reading, Kinship kinship)
{
    if (format == ClipFormat::Qml)
        return isUntouchedExport(oldData) ? QString() : "it was written or changed by hand";
    if (format == ClipFormat::Bvh) // where a motion has no name to know it by
        return "it holds another motion";
    const Inventory old(oldData, format, reading.branch(), kinship);
    const Inventory now(data, format, reading.branch(), kinship);
    QHash<QByteArray, int> kept;
    for (const Belonging &belonging : now.others)
        ++kept[belonging.identity];
    QStringList lost;
    for (const Belonging &belonging : old.others) {
        if (--kept[belonging.identity] < 0)
            lost.append(belonging.description);
    }
    lost += lostAnimations(old, now, kinship);
    return lost.isEmpty() ? QString() : "it would lose its " + shortList(lost);
}

} // namespace

bool isTellingName(const QString &name)
{
    static const QRegularExpression stock(
        QStringLiteral(R"(^(|Take 001|Animation|(Armature)?Action|(.*\|)?mixamo\.com(\|.*)?)$)"));
    return !name.contains(stock);
}

QByteArray qmlSealOf(const QByteArray &body)
{
    return "// Written by ClipKit, which replaces this file only while it is unchanged ("
        + checksumOf(body) + ").\n";
}

QString lossOfReplacing(const QString &path, const QByteArray &data, ClipFormat format,
                        ReadOptions options, Kinship kinship)
{
    if (!QFileInfo(path).isFile())
        return {};
    options.progress = {};
    try {
        const QByteArray old = Reading(path, options).load(path);
        return old == data || QByteArrayView(old).trimmed().isEmpty()
            ? QString()
            : lossBetween(old, data, format, Reading(path, options), kinship);
    } catch (const Refusal &refusal) {
        return "there is no telling what it would lose, because it cannot be read ("
            + refusal.message + u')';
    }
}

} // namespace ClipKit::Internal
