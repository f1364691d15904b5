#include "model/looktarget.h"

#include "model/modelstate.h"
#include "model/shading.h"
#include "rig/facechannels.h"

#include <QtCore/QRegularExpression>

#include <cstring>

namespace ClipKit::Internal {
namespace {

template<typename Value>
std::span<float> floatsOf(Value &value)
{
    return {reinterpret_cast<float *>(&value), reinterpret_cast<float *>(&value + 1)};
}

/// The numbers that a path below "/materials/N/" names, or none.
std::span<float> fieldOf(Model::Material &material, QStringView path)
{
    const std::initializer_list<std::pair<const char *, std::span<float>>> factors{
        {"pbrMetallicRoughness/baseColorFactor", floatsOf(material.baseColor)},
        {"pbrMetallicRoughness/metallicFactor", floatsOf(material.metallic)},
        {"pbrMetallicRoughness/roughnessFactor", floatsOf(material.roughness)},
        {"emissiveFactor", floatsOf(material.emissive)},
        {"extensions/KHR_materials_emissive_strength/emissiveStrength",
         floatsOf(material.emissiveStrength)},
        {"normalTexture/scale", floatsOf(material.normalScale)},
        {"occlusionTexture/strength", floatsOf(material.occlusionStrength)},
        {"alphaCutoff", floatsOf(material.alphaCutoff)}};
    for (const auto &[name, field] : factors) {
        if (path == QLatin1String(name))
            return field;
    }
    constexpr std::array Maps{"pbrMetallicRoughness/baseColorTexture",
                              "pbrMetallicRoughness/metallicRoughnessTexture", "normalTexture",
                              "occlusionTexture", "emissiveTexture"};
    for (size_t map = 0; map < Maps.size(); ++map) {
        const QString start = Maps[map] + QStringLiteral("/extensions/KHR_texture_transform/");
        Model::Texture &texture = material.textures[map];
        if (path == QString(start + "offset"))
            return floatsOf(texture.offset);
        if (path == QString(start + "rotation"))
            return floatsOf(texture.rotation);
        if (path == QString(start + "scale"))
            return floatsOf(texture.scale);
    }
    return {};
}

} // namespace

std::unique_ptr<LookTarget> LookTarget::create(ModelInstance &instance, const QString &channel,
                                               int node)
{
    static const QRegularExpression pointer(
        R"(^/(cameras|materials|meshes|nodes)/(\d{1,9})/(.+)$)");
    static const QRegularExpression weights(R"(^weights(?:/(\d{1,9}))?$)");
    if (channel == u"Visible" && node >= 0) {
        return std::unique_ptr<LookTarget>(new LookTarget(
            "number", 1,
            [&instance, node](auto to) { to[0] = instance.isNodeVisible(node) ? 1 : 0; },
            [&instance, node](auto from) { instance.setNodeVisible(node, from[0] >= 0.5F); }));
    }
    const QRegularExpressionMatch parts = pointer.match(channel);
    const int index = parts.captured(2).toInt();
    if (parts.captured(1) == u"materials")
        return std::unique_ptr<LookTarget>(ofMaterial(instance, index, parts.captured(3)));
    if (parts.captured(1) == u"cameras") {
        ModelState &state = ModelState::of(instance);
        if (parts.captured(3) != u"perspective/yfov" || !state.fieldsOfView.contains(index))
            return nullptr;
        return std::unique_ptr<LookTarget>(new LookTarget(
            "number", 1, [&state, index](auto to) { to[0] = state.fieldsOfView[index]; },
            [&state, index](auto from) {
                state.fieldsOfView[index] = from[0];
                state.place();
            }));
    }

    const QRegularExpressionMatch rest = weights.match(parts.captured(3));
    QList<int> nodes;
    for (const Model::Attachment &attachment : instance.model().parts().attachments) {
        if (rest.hasMatch()
            && index == (parts.captured(1) == u"nodes" ? attachment.node : attachment.mesh))
            nodes.append(attachment.node);
    }
    return std::unique_ptr<LookTarget>(
        ofWeights(instance, nodes, rest.captured(1).isEmpty() ? -1 : rest.captured(1).toInt()));
}

std::unique_ptr<LookTarget> LookTarget::ofExpression(ModelInstance &instance, const QString &name)
{
    ModelState &state = ModelState::of(instance);
    if (name == GazeChannelName && !instance.model().rig().parts().humanoid.isEmpty()) {
        // An avatar without eyes takes it too, as a .vrma is for any.
        const auto read = [&state](std::span<float> to) {
            const QQuaternion q = state.avatar() ? state.avatar()->gazeTurn() : QQuaternion();
            std::ranges::copy(std::array{q.x(), q.y(), q.z(), q.scalar()}, to.begin());
        };
        const auto write = [&state](std::span<const float> from) {
            if (state.avatar())
                state.avatar()->setGazeTurn({from[3], from[0], from[1], from[2]});
        };
        return std::unique_ptr<LookTarget>(new LookTarget("turn", 4, read, write));
    }
    const float *weight = state.expressionWeight(name);
    if (!weight)
        return nullptr;
    return std::unique_ptr<LookTarget>(new LookTarget(
        "number", 1, [weight](auto to) { to[0] = *weight; },
        [&state, name](auto from) { state.setExpression(name, from[0]); }));
}

LookTarget *LookTarget::ofMaterial(ModelInstance &instance, int index, const QString &path)
{
    Model::Material any;
    const std::span<float> field = fieldOf(any, path);
    if (field.empty() || index >= instance.model().parts().materials.size())
        return nullptr;
    const std::ptrdiff_t offset =
        reinterpret_cast<char *>(field.data()) - reinterpret_cast<char *>(&any);
    return new LookTarget(
        std::array{"number", "vector2D", "vector3D", "vector4D"}[field.size() - 1], field.size(),
        [&instance, index, offset](auto to) {
            const Model::Material material = instance.material(index);
            std::memcpy(to.data(), reinterpret_cast<const char *>(&material) + offset,
                        to.size_bytes());
        },
        [&instance, index, offset](auto from) {
            Model::Material material = instance.material(index);
            std::memcpy(reinterpret_cast<char *>(&material) + offset, from.data(),
                        from.size_bytes());
            instance.setMaterial(index, material);
        });
}

/// All their weights, or `only` one.
LookTarget *LookTarget::ofWeights(ModelInstance &instance, const QList<int> &nodes, int only)
{
    PoseHolder &holder = instance;
    size_t count = nodes.isEmpty() ? 0 : SIZE_MAX;
    for (const int node : nodes)
        count = std::min(count, holder.animatedPose().weights(node).size());
    const auto first = size_t(std::max(only, 0));
    if (first >= count)
        return nullptr;
    return new LookTarget(
        only < 0 ? "list" : "number", only < 0 ? count : 1,
        [&holder, nodes, first](auto to) {
            std::ranges::copy(holder.animatedPose().weights(nodes[0]).subspan(first, to.size()),
                              to.begin());
        },
        [&holder, nodes, first](auto from) {
            for (const int node : nodes)
                std::ranges::copy(from, holder.animatedPose().weights(node).subspan(first).begin());
            holder.poseWasSet();
        });
}

QVector4D LookTarget::vector4D() const
{
    QVector4D value;
    m_read(floatsOf(value).first(std::min<size_t>(m_width, 4)));
    return value;
}

void LookTarget::setVector4D(QVector4D value)
{
    m_write(floatsOf(value).first(std::min<size_t>(m_width, 4)));
}

QColor LookTarget::color() const
{
    return colorOf(m_width == 4 ? vector4D() : QVector4D(vector3D(), 1));
}

void LookTarget::setColor(const QColor &color)
{
    setVector4D(linearOf(color));
}

QVariantList LookTarget::list() const
{
    std::vector<float> numbers(m_width);
    m_read(numbers);
    return {numbers.begin(), numbers.end()};
}

void LookTarget::setList(const QVariantList &values)
{
    QVarLengthArray<float, 64> numbers;
    for (const QVariant &value : values.mid(0, qsizetype(m_width)))
        numbers.append(value.toFloat());
    m_write({numbers.data(), size_t(numbers.size())});
}

} // namespace ClipKit::Internal
