#include "tools/editor/rig/standin.h"

namespace ClipKit::EditorApp {
namespace {

/// The faces towards +x, +y and +z have their axes' colours, so that every turn shows.
Model::Primitive boxOfSize(float size)
{
    Model::Primitive box;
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
    for (int i = 0; meaning && meaning->role == ChannelMeaning::Role::Translation && i <= Samples;
         ++i) {
        const ChannelValue value = channel.valueAt(channel.endTime() * i / Samples);
        reach = std::max(reach, std::hypot(value[0], value[1], value[2]));
    }
    return reach;
}

int addStandInNode(Model &model, const QString &name, int parent)
{
    model.nodes.append({name, parent});
    return int(model.nodes.size()) - 1;
}

void addNodeFor(Model &model, const Channel &channel)
{
    Internal::NodeLookup &lookup = model.lookup;
    if (const int joint = channel.jointIndex(); joint >= 0 && channel.node().isEmpty()) {
        constexpr int MostJoints = 1 << 16; // as in glTF
        if (joint < MostJoints && lookup.joints.value(joint, -1) < 0) {
            lookup.joints.resize(std::max<qsizetype>(lookup.joints.size(), joint + 1), -1);
            lookup.joints[joint] = addStandInNode(model, {}, lookup.root);
        }
        return;
    }
    int parent = lookup.root;
    for (int depth = 0; depth <= channel.node().count(u'/'); ++depth) {
        const QString path = channel.node().section(u'/', 0, depth);
        if (!lookup.byName.contains(path))
            lookup.byName.insert(path, addStandInNode(model, path, parent));
        parent = lookup.byName[path];
    }
}

QList<int> depthFirstOrder(const Model &model)
{
    QMultiHash<int, int> children; // which gives the latest first
    for (int node = 0; node < model.nodes.size(); ++node)
        children.insert(model.nodes[node].parent, node);
    QList<int> order;
    for (QList<int> waiting = children.values(-1); !waiting.isEmpty();) {
        order.append(waiting.takeLast());
        waiting.append(children.values(order.last()));
    }
    return order;
}

} // namespace

Model standInFor(const QList<AnimationClip> &clips)
{
    QList<Channel> channels;
    for (const AnimationClip &clip : clips)
        channels.append(clip.channels());
    const auto isAboutTheWhole = [](const Channel &channel) {
        return channel.node().isEmpty() && channel.jointIndex() < 0;
    };

    Model model;
    if (channels.isEmpty() || std::ranges::any_of(channels, isAboutTheWhole)) {
        model.lookup.root = addStandInNode(model, {}, -1);
        model.lookup.byName.insert({}, model.lookup.root);
    }
    double reach = 0;
    for (const Channel &channel : std::as_const(channels)) {
        addNodeFor(model, channel);
        reach = std::max(reach, reachOf(channel));
    }
    model.order = depthFirstOrder(model);

    const bool crowd = model.nodes.size() > 1 && reach > 0;
    const Model::Primitive box = boxOfSize(float(crowd ? reach / 8 : std::max(1.0, reach / 8)));
    for (Model::Node &node : model.nodes)
        node.primitives = {box};
    return model;
}

} // namespace ClipKit::EditorApp
