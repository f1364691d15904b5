#include "formats/codecs.h"
#include "formats/text/enumnames.h"
#include "formats/text/jsonwriter.h"
#include "lowering/loweredclip.h"
#include "lowering/lowerednames.h"

#include <QtCore/QHash>

#include <algorithm>
#include <cmath>
#include <span>

namespace ClipKit::Internal {
namespace {

/// A key of the file. The format has no steps, and a key is a Bezier exactly if it has handles, so
/// one lowered key may take several of these at one time. Qt 3D passes over segments of no length.
struct FileKey
{
    qsizetype source; // the lowered key whose value it has
    float time;
    bool hasHandles = false;
};

using Components = std::span<const LoweredComponent>;

bool valuesDiffer(Components components, qsizetype a, qsizetype b)
{
    return std::ranges::any_of(components, [=](const LoweredComponent &component) {
        return component.keys[a].coords.y() != component.keys[b].coords.y();
    });
}

/// At its last time Qt 3D evaluates the last segment, which therefore must have a length.
void mendEnd(QList<FileKey> &keys, Components components, float duration)
{
    const FileKey last = keys.last();
    const auto first = std::ranges::find(keys, last.time, &FileKey::time);
    if (!valuesDiffer(components, first->source, last.source)) {
        keys.erase(first + 1, keys.end());
        return;
    }
    if (last.time >= duration)
        std::for_each(first, keys.end(), [](FileKey &k) { k.time = std::nextafter(k.time, 0.0F); });
    keys.append({last.source, duration});
}

/// For components that have the same key times and interpolations, and must keep having them.
QList<FileKey> fileKeysOf(Components components, float duration)
{
    const QList<LoweredKey> &lowered = components.front().keys;
    const auto leavesAs = [&lowered](qsizetype i, Interpolation interpolation) {
        return i >= 0 && i + 1 < lowered.size() && lowered[i].interpolation == interpolation
            && lowered[i].coords.x() < lowered[i + 1].coords.x();
    };
    QList<FileKey> keys;
    for (qsizetype i = 0; i < lowered.size(); ++i) {
        const float time = lowered[i].coords.x();
        if (leavesAs(i - 1, Interpolation::Constant) && valuesDiffer(components, i - 1, i))
            keys.append({i - 1, time});
        if (leavesAs(i - 1, Interpolation::Bezier) || leavesAs(i, Interpolation::Bezier))
            keys.append({i, time, true});
        if (!leavesAs(i, Interpolation::Bezier))
            keys.append({i, time});
    }
    // After a slerped channel's end Qt 3D looks at its first two keys, which a step makes equal.
    if (components.size() > 1 && keys.size() > 1 && keys.last().time < duration)
        keys.append({keys.last().source, duration});
    mendEnd(keys, components, duration);
    return keys;
}

QList<QList<FileKey>> fileKeysOf(const LoweredChannel &channel, float duration)
{
    const Components components(channel.components.constData(), size_t(channel.components.size()));
    const bool mayBeSlerped = components.size() == 4 && invitesSlerp(channel.name);
    const auto allEquallyLong = [](const auto &lists, auto sizeOf) {
        return std::ranges::all_of(
            lists, [&](const auto &list) { return sizeOf(list) == sizeOf(lists.front()); });
    };
    if (mayBeSlerped && allEquallyLong(components, [](const auto &c) { return c.keys.size(); }))
        return QList<QList<FileKey>>(4, fileKeysOf(components, duration));

    QList<QList<FileKey>> keys;
    for (size_t i = 0; i < components.size(); ++i)
        keys.append(fileKeysOf(components.subspan(i, 1), duration));
    // Lowering turned the slerp off with unequal key counts, and it has to stay off.
    if (mayBeSlerped && allEquallyLong(keys, [](const auto &list) { return list.size(); }))
        keys.last().prepend({keys.last().first().source, keys.last().first().time});
    return keys;
}

void writeQt3DComponents(JsonWriter &json, const LoweredChannel &channel, float duration)
{
    const QList<QList<FileKey>> keys = fileKeysOf(channel, duration);
    json.beginList("channelComponents");
    for (qsizetype i = 0; i < keys.size(); ++i) {
        json.beginObject();
        json.add("channelComponentName", stringLiteral(channel.components[i].name));
        json.beginList("keyFrames");
        for (const FileKey &key : keys[i]) {
            const LoweredKey &source = channel.components[i].keys[key.source];
            QByteArray text = "{\"coords\": " + JsonWriter::point({key.time, source.coords.y()});
            if (key.hasHandles) {
                const QVector2D left(std::min(source.leftHandle.x(), key.time),
                                     source.leftHandle.y());
                text += ", \"leftHandle\": " + JsonWriter::point(left)
                    + ", \"rightHandle\": " + JsonWriter::point(source.rightHandle);
            }
            json.add(nullptr, text + '}');
        }
        json.end();
        json.end();
    }
    json.end();
}

void noteLowering(const Channel &channel, const LoweredName &name, const LoweredChannel &lowered,
                  double length, Writing &writing)
{
    writing.noteUnrolling(channel, length);
    const auto hasMoreKeys = [](const LoweredComponent &after, const ChannelComponent &before) {
        return after.keys.size() > before.keyFrames().size() + 2;
    };
    bool rewritten = anyKey(channel, [](const KeyFrame &key) { return key.easing() != nullptr; });
    for (qsizetype i = 0; i < lowered.components.size(); ++i)
        rewritten = rewritten || hasMoreKeys(lowered.components[i], channel.components()[i]);
    if (rewritten)
        writing.note("approximated easings, and curves that Qt 3D would misplay, by further keys, "
                     "within the tolerance",
                     channel);
    if (name.value != channel.name())
        writing.note("renamed channels that share a name", u'"' + name.value + u'"');
    if (!name.alpha.isEmpty())
        writing.note("moved alpha to a channel of its own", u'"' + name.alpha + u'"');
}

void writeQt3DAnimation(JsonWriter &json, const AnimationClip &clip, Writing &writing)
{
    const LoweredClip lowered = valueOrRefuse(lowerClip(clip));
    const QList<LoweredName> names = loweredNames(clip);
    QHash<QString, qsizetype> sources;
    for (qsizetype i = 0; i < names.size(); ++i)
        sources.insert(names[i].value, i);
    const double length = clip.length();
    float duration = 0;
    for (const LoweredChannel &channel : lowered.channels) {
        for (const LoweredComponent &component : channel.components)
            duration = std::max(duration, component.keys.last().coords.x());
    }

    writing.dropMarkers(clip);
    json.beginObject();
    json.add("animationName", stringLiteral(clip.name()));
    json.beginList("channels");
    for (const LoweredChannel &channel : lowered.channels) {
        json.beginObject();
        json.add("channelName", stringLiteral(channel.name));
        if (channel.jointIndex >= 0)
            json.add("jointIndex", QByteArray::number(channel.jointIndex));
        if (const qsizetype index = sources.value(channel.name, -1); index >= 0) {
            sources.remove(channel.name); // a joint's copy may have the same name
            const Channel &source = clip.channels()[index];
            // A slash in a name, as in "speed (m/s)", would be taken for the end of a node.
            const bool isMisleading =
                source.name().contains(u'/') || source.node().startsWith(u'/');
            if (isMisleading)
                json.add("clipkitName", stringLiteral(source.name()));
            if (isMisleading || (!source.node().isEmpty() && source.name() == channel.name))
                json.add("clipkitNode", stringLiteral(source.node()));
            if (source.type() == ChannelType::List || source.type() == ChannelType::Vector4D)
                json.add("clipkitType", '"' + nameOf(source.type()) + '"');
            noteLowering(source, names[index], channel, length, writing);
            writing.finished(source);
        }
        writeQt3DComponents(json, channel, duration);
        json.end();
    }
    json.end();
    json.end();
}

} // namespace

QByteArray writeQt3DJson(const ClipFile &file, Writing &writing)
{
    JsonWriter json;
    json.beginObject();
    if (!writing.origin().isEmpty())
        json.add(OriginMember, stringLiteral(writing.origin()));
    json.beginList("animations");
    for (const AnimationClip &clip : file.clips)
        writeQt3DAnimation(json, clip, writing);
    json.end();
    json.end();
    return json.finish();
}

} // namespace ClipKit::Internal
