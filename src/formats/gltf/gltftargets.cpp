#include "formats/gltf/gltftargets.h"

#include "formats/curves.h"
#include "formats/gltf/gltfpointers.h"

#include <algorithm>
#include <map>

namespace ClipKit::Internal {
namespace {

using Role = ChannelMeaning::Role;

QList<float> restOf(const Rig::Node &node, Role role)
{
    QList<float> weights;
    for (const Rig::MorphTarget &target : node.morphTargets)
        weights.append(target.restWeight);
    const QVector3D axes = role == Role::Translation ? node.rest.translation
        : role == Role::Scale                        ? node.rest.scale
                                                     : node.rest.rotation.toEulerAngles();
    return role == Role::Weights ? weights : QList<float>{axes.x(), axes.y(), axes.z()};
}

/// False, changing nothing, if the channel wants a number that another has given.
bool take(GltfTarget &target, const Channel &channel, const ChannelMeaning &meaning)
{
    const Tracks own = tracksOf(channel);
    const bool isEuler = meaning.role == Role::Euler;
    if (!target.sources.isEmpty() && (isEuler != target.isEuler || meaning.components.isEmpty()))
        return false;
    const QList<qsizetype> &components = meaning.components;
    for (qsizetype i = 0; i < std::min(components.size(), target.tracks.size()); ++i) {
        if (components[i] >= 0 && target.tracks[i].width() > 0)
            return false;
    }
    if (components.isEmpty())
        target.tracks = own;
    target.tracks.resize(std::max(target.tracks.size(), components.size()));
    target.factors.resize(target.tracks.size(), 1);
    for (qsizetype i = 0; i < components.size(); ++i) {
        if (components[i] >= 0) {
            target.tracks[i] = own[components[i]];
            target.factors[i] = meaning.factor;
        }
    }
    target.isEuler = isEuler;
    target.sources.append(channel);
    return true;
}

bool isPointer(const Channel &channel)
{
    return channel.name().startsWith(u'/') && channel.node().isEmpty()
        && channel.type() != ChannelType::Color && channel.type() != ChannelType::Quaternion;
}

void checkWeightCount(const Channel &channel, const Rig::Node &node)
{
    if (channel.components().size() != node.morphTargets.size()) {
        refuse(describe(channel)
               + QStringLiteral(": it has %1 weights, but the model has %2 morph targets there")
                     .arg(channel.components().size())
                     .arg(node.morphTargets.size()));
    }
}

} // namespace

std::pair<double, double> GltfTarget::keyedRange(double length) const
{
    double start = length;
    double end = 0;
    for (const Track &track : tracks) {
        if (track.width() == 0)
            continue;
        const bool holds =
            track.before == Extrapolation::Hold && track.keyIndexAt(track.firstTime()) == 0;
        start = std::min(start, holds ? track.firstTime() : 0);
        end = std::max(end, track.after == Extrapolation::Hold ? track.lastTime() : length);
    }
    return {start, std::min(end, length)};
}

double GltfTarget::tolerance(Tolerance relative) const
{
    std::optional<double> finest;
    for (const Channel &channel : sources) {
        const double own = absoluteTolerance(channel, relative);
        if (!std::ranges::all_of(tracksOf(channel), &Track::standsStill))
            finest = std::min(finest.value_or(own), own);
    }
    return finest.value_or(absoluteTolerance(sources.first(), relative));
}

bool GltfTarget::isOneChannel() const
{
    return sources.size() == 1 && !isEuler && tracksOf(sources.first()).size() == tracks.size()
        && factors.first() == 1;
}

QList<GltfTarget> gltfTargetsOf(const AnimationClip &clip, const Rig &rig,
                                const QList<Result<int>> &nodes, const QJsonObject &json,
                                const VrmFace &face, Writing &writing)
{
    QList<GltfTarget> targets;
    std::map<GltfProperty, qsizetype> indices;
    for (qsizetype i = 0; i < nodes.size(); ++i) {
        const Channel &channel = clip.channels()[i];
        const Rig::Node node = nodes[i] ? rig.nodes()[*nodes[i]] : Rig::Node();
        const auto foundNode = [&] { return valueOrRefuse(nodes[i], describe(channel) + ": "); };
        auto meaning = meaningOf(channel, node.morphTargets);
        const char *fault = isPointer(channel)
            ? faultOfPointer(channel, json)
            : "are no location, rotation, scale or morph weights";
        GltfProperty property;
        if (const int own = face.nodeOf(channel); own >= 0) {
            meaning = isGaze(channel) ? ChannelMeaning{Role::Rotation}
                                      : ChannelMeaning{Role::Translation, {0, -1, -1}};
            property = {own, &GltfPaths[size_t(meaning->role)]};
        } else if (meaning) {
            const Role role = meaning->role == Role::Euler ? Role::Rotation : meaning->role;
            property = {foundNode(), &GltfPaths[size_t(role)]};
            if (role == Role::Weights && meaningOf(channel))
                checkWeightCount(channel, node);
        } else if (isVisibility(channel)) {
            property = {foundNode(), &GltfVisibility};
        } else if (!fault) {
            property.pointer = channel.name();
        } else {
            writing.note(QStringLiteral("dropped channels that ") + fault, channel);
            continue;
        }
        const auto [entry, isNew] = indices.try_emplace(property, targets.size());
        if (isNew)
            targets.append({property});
        GltfTarget &target = targets[entry->second];
        if (!take(target, channel, meaning.value_or(ChannelMeaning{})))
            writing.note("dropped channels that animate what another one does", channel);
        else if (meaning)
            target.rest = restOf(node, meaning->role);
    }
    return targets;
}

GltfSampler samplerOf(const GltfTarget &target, SamplerSettings settings, Tolerance tolerance,
                      Writing &writing)
{
    const Channel &first = target.sources.first();
    Tracks tracks = target.tracks;
    std::vector<KeyFrame> rest(size_t(tracks.size()));
    for (qsizetype i = 0; i < tracks.size(); ++i) {
        if (tracks[i].width() == 0) {
            rest[size_t(i)] = KeyFrame(settings.start, target.rest[i]);
            tracks[i].components = {std::span(&rest[size_t(i)], 1)};
        }
    }

    Channel rotation;
    settings.tolerance = target.tolerance(tolerance);
    if (target.isEuler) {
        writing.note("approximated angles by quaternions, within the tolerance", first);
        settings.tolerance = absoluteTolerance(ChannelType::Quaternion, 0, 0, tolerance) / 2;
        Reading limits({}, {});
        rotation = Channel(first.name(), ChannelType::Quaternion,
                           rotationFromEuler(tracks, ZxyOrder, settings.start, settings.end,
                                             settings.tolerance, [&](double keys) {
                                                 limits.countKeys(keys, describe(first) + ": ");
                                             }));
        tracks = tracksOf(rotation);
    }
    auto sampler = gltfSamplerOf(tracks, settings);
    if (!sampler)
        refuse(tooManyKeys(first).message);
    for (qsizetype i = 0; i < sampler->output.size(); ++i)
        sampler->output[i] *= float(target.factors[i % target.factors.size()]);
    return *sampler;
}

} // namespace ClipKit::Internal
