#include "formats/gltf/gltfanimation.h"

#include "formats/gltf/gltfpointers.h"
#include "formats/gltf/gltfscene.h"
#include "formats/gltf/gltftargets.h"

#include <algorithm>
#include <cmath>

namespace ClipKit::Internal {
namespace {

bool isCubic(const GltfTables::Channel &channel)
{
    return channel.interpolation == Interpolation::Bezier;
}

/// At the keys of both, and at thirds between them.
bool staysWithin(const Channel &curve, const Channel &lines, QList<float> times, double tolerance)
{
    if (curve.components().size() != lines.components().size())
        return false;
    for (const KeyFrame &key : lines.components().first().keyFrames())
        times.append(key.time());
    std::ranges::sort(times);
    const auto numbersAt = [](const Channel &channel, double time) {
        const ChannelValue value = channel.valueAt(time);
        Numbers numbers;
        for (const double number : value.numbers())
            numbers.append(number);
        return numbers;
    };
    for (qsizetype i = 0; i < times.size(); ++i) {
        for (const double share : {0.0, 1.0 / 3, 2.0 / 3}) {
            const double time = std::lerp<double>(times[i], times.value(i + 1, times[i]), share);
            if (distanceBetween(numbersAt(curve, time), numbersAt(lines, time),
                                curve.type() == ChannelType::Quaternion)
                > tolerance)
                return false;
        }
    }
    return true;
}

/// A number shows its node from a half up, so the steps are where its lines cross that.
GltfSampler switchesOf(const GltfSampler &lines)
{
    constexpr float Half = 0.5F;
    const bool isLinear = lines.interpolation == Interpolation::Linear;
    GltfSampler steps{Interpolation::Constant, {lines.times[0]}, {float(lines.output[0] >= Half)}};
    for (qsizetype i = 1; i < lines.times.size(); ++i) {
        const float from = lines.output[i - 1];
        const auto shows = float(lines.output[i] >= Half);
        if (shows == steps.output.last())
            continue;
        const float share = isLinear ? (Half - from) / (lines.output[i] - from) : 1;
        steps.times.append(std::max(std::lerp(lines.times[i - 1], lines.times[i], share),
                                    std::nextafter(steps.times.last(), INFINITY)));
        steps.output.append(shows);
    }
    if (steps.times.last() < lines.times.last()) {
        steps.times.append(lines.times.last());
        steps.output.append(float(steps.output.last()));
    }
    return steps;
}

/// Each step as two keys that are one float apart.
GltfSampler linesOf(const GltfSampler &steps)
{
    const qsizetype width = steps.output.size() / steps.times.size();
    GltfSampler lines;
    for (qsizetype i = 0; i < steps.times.size(); ++i) {
        if (const float before = std::nextafter(steps.times[i], 0.0F);
            i > 0 && before > lines.times.last()) {
            lines.times.append(before);
            lines.output += steps.output.mid((i - 1) * width, width);
        }
        lines.times.append(steps.times[i]);
        lines.output += steps.output.mid(i * width, width);
    }
    return lines;
}

/// The channels and samplers of a clip that is new or changed.
class CurveWriter
{
public:
    CurveWriter(const AnimationClip &clip, const GltfOriginal &original,
                const GltfDestination &destination, Writing &writing)
        : m_clip(clip),
          m_original(original),
          m_to(destination),
          m_writing(writing),
          m_length(keyTimeNear(clip.length())),
          m_mayBeCubic(writing.options().cubic && !writing.options().linearOnly
                       && !destination.isVrmAnimation)
    {
        for (qsizetype i = 0; i < original.channels.size(); ++i) {
            if (m_mayBeCubic || !isCubic(original.channels[i]))
                m_reusable.try_emplace(original.channels[i].property, i);
        }
    }

    void write(const QList<Result<int>> &nodes, QJsonObject &animation)
    {
        const QList<GltfTarget> targets =
            gltfTargetsOf(m_clip, m_to.rig, nodes, m_to.model ? m_to.model->json() : QJsonObject(),
                          m_to.face, m_writing);
        // A glTF animation lasts until its last key, so one channel has to reach the length.
        bool reachesLength = std::ranges::any_of(targets, [this](const GltfTarget &target) {
            return target.keyedRange(m_length).second == m_length;
        });
        for (const GltfTarget &target : targets) {
            const auto [start, end] = target.keyedRange(m_length);
            writeTarget(target,
                        {.start = start,
                         .end = std::exchange(reachesLength, true) ? end : m_length,
                         .linearOnly = !m_mayBeCubic || target.property.path == &GltfVisibility});
            for (const Channel &channel : target.sources) {
                m_writing.noteUnrolling(channel, m_length);
                m_writing.finished(channel);
            }
        }
        keepUnreadChannels();
        animation.insert(u"channels", m_channels);
        animation.insert(u"samplers", m_samplers);
    }

private:
    void writeTarget(const GltfTarget &target, const SamplerSettings &settings)
    {
        const Channel &first = target.sources.first();
        const auto reusable = m_reusable.find(target.property);
        const Channel *old = reusable != m_reusable.end() && target.isOneChannel()
            ? &m_original.clip.channels()[reusable->second]
            : nullptr;
        if (old && old->endTime() != settings.end
            && (old->endTime() > m_length || settings.end == m_length))
            old = nullptr;
        if (old && *old == first)
            return keep(m_original.channels[reusable->second].index);

        GltfSampler sampler = samplerOf(target, settings, m_clip.tolerance(), m_writing);
        if (target.property.path == &GltfVisibility)
            return add(target, switchesOf(sampler));
        if (m_to.isVrmAnimation && sampler.interpolation == Interpolation::Constant)
            sampler = linesOf(sampler);
        // Lines that follow a simplified curve can be more than those that it was made from.
        if (old && isSmaller(m_original.channels[reusable->second], sampler)
            && staysWithin(first, *old, sampler.times, target.tolerance(m_clip.tolerance())))
            return keep(m_original.channels[reusable->second].index);

        add(target, sampler);
        for (const Channel &channel : target.sources) {
            if (sampler.isApproximate || anyKey(channel, &KeyFrame::easing))
                m_writing.note("approximated curves by further keys, within the tolerance",
                               channel);
            if (sampler.hasJumps)
                m_writing.note("approximated jumps by two keys that are one float apart", channel);
        }
    }

    bool isSmaller(const GltfTables::Channel &old, const GltfSampler &sampler) const
    {
        const GltfTables::Accessor &values = m_to.model->tables().accessors[old.output];
        // Compressed data cannot be taken out of its view, so it is there in any case.
        if (m_to.model->json()[u"bufferViews"][values.dense.view][u"extensions"].isObject())
            return true;
        return sampler.isApproximate
            && values.count * sizeOf(values.component) * values.width
            <= (sampler.output.size() + sampler.times.size()) * sizeOf(GltfComponent::Float);
    }

    void add(const GltfTarget &target, const GltfSampler &sampler)
    {
        GltfBuilder &builder = m_to.builder;
        const GltfPath *path = target.property.path;
        const ChannelType type = path ? path->type : target.sources.first().type();
        QJsonObject json{{"input", builder.addTimes(sampler.times)}};
        if (path == &GltfVisibility) {
            json.insert(u"output", builder.addBooleans(sampler.output));
            json.insert(u"interpolation", "STEP");
        } else {
            json.insert(
                u"output",
                builder.addValues(sampler.output, std::max<qsizetype>(1, componentCount(type))));
            if (sampler.interpolation != Interpolation::Linear)
                json.insert(u"interpolation", GltfInterpolations[size_t(sampler.interpolation)]);
        }
        m_channels.append(
            QJsonObject{{"sampler", m_samplers.size()}, {"target", targetJson(target.property)}});
        m_samplers.append(json);
    }

    QJsonObject targetJson(const GltfProperty &property)
    {
        GltfBuilder &builder = m_to.builder;
        QString pointer = property.pointer;
        if (property.path == &GltfVisibility) {
            pointer = QStringLiteral("/nodes/%1/").arg(property.node) + property.path->path;
        } else if (property.path) {
            takeMatrixApart(m_to.rig, property.node, builder);
            return {{"node", property.node}, {"path", property.path->path}};
        }
        definePointer(pointer, builder);
        builder.useExtension("KHR_animation_pointer");
        return {{"path", "pointer"},
                {"extensions",
                 QJsonObject{{"KHR_animation_pointer", QJsonObject{{"pointer", pointer}}}}}};
    }

    /// Takes over one of the original's channels, with its data.
    void keep(qsizetype index)
    {
        QJsonObject channel = m_original.json[u"channels"][index].toObject();
        m_samplers.append(m_original.json[u"samplers"][channel.value(u"sampler").toInt()]);
        channel.insert(u"sampler", m_samplers.size() - 1);
        m_channels.append(channel);
    }

    void keepUnreadChannels()
    {
        const QJsonArray channels = m_original.json[u"channels"].toArray();
        for (qsizetype i = 0; i < channels.size(); ++i) {
            const QJsonValue path = channels[i][u"target"][u"path"];
            if (path != "pointer" && !findGltfPath(path.toString()))
                keep(i);
        }
    }

    const AnimationClip &m_clip;
    const GltfOriginal &m_original;
    const GltfDestination &m_to;
    Writing &m_writing;
    double m_length;
    bool m_mayBeCubic;
    std::map<GltfProperty, qsizetype> m_reusable;
    QJsonArray m_channels;
    QJsonArray m_samplers;
};

void writeGltfMarkers(const AnimationClip &clip, QJsonObject &animation, Writing &writing)
{
    const QJsonValue own = animation.value(u"extras");
    if (!own.isObject() && !own.isUndefined())
        return writing.dropMarkers(clip);
    QJsonArray markers;
    for (const Marker &marker : clip.markers()) {
        QJsonObject json{{"name", marker.name}, {"time", marker.time}};
        json.insert(u"value", writing.valueOf(marker));
        markers.append(json);
    }
    QJsonObject extras = own.toObject();
    extras.insert(QLatin1String(GltfMarkers),
                  markers.isEmpty() ? QJsonValue(QJsonValue::Undefined) : markers);
    animation.insert(u"extras", extras.isEmpty() ? QJsonValue(QJsonValue::Undefined) : extras);
}

} // namespace

bool addGltfAnimation(const AnimationClip &clip, const QList<Result<int>> &nodes,
                      const GltfOriginal &original, const GltfDestination &destination,
                      Writing &writing)
{
    QJsonObject json = original.json;
    if (!original.isUnchanged
        || (writing.options().linearOnly && std::ranges::any_of(original.channels, isCubic))) {
        CurveWriter(clip, original, destination, writing).write(nodes, json);
        if (json.value(u"channels").toArray().isEmpty())
            return false;
    }
    if (clip.name() != original.clip.name())
        json.insert(u"name", clip.name());
    if (clip.markers() != original.clip.markers())
        writeGltfMarkers(clip, json, writing);
    destination.builder.append("animations", json);
    return true;
}

} // namespace ClipKit::Internal
