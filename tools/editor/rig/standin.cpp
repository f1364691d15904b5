#include "tools/editor/rig/standin.h"

namespace ClipKit::EditorApp {
namespace {

/// The faces towards +x, +y and +z have their axes' colours, so that every turn shows.
Model::Primitive boxOfSize(float size)
{
    Model::Primitive box{.material = 0};
    for (int face = 0; face < 6; ++face) {
        const int axis = face % 3;
        QVector4D color(0.75F, 0.75F, 0.75F, 1);
        if (face < 3) {
            color = {0.42F, 0.42F, 0.42F, 1};
            color[axis] = 0.9F;
        }
        const auto first = quint32(box.positions.size());
        box.indices << first << first + 1 << first + 3 << first << first + 3 << first + 2;
        for (int corner = 0; corner < 4; ++corner) {
            QVector3D point;
            point[axis] = face < 3 ? 1 : -1;
            point[(axis + 1) % 3] = corner & 1 ? 1 : -1;
            point[(axis + 2) % 3] = corner & 2 ? 1 : -1;
            box.positions.append(point * size / 2);
            box.colors.append(color);
        }
    }
    return box;
}

/// How far from its parent a channel takes a node.
double reachOf(const Channel &channel)
{
    constexpr int Samples = 16;
    const auto meaning = Internal::meaningOf(channel);
    double reach = 0;
    for (int i = 0;
         meaning && meaning->role == Internal::ChannelMeaning::Role::Translation && i <= Samples;
         ++i) {
        const ChannelValue value = channel.valueAt(channel.endTime() * i / Samples);
        reach = std::max(reach, std::hypot(value[0], value[1], value[2]));
    }
    return reach;
}

/// A node for each step of each channel's path, and for each joint that goes by its index alone.
Rig rigFor(const QList<Channel> &channels)
{
    constexpr int MostJoints = 1 << 12;
    const auto isAboutTheWhole = [](const Channel &channel) {
        return channel.node().isEmpty() && channel.jointIndex() < 0;
    };
    Rig::Parts parts;
    const auto add = [&parts](const QString &name, int parent) {
        if (parent >= 0)
            parts.nodes[parent].children.append(int(parts.nodes.size()));
        parts.nodes.append({name});
        return int(parts.nodes.size()) - 1;
    };
    if (channels.isEmpty() || std::ranges::any_of(channels, isAboutTheWhole))
        parts.subject = add({}, -1);

    QHash<std::pair<int, QString>, int> children;
    QList<int> joints;
    for (const Channel &channel : channels) {
        if (channel.node().isEmpty()) {
            while (joints.size() <= std::min(channel.jointIndex(), MostJoints))
                joints.append(add({}, parts.subject));
            continue;
        }
        int node = parts.subject;
        for (const QString &name : channel.node().split(u'/')) {
            if (!children.contains({node, name}))
                children.insert({node, name}, add(name, node));
            node = children.value({node, name});
        }
    }
    if (!joints.isEmpty())
        parts.skins.append({joints});
    return *Rig::create(parts);
}

bool hasAllNodes(const Rig &rig, const QList<AnimationClip> &clips)
{
    return !rig.isNull() && std::ranges::all_of(clips, [&rig](const AnimationClip &clip) {
        return missingNodesOf(PoseBinding(clip, rig)).isEmpty();
    });
}

} // namespace

QStringList missingNodesOf(const PoseBinding &binding)
{
    QStringList names;
    for (qsizetype i = 0; i < binding.clip().channels().size(); ++i) {
        const Channel &channel = binding.clip().channels()[i];
        // One that is named by a pointer into a glTF file needs no node.
        if (binding.nodeOf(i) < 0 && !channel.name().startsWith(u'/'))
            names.append(channel.node());
    }
    names.removeDuplicates();
    return names;
}

Model standInFor(const QList<AnimationClip> &clips)
{
    constexpr int MostBoxes = 1000;
    QList<Channel> channels;
    for (const AnimationClip &clip : clips)
        channels.append(clip.channels());
    const Rig own = clips.value(0).rig();
    const bool usesOwn = hasAllNodes(own, clips);
    Model::Parts parts{usesOwn ? own : rigFor(channels)};

    double reach = 0;
    if (usesOwn) {
        // Each bone counts, but not how far the whole figure goes.
        for (const Rig::Node &node : own.nodes())
            reach += 2.0 * node.rest.translation.length() / own.nodeCount();
    }
    for (qsizetype i = 0, count = reach > 0 ? 0 : channels.size(); i < count; ++i)
        reach = std::max(reach, reachOf(channels[i]));
    const bool crowd = parts.rig.nodeCount() > 1 && reach > 0;
    parts.meshes = {{boxOfSize(float(crowd ? reach / 8 : std::max(1.0, reach / 8)))}};
    parts.materials = {{.metallic = 0, .doubleSided = true}};
    for (int node = 0; node < std::min(parts.rig.nodeCount(), MostBoxes); ++node)
        parts.attachments.append(Model::Attachment{node});
    return *Model::create(parts);
}

} // namespace ClipKit::EditorApp
