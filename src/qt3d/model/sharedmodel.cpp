#include "qt3d/model/sharedmodel.h"

#include <Qt3DCore/QBuffer>
#include <Qt3DCore/QGeometry>
#include <Qt3DRender/QParameter>

namespace ClipKit::Internal {
namespace {

using Qt3DCore::QAttribute;

Qt3DCore::QBuffer *createBuffer(const QByteArray &bytes, Qt3DCore::QNode *owner)
{
    auto *buffer = new Qt3DCore::QBuffer;
    buffer->setData(bytes);
    return adopted(buffer, owner);
}

/// All in floats and in one buffer, which is what both renderers take.
QList<QAttribute *> createAttributes(const Model::Primitive &primitive, const Features &features,
                                     Qt3DCore::QNode *owner)
{
    struct Column
    {
        QString name;
        uint width;
        std::function<QVector4D(qsizetype)> at;
    };
    QList<Column> columns{
        {"meshPosition", 3, [&](qsizetype i) { return QVector4D(primitive.positions[i]); }}};
    if (features.contains("NORMALS"))
        columns.append(
            {"meshNormal", 3, [&](qsizetype i) { return QVector4D(primitive.normals[i]); }});
    if (features.contains("TANGENTS"))
        columns.append({"meshTangent", 4, [&](qsizetype i) { return primitive.tangents[i]; }});
    if (features.contains("COLORS"))
        columns.append({"meshColor", 4, [&](qsizetype i) { return primitive.colors[i]; }});
    const auto coordinatesAt = [&](qsizetype i) {
        const QVector2D second = primitive.textureCoordinates[1].value(i);
        return QVector4D(primitive.textureCoordinates[0].value(i), second.x(), second.y());
    };
    if (features.contains("MAPS"))
        columns.append({"meshCoordinates", 4, coordinatesAt});
    const qsizetype each = primitive.influencesPerVertex();
    for (qsizetype set = 0; set < each / 4; ++set) {
        const auto four = [&primitive, each, set](auto member) {
            return [=, &primitive](qsizetype i) {
                const Model::Influence *first = &primitive.influences[i * each + 4 * set];
                return QVector4D(float(first[0].*member), float(first[1].*member),
                                 float(first[2].*member), float(first[3].*member));
            };
        };
        columns.append({QString("meshJoints%1").arg(set), 4, four(&Model::Influence::joint)});
        columns.append({QString("meshWeights%1").arg(set), 4, four(&Model::Influence::weight)});
    }

    std::vector<float> numbers;
    const auto count = uint(primitive.positions.size());
    for (uint vertex = 0; vertex < count; ++vertex) {
        for (const Column &column : std::as_const(columns)) {
            const QVector4D value = column.at(vertex);
            for (uint i = 0; i < column.width; ++i)
                numbers.push_back(value[int(i)]);
        }
    }
    Qt3DCore::QBuffer *buffer = createBuffer(bytesOf(numbers), owner);
    QList<QAttribute *> attributes;
    uint offset = 0;
    for (const Column &column : std::as_const(columns)) {
        attributes.append(new QAttribute(buffer, column.name, QAttribute::Float, column.width,
                                         count, offset, uint(buffer->data().size() / count)));
        offset += column.width * uint(sizeof(float));
    }
    attributes.append(new QAttribute(createBuffer(bytesOf(primitive.indices), owner),
                                     QAttribute::UnsignedInt, 1, uint(primitive.indices.size())));
    attributes.last()->setAttributeType(QAttribute::IndexAttribute);
    for (QAttribute *attribute : std::as_const(attributes))
        attribute->setParent(owner);
    return attributes;
}

} // namespace

SharedModel::SharedModel(SharedScene &scene, const Model &model)
    : m_scene(scene),
      m_layout(model),
      m_unitSphere(
          new QAttribute(createBuffer(bytesOf(std::array<float, 6>{-1, 0, 0, 1, 0, 0}), m_owner),
                         QAttribute::Float, 3, 2, 0, 0, m_owner)),
      m_renderers(m_layout.draws().size())
{
    m_owner->setParent(scene.owner());
}

const SharedModel::Mesh &SharedModel::meshOf(const PoseLayout::Draw &draw)
{
    const Model::Primitive &primitive = *draw.primitive;
    Mesh &mesh = m_meshes[&primitive];
    if (mesh.attributes.isEmpty()) {
        mesh.attributes = createAttributes(
            primitive, featuresOf(primitive, m_layout.model().materialOf(primitive), true),
            m_owner);
    }
    if (draw.morphCount > 0 && !mesh.morphs) {
        const std::vector<float> texels = morphTexelsOf(primitive);
        mesh.morphs = new DataTexture(bytesOf(texels), std::ssize(texels) / 4, m_owner);
    }
    return mesh;
}

Qt3DRender::QAbstractTexture *SharedModel::mapOf(const Model::Texture &texture, bool isColor)
{
    auto *&map = m_maps[{texture.image.cacheKey(), texture.wrap, texture.smooth, isColor}];
    if (!map)
        map = createMapTexture(texture, isColor, m_owner);
    return map;
}

Qt3DRender::QEffect *SharedModel::effectOf(qsizetype index, bool forCrowd, Model::Alpha alpha)
{
    using Qt3DRender::QParameter;
    Qt3DRender::QEffect *&effect = m_effects[{index, forCrowd, alpha}];
    if (effect)
        return effect;
    const PoseLayout::Draw &draw = m_layout.draws()[index];
    Model::Material material = m_layout.model().materialOf(*draw.primitive);
    material.alpha = alpha;
    Features features = featuresOf(*draw.primitive, material, draw.isSkinned);
    effect = new Qt3DRender::QEffect;
    if (forCrowd)
        features.append("CROWD");
    if (draw.morphCount > 0) {
        features.append("MORPHS");
        effect->addParameter(new QParameter("morphTexture", meshOf(draw).morphs));
    }
    for (Qt3DRender::QTechnique *technique : m_scene.techniquesFor(features))
        effect->addTechnique(technique);
    effect->addParameter(new QParameter("shape", draw.shape()));
    for (const auto &[name, value] : uniformsOf(material))
        effect->addParameter(new QParameter(name, value));
    for (size_t map = 0; map < material.textures.size(); ++map) {
        const bool isColor = map == Model::BaseColorMap || map == Model::EmissiveMap;
        if (const Model::Texture &texture = material.textures[map]; !texture.image.isNull())
            effect->addParameter(
                new QParameter(QString("map%1").arg(map), mapOf(texture, isColor)));
    }
    effect->setParent(m_owner);
    return effect;
}

Qt3DRender::QGeometryRenderer *SharedModel::createRenderer(qsizetype index,
                                                           const QList<QAttribute *> &further)
{
    using Qt3DRender::QGeometryRenderer;
    constexpr std::array Types{QGeometryRenderer::Points, QGeometryRenderer::Lines,
                               QGeometryRenderer::Triangles};
    const PoseLayout::Draw &draw = m_layout.draws()[index];
    auto *geometry = new Qt3DCore::QGeometry;
    for (QAttribute *attribute : meshOf(draw).attributes + further)
        geometry->addAttribute(attribute);
    geometry->setBoundingVolumePositionAttribute(m_unitSphere);
    auto *renderer = new QGeometryRenderer;
    renderer->setPrimitiveType(Types[size_t(draw.primitive->topology)]);
    renderer->setGeometry(geometry);
    return renderer;
}

Qt3DRender::QGeometryRenderer *SharedModel::rendererOf(qsizetype draw)
{
    if (!m_renderers[draw]) {
        m_renderers[draw] = createRenderer(draw, {});
        m_renderers[draw]->setParent(m_owner);
    }
    return m_renderers[draw];
}

SharedModel::PoseRoom SharedModel::takePoseRoom()
{
    // A texture is sent whole, so they start small and stay moderate.
    constexpr qsizetype LargestPage = 4 * DataTextureSide;
    if (m_freeRooms.isEmpty()) {
        const qsizetype each = std::max<qsizetype>(1, m_layout.texelCount());
        const qsizetype count = std::max<qsizetype>(1, std::min(m_roomCount, LargestPage / each));
        auto *page = new DataTexture(count * each, m_owner);
        for (qsizetype i = count - 1; i >= 0; --i)
            m_freeRooms.append({page, i * each});
        m_roomCount += count;
    }
    return m_freeRooms.takeLast();
}

} // namespace ClipKit::Internal
