#include "quick3d/resources.h"

#include "model/shading.h"

#include <QtCore/QtMath>

#include <bit>
#include <numeric>

namespace ClipKit::Internal {
namespace {

QList<QVector3D> morphed(QList<QVector3D> points, const Model::Primitive &primitive,
                         QList<QVector3D> Model::MorphTarget::*offsets,
                         std::span<const float> weights)
{
    for (size_t target = 0; target < weights.size(); ++target) {
        const QList<QVector3D> &own = primitive.morphTargets[qsizetype(target)].*offsets;
        for (qsizetype i = 0; weights[target] != 0 && i < std::min(own.size(), points.size()); ++i)
            points[i] += weights[target] * own[i];
    }
    return points;
}

} // namespace

void fillGeometry(QQuick3DGeometry &geometry, const PoseLayout::Draw &draw, bool addsNormals,
                  bool isMirrored, std::span<const float> weights, std::span<const Affine> skin)
{
    using Attribute = QQuick3DGeometry::Attribute;
    const Model::Primitive &mesh = *draw.primitive;
    auto positions = morphed(mesh.positions, mesh, &Model::MorphTarget::positions, weights);
    auto normals = morphed(mesh.normals, mesh, &Model::MorphTarget::normals, weights);
    auto tangents = mesh.tangents;
    const qsizetype each = mesh.influencesPerVertex();
    const bool hasFaces = mesh.topology == Model::Topology::Triangles;
    const bool isFaceted = addsNormals && hasFaces && normals.isEmpty();

    const bool hasJoints = draw.isSkinned && skin.empty();
    for (qsizetype i = 0; !skin.empty() && i < positions.size(); ++i) {
        Affine bend{.rows = {}};
        for (const Model::Influence &influence :
             std::span(&mesh.influences[i * each], size_t(each))) {
            for (size_t k = 0; k < bend.rows.size(); ++k)
                bend.rows[k] += influence.weight * skin[size_t(influence.joint)].rows[k];
        }
        const auto turned = [&bend](QVector3D way) {
            return (bend.map(way) - bend.translation()).normalized();
        };
        positions[i] = bend.map(positions[i]);
        if (!normals.isEmpty())
            normals[i] = turned(normals[i]);
        if (!tangents.isEmpty())
            tangents[i] = QVector4D(turned(tangents[i].toVector3D()), tangents[i].w());
    }

    geometry.clear();
    std::vector<float> numbers;
    Box box;
    const qsizetype count = isFaceted ? mesh.indices.size() : positions.size();
    for (qsizetype vertex = 0; vertex < count; ++vertex) {
        const qsizetype i = isFaceted ? mesh.indices[vertex] : vertex;
        const auto add = [&](Attribute::Semantic semantic, const auto &value) {
            if (vertex == 0) {
                geometry.addAttribute(semantic, int(sizeof(float) * numbers.size()),
                                      semantic == Attribute::JointSemantic ? Attribute::I32Type
                                                                           : Attribute::F32Type);
            }
            const auto parts = std::bit_cast<std::array<float, sizeof(value) / 4>>(value);
            numbers.insert(numbers.end(), parts.begin(), parts.end());
        };
        add(Attribute::PositionSemantic, positions[i]);
        box.add(positions[i]);
        if (isFaceted) {
            const quint32 *corners = &mesh.indices[vertex - vertex % 3];
            add(Attribute::NormalSemantic,
                QVector3D::normal(positions[corners[0]], positions[corners[1]],
                                  positions[corners[2]]));
        }
        if (!normals.isEmpty())
            add(Attribute::NormalSemantic, normals[i]);
        if (!normals.isEmpty() && !tangents.isEmpty()) {
            const QVector3D tangent = tangents[i].toVector3D();
            add(Attribute::TangentSemantic, tangent);
            add(Attribute::BinormalSemantic,
                tangents[i].w() * QVector3D::crossProduct(normals[i], tangent));
        }
        // Qt's v runs upwards.
        for (size_t set = 0; set < 2; ++set) {
            if (const QList<QVector2D> &points = mesh.textureCoordinates[set]; !points.isEmpty()) {
                add(set == 0 ? Attribute::TexCoord0Semantic : Attribute::TexCoord1Semantic,
                    QVector2D(points[i].x(), 1 - points[i].y()));
            }
        }
        if (!mesh.colors.isEmpty())
            add(Attribute::ColorSemantic, mesh.colors[i]);
        if (hasJoints) {
            const Model::Influence *four = &mesh.influences[i * each];
            const QVector4D shares(four[0].weight, four[1].weight, four[2].weight, four[3].weight);
            add(Attribute::JointSemantic,
                std::array{four[0].joint, four[1].joint, four[2].joint, four[3].joint});
            add(Attribute::WeightSemantic, shares / QVector4D::dotProduct(shares, {1, 1, 1, 1}));
        }
    }
    geometry.setVertexData(bytesOf(numbers));
    geometry.setStride(int(sizeof(float) * numbers.size() / size_t(count)));

    QList<quint32> indices = mesh.indices;
    if (isFaceted)
        std::iota(indices.begin(), indices.end(), 0);
    for (qsizetype i = 0; isMirrored && hasFaces && i < indices.size(); i += 3)
        indices.swapItemsAt(i + 1, i + 2);
    geometry.addAttribute(Attribute::IndexSemantic, 0, Attribute::U32Type);
    geometry.setIndexData(bytesOf(indices));
    using enum QQuick3DGeometry::PrimitiveType;
    geometry.setPrimitiveType(std::array{Points, Lines, Triangles}[size_t(mesh.topology)]);
    // Qt fits shadow maps to the bounds, so those of a skin leave room for it to bend.
    const QVector3D room = QVector3D(1, 1, 1) * (hasJoints ? box.halfSize().length() : 0);
    geometry.setBounds(box.min - room, box.max + room);
    geometry.update();
}

QQuick3DTextureData *createTextureData(const QByteArray &bytes, QSize size,
                                       QQuick3DTextureData::Format format, QQuick3DObject *owner)
{
    auto *data = new QQuick3DTextureData;
    data->setFormat(format);
    data->setSize(size);
    data->setTextureData(bytes);
    putInside(data, owner);
    return data;
}

QQuick3DObject *Pictures::createTexture(QQmlEngine &engine, const Model::Texture &texture,
                                        QQuick3DObject *owner)
{
    QQuick3DTextureData *&data = m_data[texture.image.cacheKey()];
    if (!data) {
        const QImage image = texture.image.convertToFormat(QImage::Format_RGBA8888);
        data =
            createTextureData({reinterpret_cast<const char *>(image.bits()), image.sizeInBytes()},
                              image.size(), QQuick3DTextureData::RGBA8, m_owner);
    }
    constexpr std::array Tilings{"Repeat", "ClampToEdge", "MirroredRepeat"};
    QQuick3DObject *map = createInScene(
        engine,
        "Texture { flipV: true; pivotV: 1; generateMipmaps: true; mipFilter: Texture.Linear }",
        owner);
    map->setProperty("textureData", QVariant::fromValue(data));
    map->setProperty("indexUV", texture.coordinates);
    map->setProperty("tilingModeHorizontal", Tilings[size_t(texture.wrap[0])]);
    map->setProperty("tilingModeVertical", Tilings[size_t(texture.wrap[1])]);
    map->setProperty("magFilter", texture.smooth ? "Linear" : "Nearest");
    return map;
}

Principled::Principled(QQmlEngine &engine, const Model::Material &material, Pictures &pictures,
                       QQuick3DObject *owner)
    : m_object(createInScene(engine, R"(PrincipledMaterial {
          pointSize: 3
          occlusionChannel: Material.R; roughnessChannel: Material.G; metalnessChannel: Material.B
      })",
                             owner))
{
    constexpr std::array Names{"baseColorMap", "metalnessMap", "normalMap", "occlusionMap",
                               "emissiveMap"};
    for (size_t map = 0; map < m_maps.size(); ++map) {
        if (material.textures[map].image.isNull())
            continue;
        m_maps[map] = pictures.createTexture(engine, material.textures[map], m_object);
        m_object->setProperty(Names[map], QVariant::fromValue(m_maps[map]));
        if (map == Model::MetalRoughMap)
            m_object->setProperty("roughnessMap", QVariant::fromValue(m_maps[map]));
    }
    m_object->setProperty("lighting", material.unlit ? "NoLighting" : "FragmentLighting");
    m_object->setProperty("cullMode", material.doubleSided ? "NoCulling" : "BackFaceCulling");
    show(material);
}

/// Newer Qts multiply the light by `occlusionAmount`, so the strength goes into the map instead.
void Principled::showOcclusion(const Model::Material &material)
{
    QQuick3DObject *map = m_maps[Model::OcclusionMap];
    const float strength = std::clamp(material.occlusionStrength, 0.0F, 1.0F);
    if (!map || std::exchange(m_occlusionStrength, strength) == strength)
        return;
    QImage image =
        material.textures[Model::OcclusionMap].image.convertToFormat(QImage::Format_RGBA8888);
    const std::span bytes(image.bits(), size_t(image.sizeInBytes()));
    for (size_t red = 0; red < bytes.size(); red += 4)
        bytes[red] = uchar(qRound(std::lerp(255.0F, float(bytes[red]), strength)));
    if (!m_occlusion)
        m_occlusion = createTextureData({}, image.size(), QQuick3DTextureData::RGBA8, map);
    m_occlusion->setTextureData({reinterpret_cast<const char *>(bytes.data()), std::ssize(bytes)});
    map->setProperty("textureData", QVariant::fromValue(m_occlusion));
}

void Principled::show(const Model::Material &material)
{
    QVector4D color = material.baseColor;
    color.setW(material.alpha == Model::Alpha::Opaque ? 1 : color.w());
    m_object->setProperty("baseColor", colorOf(color));
    m_object->setProperty("metalness", material.metallic);
    m_object->setProperty("roughness", material.roughness);
    m_object->setProperty("emissiveFactor", material.emissive * material.emissiveStrength);
    m_object->setProperty("normalStrength", material.normalScale);
    showOcclusion(material);
    m_object->setProperty("alphaMode",
                          std::array{"Opaque", "Mask", "Blend"}[size_t(material.alpha)]);
    m_object->setProperty("alphaCutoff", material.alphaCutoff);
    for (size_t map = 0; map < m_maps.size(); ++map) {
        if (const Model::Texture &texture = material.textures[map]; m_maps[map]) {
            m_maps[map]->setProperty("positionU", texture.offset.x());
            m_maps[map]->setProperty("positionV", -texture.offset.y());
            m_maps[map]->setProperty("rotationUV", qRadiansToDegrees(texture.rotation));
            m_maps[map]->setProperty("scaleU", texture.scale.x());
            m_maps[map]->setProperty("scaleV", texture.scale.y());
        }
    }
}

} // namespace ClipKit::Internal
