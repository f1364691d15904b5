#include "rig/rigdata.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ClipKit {
namespace {

using Internal::RigData;

QString faultOfIndices(const Rig::Parts &parts)
{
    QList<int> named = parts.roots + parts.humanoid.values();
    for (const Rig::Node &node : parts.nodes)
        named += node.children;
    for (const Rig::Skin &skin : parts.skins)
        named += skin.joints;
    if (parts.subject != -1)
        named += parts.subject;
    for (const int node : std::as_const(named)) {
        if (node < 0 || node >= parts.nodes.size())
            return QStringLiteral("there is no node %1").arg(node);
    }
    return {};
}

/// Sets the parents and the order. False if links had to be dropped.
bool linkRigNodes(RigData &rig)
{
    QList<Rig::Node> &nodes = rig.parts.nodes;
    QList<bool> isChild(nodes.size());
    for (const Rig::Node &node : std::as_const(nodes)) {
        for (const int child : node.children)
            isChild[child] = true;
    }
    QList<int> all(nodes.size());
    std::iota(all.begin(), all.end(), 0);
    QList<int> tops = rig.parts.roots + all;
    tops.removeIf([&](int node) { return isChild[node]; });

    bool isTree = true;
    QList<bool> reached(nodes.size());
    rig.parents.fill(-1, nodes.size());
    // What the tops do not reach is in a cycle.
    for (const int top : tops + all) {
        if (std::exchange(reached[top], true))
            continue;
        for (QList<int> waiting{top}; !waiting.isEmpty();) {
            const int node = rig.order.emplace_back(waiting.takeLast());
            QList<int> kept;
            for (const int child : std::as_const(nodes[node].children)) {
                if (std::exchange(reached[child], true)) {
                    isTree = false;
                    continue;
                }
                rig.parents[child] = node;
                kept.append(child);
            }
            nodes[node].children = kept;
            std::copy(kept.rbegin(), kept.rend(), std::back_inserter(waiting));
        }
    }
    return isTree;
}

void markScene(RigData &rig)
{
    QList<int> &roots = rig.parts.roots;
    rig.inScene.fill(roots.isEmpty(), rig.parents.size());
    for (const int root : std::exchange(roots, {}))
        rig.inScene[root] = true;
    for (const int node : std::as_const(rig.order)) {
        if (rig.inScene.value(rig.parents[node]))
            rig.inScene[node] = true;
        else if (rig.inScene[node])
            roots.append(node);
    }
}

void nameChannelNodes(RigData &rig)
{
    const QList<Rig::Node> &nodes = rig.parts.nodes;
    rig.channelNodes.resize(nodes.size());
    const auto take = [&rig](int node, const QString &name) {
        rig.channelNodes[node] = name;
        rig.byChannelNode.insert(name, node);
    };
    for (int node = 0; node < nodes.size(); ++node) {
        if (!nodes[node].name.isEmpty() && !rig.byChannelNode.contains(nodes[node].name))
            take(node, nodes[node].name);
    }
    for (int node = 0; node < nodes.size(); ++node) {
        if (!rig.channelNodes[node].isEmpty())
            continue;
        QString name = (nodes[node].name.isEmpty() ? QStringLiteral("node") : nodes[node].name)
            + u'_' + QString::number(node);
        while (rig.byChannelNode.contains(name))
            name += u'_';
        take(node, node == rig.parts.subject ? QString() : name);
    }
}

void prepareSkins(RigData &rig)
{
    rig.isJoint.resize(rig.parents.size());
    for (Rig::Skin &skin : rig.parts.skins) {
        for (const int joint : std::as_const(skin.joints))
            rig.isJoint[joint] = true;
        skin.inverseBindMatrices.resize(skin.joints.size());
        std::ranges::transform(std::as_const(skin.inverseBindMatrices),
                               std::back_inserter(rig.inverseBinds.emplace_back()),
                               &Affine::fromMatrix);
    }
}

} // namespace

QMatrix4x4 Placement::matrix() const
{
    QMatrix4x4 product;
    product.translate(translation);
    product.rotate(rotation);
    product.scale(scale);
    return product;
}

Placement Placement::fromMatrix(const QMatrix4x4 &matrix)
{
    std::array<QVector3D, 3> axes;
    Placement placement{matrix.column(3).toVector3D()};
    for (int i = 0; i < 3; ++i) {
        const QVector3D column = matrix.column(i).toVector3D();
        const float sign = i == 0 && matrix.determinant() < 0 ? -1 : 1;
        placement.scale[i] = sign * column.length();
        axes[size_t(i)] = column / placement.scale[i];
    }
    if (placement.scale.x() != 0 && placement.scale.y() != 0 && placement.scale.z() != 0)
        placement.rotation = QQuaternion::fromAxes(axes[0], axes[1], axes[2]).normalized();
    return placement;
}

const RigData &RigData::ofNullRig()
{
    static const RigData empty;
    return empty;
}

Result<Rig> Rig::create(Parts parts)
{
    if (const QString fault = faultOfIndices(parts); !fault.isEmpty())
        return Diagnostic::error(fault);
    const auto data = std::make_shared<RigData>();
    data->parts = std::move(parts);
    Diagnostics warnings;
    if (!linkRigNodes(*data))
        warnings.append(Diagnostic::warning("the nodes do not form a tree; links were dropped"));
    QList<int> depths(data->parents.size());
    for (const int node : std::as_const(data->order))
        depths[node] = depths.value(data->parents[node]) + 1;
    data->byDepth = data->order;
    std::stable_sort(data->byDepth.begin(), data->byDepth.end(),
                     [&depths](int a, int b) { return depths[a] < depths[b]; });
    markScene(*data);
    nameChannelNodes(*data);
    prepareSkins(*data);
    for (const Node &node : std::as_const(data->parts.nodes))
        data->firstWeights.append(data->firstWeights.last() + int(node.morphTargets.size()));

    Rig rig;
    rig.d = data;
    data->rest.resize(Pose::numberCount(rig));
    Pose rest(rig);
    for (int index = 0; index < rig.nodeCount(); ++index) {
        const Node &node = rig.nodes()[index];
        rest.setPlacement(index, node.rest);
        std::ranges::transform(node.morphTargets, rest.weights(index).begin(),
                               &MorphTarget::restWeight);
    }
    if (!std::ranges::all_of(rest.numbers(), [](float number) { return std::isfinite(number); }))
        return Diagnostic::error("the rest pose has a number that is not finite");
    std::ranges::copy(rest.numbers(), data->rest.begin());
    return {rig, warnings};
}

const Rig::Parts &Rig::parts() const
{
    return RigData::of(*this).parts;
}

int Rig::parentOf(int node) const
{
    return RigData::of(*this).parents.value(node, -1);
}

const QList<int> &Rig::order() const
{
    return RigData::of(*this).order;
}

bool Rig::isInScene(int node) const
{
    return RigData::of(*this).inScene.value(node);
}

bool Rig::isJoint(int node) const
{
    return RigData::of(*this).isJoint.value(node);
}

QString Rig::channelNode(int node) const
{
    return RigData::of(*this).channelNodes.value(node);
}

int Rig::indexOf(const QString &channelNode) const
{
    return RigData::of(*this).byChannelNode.value(channelNode, -1);
}

} // namespace ClipKit
