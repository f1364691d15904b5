#include "model/shading.h"

#include <cmath>

namespace ClipKit::Internal {
namespace {

/// Its first two rows take both sets of coordinates, and the offset stands below their ends.
QMatrix4x4 transformOf(const Model::Texture &texture)
{
    const float cosine = std::cos(texture.rotation);
    const float sine = std::sin(texture.rotation);
    QMatrix4x4 transform;
    transform.fill(0);
    transform.setColumn(3, {0, 0, texture.offset.x(), texture.offset.y()});
    const int first = 2 * texture.coordinates;
    transform(0, first) = cosine * texture.scale.x();
    transform(0, first + 1) = sine * texture.scale.y();
    transform(1, first) = -sine * texture.scale.x();
    transform(1, first + 1) = cosine * texture.scale.y();
    return transform;
}

} // namespace

QVector4D linearOf(const QColor &color)
{
    const auto linear = [](float part) {
        return part <= 0.04045F ? part / 12.92F : std::pow((part + 0.055F) / 1.055F, 2.4F);
    };
    return {linear(color.redF()), linear(color.greenF()), linear(color.blueF()), color.alphaF()};
}

QColor colorOf(QVector4D linear)
{
    const auto bounded = [](float part) { return part > 0 ? std::min(part, 1.0F) : 0; };
    const auto encoded = [&bounded](float part) {
        return bounded(part <= 0.0031308F ? 12.92F * part
                                          : 1.055F * std::pow(part, 1 / 2.4F) - 0.055F);
    };
    return QColor::fromRgbF(encoded(linear.x()), encoded(linear.y()), encoded(linear.z()),
                            bounded(linear.w()));
}

QList<std::pair<QString, QVariant>> uniformsOf(const Model::Material &material)
{
    QList<std::pair<QString, QVariant>> uniforms{
        {QStringLiteral("baseColor"), material.baseColor},
        {QStringLiteral("emissiveAndCutoff"),
         QVector4D(material.emissive * material.emissiveStrength, material.alphaCutoff)},
        {QStringLiteral("factors"),
         QVector4D(material.metallic, material.roughness, material.normalScale,
                   material.occlusionStrength)}};
    for (size_t map = 0; map < material.textures.size(); ++map) {
        if (const Model::Texture &texture = material.textures[map]; !texture.image.isNull())
            uniforms.append({QStringLiteral("map%1Transform").arg(map), transformOf(texture)});
    }
    return uniforms;
}

std::vector<float> morphTexelsOf(const Model::Primitive &primitive)
{
    std::vector<float> numbers;
    numbers.reserve(size_t(8 * primitive.positions.size() * primitive.morphTargets.size()));
    for (const Model::MorphTarget &target : primitive.morphTargets) {
        for (qsizetype i = 0; i < primitive.positions.size(); ++i) {
            for (const QVector3D offset : {target.positions.value(i), target.normals.value(i)})
                numbers.insert(numbers.end(), {offset.x(), offset.y(), offset.z(), 0});
        }
    }
    return numbers;
}

QList<bool> withAllBelow(const Rig &rig, const QList<int> &nodes)
{
    QList<bool> isAmong(rig.nodeCount());
    for (const int node : nodes)
        isAmong[node] = true;
    for (const int node : rig.order())
        isAmong[node] = isAmong[node] || isAmong.value(rig.parentOf(node));
    return isAmong;
}

void warnOfUndrawn(const Model &model, const ModelLoader &loader)
{
    QStringList names;
    for (const Model::Material &material : model.parts().materials)
        names += material.undrawn;
    names.removeDuplicates();
    if (!names.isEmpty())
        loader.warn("the model's materials are drawn without " + names.join(u", "));
}

} // namespace ClipKit::Internal
