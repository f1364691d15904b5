#include "rig/model.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ClipKit {
namespace {

QString faultOfCount(const char *what, qsizetype count, qsizetype limit)
{
    return count <= limit ? QString()
                          : QStringLiteral("%1 %2 are more than the limit of %3")
                                .arg(count)
                                .arg(QLatin1String(what))
                                .arg(limit);
}

QString faultOfPrimitive(const Model::Primitive &primitive, qsizetype materialCount)
{
    const qsizetype count = primitive.positions.size();
    if (count == 0)
        return QStringLiteral("it has no vertices");
    QList<qsizetype> sizes{primitive.normals.size(), primitive.tangents.size(),
                           primitive.colors.size(), primitive.textureCoordinates[0].size(),
                           primitive.textureCoordinates[1].size()};
    for (const Model::MorphTarget &target : primitive.morphTargets)
        sizes << target.positions.size() << target.normals.size();
    if (std::ranges::any_of(sizes, [count](qsizetype size) { return size != 0 && size != count; })
        || primitive.influences.size() % count != 0)
        return QStringLiteral("its lists are not all for %1 vertices").arg(count);
    if (primitive.indices.size() % (int(primitive.topology) + 1) != 0)
        return QStringLiteral("its last line or triangle lacks an index");
    if (std::ranges::any_of(primitive.indices, [count](quint32 index) { return index >= count; }))
        return QStringLiteral("an index is past its %1 vertices").arg(count);
    if (primitive.material < -1 || primitive.material >= materialCount)
        return QStringLiteral("there is no material %1").arg(primitive.material);
    return faultOfCount("morphed vertices", count * primitive.morphTargets.size(),
                        Model::MaximumMorphSize);
}

/// Returns how many joints a skin needs for them.
qsizetype tidyInfluences(Model::Primitive &primitive)
{
    const qsizetype given = primitive.influencesPerVertex();
    if (given == 0)
        return 0;
    const qsizetype kept = given <= 4 ? 4 : 8;
    QList<Model::Influence> tidy;
    tidy.reserve(kept * primitive.positions.size());
    std::vector<Model::Influence> own;
    quint32 lastJoint = 0;
    for (auto first = primitive.influences.cbegin(); first != primitive.influences.cend();
         first += given) {
        own.assign(first, first + given);
        std::erase_if(own, [](auto one) { return !(one.weight > 0 && std::isfinite(one.weight)); });
        std::ranges::sort(own, std::greater(), &Model::Influence::weight);
        if (own.empty())
            own.push_back({0, 1});
        own.resize(size_t(kept));
        const double sum = std::accumulate(
            own.begin(), own.end(), 0.0, [](double total, auto one) { return total + one.weight; });
        for (const auto &[joint, weight] : own) {
            tidy.append({joint, float(weight / sum)});
            lastJoint = std::max(lastJoint, joint);
        }
    }
    primitive.influences = tidy;
    return qsizetype(lastJoint) + 1;
}

QString faultOfAttachments(const Model::Parts &parts, const QList<qsizetype> &jointsNeeded)
{
    const QList<Rig::Skin> &skins = parts.rig.skins();
    qsizetype vertexCount = 0;
    qsizetype primitiveCount = 0;
    for (const auto &[node, mesh, skin] : parts.attachments) {
        if (node < 0 || node >= parts.rig.nodeCount())
            return QStringLiteral("there is no node %1").arg(node);
        if (mesh < 0 || mesh >= parts.meshes.size())
            return QStringLiteral("there is no mesh %1").arg(mesh);
        if (skin < -1 || skin >= skins.size())
            return QStringLiteral("there is no skin %1").arg(skin);
        if (skin >= 0 && jointsNeeded[mesh] > skins[skin].joints.size()) {
            return QStringLiteral("mesh %1 is bent by joint %2, which skin %3 does not have")
                .arg(mesh)
                .arg(jointsNeeded[mesh] - 1)
                .arg(skin);
        }
        primitiveCount += parts.meshes[mesh].size();
        if (primitiveCount > Model::MaximumPrimitiveCount)
            return faultOfCount("primitives", primitiveCount, Model::MaximumPrimitiveCount);
        for (const Model::Primitive &primitive : parts.meshes[mesh])
            vertexCount += primitive.positions.size();
    }
    return faultOfCount("vertices", vertexCount, Model::MaximumVertexCount);
}

QString faultOfOtherParts(const Model::Parts &parts)
{
    QList<int> nodes = parts.hiddenNodes;
    for (const Model::SpringJoint &joint : parts.springs) {
        nodes << joint.node << (joint.center == -1 ? joint.node : joint.center);
        for (const int collider : joint.colliders) {
            if (collider < 0 || collider >= parts.colliders.size())
                return QStringLiteral("there is no collider %1").arg(collider);
        }
    }
    for (const Model::Collider &collider : parts.colliders)
        nodes << collider.node;
    for (const Model::Follower &follower : parts.followers)
        nodes << follower.node << follower.source;
    for (const int node : std::as_const(nodes)) {
        if (node < 0 || node >= parts.rig.nodeCount())
            return QStringLiteral("there is no node %1").arg(node);
    }
    for (const Model::Expression &expression : parts.expressions) {
        const auto isThere = [&parts](const Model::Expression::Morph &morph) {
            return morph.target >= 0
                && morph.target < parts.rig.nodes().value(morph.node).morphTargets.size();
        };
        const auto hasMaterial = [&parts](const Model::Expression::Look &look) {
            return look.material >= 0 && look.material < parts.materials.size();
        };
        if (!std::ranges::all_of(expression.morphs, isThere)
            || !std::ranges::all_of(expression.looks, hasMaterial))
            return QStringLiteral("expression \"%1\" names a morph target or a material that is "
                                  "not there")
                .arg(expression.name);
    }
    for (const Model::Material &material : parts.materials) {
        for (const Model::Texture &texture : material.textures) {
            if (texture.coordinates != 0 && texture.coordinates != 1)
                return QStringLiteral("a texture's coordinates must be set 0 or 1");
            if (const int side = std::max(texture.image.width(), texture.image.height());
                side > Model::MaximumTextureSide)
                return faultOfCount("pixels along a texture", side, Model::MaximumTextureSide);
        }
    }
    qsizetype jointCount = 0;
    for (const Rig::Skin &skin : parts.rig.skins())
        jointCount += skin.joints.size();
    return faultOfCount("joints", jointCount, Model::MaximumJointCount);
}

void morph(const Model::Primitive &primitive, std::span<const float> weights, QVector3D *points)
{
    for (qsizetype i = 0; i < std::min(primitive.morphTargets.size(), qsizetype(weights.size()));
         ++i) {
        const QList<QVector3D> &offsets = primitive.morphTargets[i].positions;
        for (qsizetype vertex = 0; weights[size_t(i)] != 0 && vertex < offsets.size(); ++vertex)
            points[vertex] += weights[size_t(i)] * offsets[vertex];
    }
}

} // namespace

Result<Model> Model::create(Parts parts)
{
    if (const QString fault = faultOfOtherParts(parts); !fault.isEmpty())
        return Diagnostic::error(fault);
    QList<qsizetype> jointsNeeded(parts.meshes.size());
    for (qsizetype mesh = 0; mesh < parts.meshes.size(); ++mesh) {
        for (Primitive &primitive : parts.meshes[mesh]) {
            const QString fault = faultOfPrimitive(primitive, parts.materials.size());
            if (!fault.isEmpty())
                return Diagnostic::error(QStringLiteral("mesh %1: ").arg(mesh) + fault);
            jointsNeeded[mesh] = std::max(jointsNeeded[mesh], tidyInfluences(primitive));
        }
    }
    if (const QString fault = faultOfAttachments(parts, jointsNeeded); !fault.isEmpty())
        return Diagnostic::error(fault);
    Model model;
    model.d = std::make_shared<const Parts>(std::move(parts));
    return model;
}

const Model::Parts &Model::parts() const
{
    static const Parts none;
    return d ? *d : none;
}

const Model::Material &Model::materialOf(const Primitive &primitive) const
{
    static const Material plain;
    return primitive.material < 0 ? plain : parts().materials[primitive.material];
}

QList<QVector3D> Model::verticesAt(const Pose &pose) const
{
    if (pose.rig() != rig())
        return {};
    std::vector<Affine> world(size_t(rig().nodeCount()));
    computeWorld(pose, world);
    std::vector<std::vector<Affine>> palettes;
    for (const Rig::Skin &skin : rig().skins()) {
        const int index = int(palettes.size());
        computePalette(rig(), index, world, palettes.emplace_back(skin.joints.size()));
    }

    QList<QVector3D> vertices;
    for (const auto &[node, mesh, skin] : parts().attachments) {
        for (const Primitive &primitive : parts().meshes[mesh]) {
            const qsizetype first = vertices.size();
            vertices.append(primitive.positions);
            const std::span points(vertices.data() + first, size_t(primitive.positions.size()));
            morph(primitive, pose.weights(node), points.data());
            const qsizetype each = skin < 0 ? 0 : primitive.influencesPerVertex();
            const Influence *influences = primitive.influences.constData();
            for (QVector3D &point : points) {
                QVector3D moved = each == 0 ? world[size_t(node)].map(point) : QVector3D();
                for (qsizetype i = 0; i < each && influences[i].weight > 0; ++i) {
                    moved += influences[i].weight
                        * palettes[size_t(skin)][influences[i].joint].map(point);
                }
                point = moved;
                influences += each;
            }
        }
    }
    return vertices;
}

} // namespace ClipKit
