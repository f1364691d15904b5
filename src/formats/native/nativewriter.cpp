#include "clip/plainkeys.h"
#include "formats/codecs.h"
#include "formats/native/nativerig.h"
#include "formats/native/nativeversion.h"
#include "formats/text/enumnames.h"
#include "formats/text/jsonwriter.h"

#include <QtCore/QFileInfo>
#include <QtCore/QJsonArray>

#include <cmath>

namespace ClipKit::Internal {
namespace {

template<typename Enum>
QByteArray quotedName(Enum value)
{
    return '"' + nameOf(value) + '"';
}

QByteArray easingJson(const QEasingCurve &easing)
{
    QByteArray text = "{\"type\": " + quotedName(easing.type());
    for (const EasingParameter &parameter : EasingParameters) {
        // JSON has no such numbers, and in a valid easing they have no effect.
        if (parameter.isSetIn(easing) && std::isfinite((easing.*parameter.get)()))
            text += JsonWriter::member(parameter.name, numberText((easing.*parameter.get)()));
    }
    if (const QByteArray points = splineText(easing); !points.isEmpty())
        text += JsonWriter::member("bezierCurve", points);
    return text + '}';
}

QByteArray tangentJson(float slope)
{
    return std::isinf(slope) ? '"' + numberText(slope) + '"' : numberText(slope);
}

QByteArray keyJson(const KeyFrame &key)
{
    QByteArray text = "{\"time\": " + numberText(key.time())
        + JsonWriter::member("value", numberText(key.value()));
    if (const auto interpolation = key.interpolation())
        text += JsonWriter::member("interpolation", quotedName(*interpolation));
    if (key.handleMode() != HandleMode::AutoClamped)
        text += JsonWriter::member("handleMode", quotedName(key.handleMode()));
    if (const auto handle = key.leftHandle())
        text += JsonWriter::member("leftHandle", JsonWriter::point(*handle));
    if (const auto slope = key.inTangent())
        text += JsonWriter::member("inTangent", tangentJson(*slope));
    if (key.inWeight() != KeyFrame::DefaultWeight)
        text += JsonWriter::member("inWeight", numberText(key.inWeight()));
    if (const auto handle = key.rightHandle())
        text += JsonWriter::member("rightHandle", JsonWriter::point(*handle));
    if (const auto slope = key.outTangent())
        text += JsonWriter::member("outTangent", tangentJson(*slope));
    if (key.outWeight() != KeyFrame::DefaultWeight)
        text += JsonWriter::member("outWeight", numberText(key.outWeight()));
    if (key.easing())
        text += JsonWriter::member("easing", easingJson(*key.easing()));
    return text + '}';
}

QByteArray arrayJson(std::span<const float> numbers)
{
    QByteArray text;
    for (const float number : numbers)
        text += (text.isEmpty() ? '[' : ',') + numberText(number);
    return text + ']';
}

/// All but the keys.
QList<std::pair<const char *, QByteArray>> membersOf(const Channel &channel)
{
    QList<std::pair<const char *, QByteArray>> members{{"name", stringLiteral(channel.name())}};
    if (!channel.node().isEmpty())
        members.append({"node", stringLiteral(channel.node())});
    if (channel.jointIndex() >= 0)
        members.append({"jointIndex", QByteArray::number(channel.jointIndex())});
    members.append({"type", quotedName(channel.type())});
    if (channel.interpolation() != Interpolation::Bezier)
        members.append({"interpolation", quotedName(channel.interpolation())});
    if (channel.preExtrapolation() != Extrapolation::Hold)
        members.append({"preExtrapolation", quotedName(channel.preExtrapolation())});
    if (channel.postExtrapolation() != Extrapolation::Hold)
        members.append({"postExtrapolation", quotedName(channel.postExtrapolation())});
    if (channel.isDiscrete())
        members.append({"choices", literal(QJsonArray::fromVariantList(channel.choices()))});
    return members;
}

QByteArray plainChannelJson(const Channel &channel, const PlainKeys &keys, const QByteArray &times)
{
    QByteArray text;
    for (const auto &[name, value] : membersOf(channel))
        text += JsonWriter::member(name, value);
    const std::span<const float> numbers = keys.numbers();
    const auto width = size_t(keys.width());
    const bool isStill =
        std::ranges::equal(numbers.subspan(width), numbers.first(numbers.size() - width));
    return '{' + text.mid(2) + JsonWriter::member("times", times)
        + JsonWriter::member(isStill ? "value" : "values",
                             arrayJson(isStill ? numbers.first(width) : numbers))
        + '}';
}

void writeKeyedChannel(JsonWriter &json, const Channel &channel)
{
    json.beginObject();
    for (const auto &[name, value] : membersOf(channel))
        json.add(name, value);
    json.beginList("components");
    for (const ChannelComponent &component : channel.components()) {
        json.beginObject();
        if (!component.name().isEmpty())
            json.add("name", stringLiteral(component.name()));
        json.beginList("keys");
        for (const KeyFrame &key : component.keyFrames())
            json.add(nullptr, keyJson(key));
        json.end();
        json.end();
    }
    json.end();
    json.end();
}

void writeNativeChannels(JsonWriter &json, const AnimationClip &clip, Writing &writing)
{
    QList<SharedPlainKeys> plain;
    QHash<QList<float>, qsizetype> uses;
    QHash<QList<float>, qsizetype> shared;
    for (const Channel &channel : clip.channels()) {
        const SharedPlainKeys keys = plain.emplace_back(asPlainKeys(channel));
        if (!keys || ++uses[keys->times()] != 2)
            continue;
        if (shared.isEmpty())
            json.beginList("times");
        shared.insert(keys->times(), shared.size());
        json.add(nullptr, arrayJson(keys->times()));
    }
    if (!shared.isEmpty())
        json.end();

    json.beginList("channels");
    for (qsizetype i = 0; const Channel &channel : clip.channels()) {
        if (const SharedPlainKeys &keys = plain.at(i++)) {
            const qsizetype index = shared.value(keys->times(), -1);
            json.add(
                nullptr,
                plainChannelJson(channel, *keys,
                                 index < 0 ? arrayJson(keys->times()) : QByteArray::number(index)));
        } else {
            writeKeyedChannel(json, writing.withoutCustomEasings(channel, clip.tolerance()));
        }
        writing.finished(channel);
    }
    json.end();
}

void writeNativeClip(JsonWriter &json, const AnimationClip &clip, qsizetype rig, Writing &writing)
{
    json.beginObject();
    if (!clip.name().isEmpty())
        json.add("name", stringLiteral(clip.name()));
    if (rig >= 0)
        json.add("rig", QByteArray::number(rig));
    if (const auto length = clip.explicitLength())
        json.add("length", numberText(*length));
    if (clip.tolerance().value != Tolerance().value)
        json.add("tolerance", numberText(clip.tolerance().value));
    if (clip.tolerance().absolute != 0)
        json.add("absoluteTolerance", numberText(clip.tolerance().absolute));
    if (clip.tolerance().angle != Tolerance().angle)
        json.add("angleTolerance", numberText(clip.tolerance().angle));
    if (!clip.markers().isEmpty()) {
        json.beginList("markers");
        for (const Marker &marker : clip.markers()) {
            const QJsonValue value = writing.valueOf(marker);
            json.add(nullptr,
                     "{\"time\": " + numberText(marker.time)
                         + JsonWriter::member("name", stringLiteral(marker.name))
                         + (value.isUndefined() ? QByteArray()
                                                : JsonWriter::member("value", literal(value)))
                         + '}');
        }
        json.end();
    }
    writeNativeChannels(json, clip, writing);
    json.end();
}

} // namespace

QByteArray writeNative(const ClipFile &file, Writing &writing)
{
    JsonWriter json;
    json.beginObject();
    json.add("format", "\"clipkit\"");
    json.add("version", QByteArray::number(NativeVersion));
    if (!file.modelPath.isEmpty()) {
        const QString model = QFileInfo(file.modelPath).absoluteFilePath();
        const bool isResource = model.startsWith(u':');
        json.add("model",
                 stringLiteral(isResource ? model : writing.folder().relativeFilePath(model)));
    }
    if (!writing.origin().isEmpty())
        json.add("origin", stringLiteral(writing.origin()));
    json.beginList("clips");
    QList<Rig> rigs;
    for (const AnimationClip &clip : file.clips) {
        if (!clip.rig().isNull() && !rigs.contains(clip.rig()))
            rigs.append(clip.rig());
        writeNativeClip(json, clip, clip.rig().isNull() ? -1 : rigs.indexOf(clip.rig()), writing);
    }
    json.end();
    if (!rigs.isEmpty()) {
        json.beginList("rigs");
        for (const Rig &rig : std::as_const(rigs))
            writeNativeRig(json, rig);
        json.end();
    }
    json.end();
    return json.finish();
}

} // namespace ClipKit::Internal
