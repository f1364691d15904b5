#include "formats/gltf/gltfmesh.h"

#include "formats/gltf/gltfaccessor.h"

#include <numeric>

namespace ClipKit::Internal {
namespace {

/// Accessors are read as floats, which hold whole numbers up to here.
constexpr qsizetype MostVertices = 1 << 24;

enum PrimitiveMode : quint8 {
    PointList,
    LineList,
    LineLoop,
    LineStrip,
    TriangleList,
    TriangleStrip,
    TriangleFan
};
constexpr int NearestFilter = 9728;
constexpr int ClampToEdge = 33071;
constexpr int MirroredRepeat = 33648;

/// JsonNode refuses a member of something that is missing.
JsonNode optionalMember(JsonNode node, std::initializer_list<const char *> path)
{
    for (const char *name : path) {
        if (node.exists())
            node = node[name];
    }
    return node;
}

int integerOr(const JsonNode &node, int fallback)
{
    return node.exists() ? node.integer() : fallback;
}

Model::Wrap wrapOf(const JsonNode &mode)
{
    switch (integerOr(mode, 0)) {
    case ClampToEdge:
        return Model::Wrap::Clamp;
    case MirroredRepeat:
        return Model::Wrap::Mirror;
    default:
        return Model::Wrap::Repeat;
    }
}

/// Strips, loops and fans as separate lines and triangles.
QList<quint32> separated(const QList<quint32> &indices, int mode)
{
    QList<quint32> list;
    const qsizetype count = indices.size();
    switch (mode) {
    case LineLoop:
    case LineStrip:
        for (qsizetype i = 0; i < (mode == LineLoop ? count : count - 1); ++i)
            list << indices[i] << indices[(i + 1) % count];
        return list;
    case TriangleStrip:
        for (qsizetype i = 0; i + 2 < count; ++i)
            list << indices[i] << indices[i + 1 + i % 2] << indices[i + 2 - i % 2];
        return list;
    case TriangleFan:
        for (qsizetype i = 0; i + 2 < count; ++i)
            list << indices[i + 1] << indices[i + 2] << indices[0];
        return list;
    case TriangleList:
        return indices.first(count - count % 3);
    default:
        return indices;
    }
}

void transformTexturePoints(const JsonNode &transform, QList<QVector2D> &points)
{
    const QList<float> offset = numbersOf(transform["offset"], {0, 0});
    const QList<float> scale = numbersOf(transform["scale"], {1, 1});
    QTransform map = QTransform::fromTranslate(offset[0], offset[1]);
    if (transform["rotation"].exists())
        map.rotateRadians(-transform["rotation"].number());
    map.scale(scale[0], scale[1]);
    for (QVector2D &point : points)
        point = QVector2D(map.map(point.toPointF()));
}

} // namespace

QList<Model::Primitive> GltfMeshReader::primitives(int mesh)
{
    if (m_meshes.contains(mesh))
        return m_meshes[mesh];
    QList<Model::Primitive> &found = m_meshes[mesh];
    const JsonNode list = m_root["meshes"].at(mesh)["primitives"];
    for (qsizetype i = 0; i < list.size(); ++i) {
        try {
            found.append(readPrimitive(list.at(i)));
        } catch (const Refusal &refusal) {
            m_document.reading().warn("a mesh is not shown: " + refusal.message);
        }
    }
    return found;
}

std::pair<QList<float>, qsizetype> GltfMeshReader::accessor(const JsonNode &index, qsizetype least,
                                                            qsizetype most)
{
    const GltfAccessor source(m_document, index.integer());
    if (source.width() < least || source.width() > most) {
        index.refuse(QStringLiteral("its accessor has %1 numbers an element, not %2")
                         .arg(source.width())
                         .arg(most));
    }
    m_document.reading().countBytes(source.count() * source.width() * qint64(sizeof(float)),
                                    source.place());
    return {source.numbers(), source.width()};
}

/// Empty if there is no such attribute. Only a colour may lack its last number, which is then 1.
template<typename Vector>
QList<Vector> GltfMeshReader::attribute(const JsonNode &index, qsizetype count)
{
    constexpr qsizetype Width = sizeof(Vector) / sizeof(float);
    if (!index.exists())
        return {};
    const auto [numbers, width] = accessor(index, std::min<qsizetype>(Width, 3), Width);
    QList<Vector> vectors(numbers.size() / width);
    if (count >= 0 && vectors.size() != count) {
        index.refuse(QStringLiteral("it has %1 elements, but there are %2 vertices")
                         .arg(vectors.size())
                         .arg(count));
    }
    for (qsizetype i = 0; i < vectors.size(); ++i) {
        for (int part = 0; part < Width; ++part)
            vectors[i][part] = part < width ? numbers[i * width + part] : 1;
    }
    return vectors;
}

Model::Primitive GltfMeshReader::readPrimitive(const JsonNode &json)
{
    const JsonNode attributes = json["attributes"];
    Model::Primitive primitive;
    primitive.positions = attribute<QVector3D>(attributes["POSITION"]);
    const qsizetype count = primitive.positions.size();
    if (count == 0 || count > MostVertices)
        attributes.refuse(QStringLiteral("it needs from 1 to %1 positions").arg(MostVertices));
    primitive.normals = attribute<QVector3D>(attributes["NORMAL"], count);
    primitive.colors = attribute<QVector4D>(attributes["COLOR_0"], count);
    for (int set = 0;; ++set) {
        const QByteArray joints = "JOINTS_" + QByteArray::number(set);
        const QByteArray weights = "WEIGHTS_" + QByteArray::number(set);
        if (!attributes[joints.constData()].exists() || !attributes[weights.constData()].exists())
            break;
        primitive.joints.append(attribute<QVector4D>(attributes[joints.constData()], count));
        primitive.weights.append(attribute<QVector4D>(attributes[weights.constData()], count));
    }
    for (qsizetype i = 0; i < json["targets"].optionalSize(); ++i) {
        const JsonNode target = json["targets"].at(i);
        primitive.targets.append({attribute<QVector3D>(target["POSITION"], count),
                                  attribute<QVector3D>(target["NORMAL"], count)});
    }
    readIndices(json, primitive);
    readMaterial(json, primitive);
    return primitive;
}

void GltfMeshReader::readIndices(const JsonNode &json, Model::Primitive &primitive)
{
    const qsizetype count = primitive.positions.size();
    QList<quint32> indices;
    if (json["indices"].exists()) {
        for (const float index : accessor(json["indices"], 1, 1).first) {
            if (index < 0 || index >= float(count)) {
                json["indices"].refuse(
                    QStringLiteral("one is %1, but there are %2 vertices").arg(index).arg(count));
            }
            indices.append(quint32(index));
        }
    } else {
        indices.resize(count);
        std::iota(indices.begin(), indices.end(), 0);
    }
    const int mode = integerOr(json["mode"], TriangleList);
    if (mode > TriangleFan)
        json["mode"].refuseAsNot("from 0 to 6");
    primitive.topology = mode == PointList ? Model::Topology::Points
        : mode < TriangleList              ? Model::Topology::Lines
                                           : Model::Topology::Triangles;
    primitive.indices = separated(indices, mode);
}

void GltfMeshReader::readMaterial(const JsonNode &json, Model::Primitive &primitive)
{
    constexpr std::array AlphaModes{"OPAQUE", "MASK", "BLEND"};
    if (!json["material"].exists())
        return;
    const JsonNode material = m_root["materials"].at(json["material"].integer());
    if (material["alphaMode"].exists())
        primitive.material.alpha = Model::Alpha(material["alphaMode"].choice(AlphaModes));
    if (material["alphaCutoff"].exists())
        primitive.material.alphaCutoff = material["alphaCutoff"].single();

    const JsonNode glossy =
        optionalMember(material, {"extensions", "KHR_materials_pbrSpecularGlossiness"});
    const JsonNode surface = glossy.exists() ? glossy : material["pbrMetallicRoughness"];
    if (!surface.exists())
        return;
    const QList<float> color =
        numbersOf(surface[glossy.exists() ? "diffuseFactor" : "baseColorFactor"], {1, 1, 1, 1});
    primitive.material.color = {color[0], color[1], color[2], color[3]};
    try {
        if (const JsonNode use = surface[glossy.exists() ? "diffuseTexture" : "baseColorTexture"];
            use.exists())
            readTexture(use, json["attributes"], primitive);
    } catch (const Refusal &refusal) {
        m_document.reading().warn("a texture is not shown: " + refusal.message);
    }
}

void GltfMeshReader::readTexture(const JsonNode &use, const JsonNode &attributes,
                                 Model::Primitive &primitive)
{
    const JsonNode transform = optionalMember(use, {"extensions", "KHR_texture_transform"});
    const int set =
        integerOr(optionalMember(transform, {"texCoord"}), integerOr(use["texCoord"], 0));
    const QByteArray name = "TEXCOORD_" + QByteArray::number(set);
    primitive.texturePoints =
        attribute<QVector2D>(attributes[name.constData()], primitive.positions.size());
    if (transform.exists())
        transformTexturePoints(transform, primitive.texturePoints);

    const JsonNode texture = m_root["textures"].at(use["index"].integer());
    if (texture["sampler"].exists()) {
        const JsonNode sampler = m_root["samplers"].at(texture["sampler"].integer());
        primitive.material.wrap = {wrapOf(sampler["wrapS"]), wrapOf(sampler["wrapT"])};
        primitive.material.smoothTexture = integerOr(sampler["magFilter"], 0) != NearestFilter;
    }
    const JsonNode source = texture["source"].exists()
        ? texture["source"]
        : optionalMember(texture, {"extensions", "EXT_texture_webp", "source"});
    if (!source.exists())
        texture.refuse("it has no image in a format that is read");
    primitive.material.texture = image(source.integer());
}

QImage GltfMeshReader::image(int index)
{
    if (m_images.contains(index))
        return m_images[index];
    m_images.insert(index, {}); // a failure is not repeated either
    const QImage decoded = QImage::fromData(m_document.imageData(index));
    if (decoded.isNull())
        m_root["images"].at(index).refuse("it is no picture that Qt can read");
    m_document.reading().countBytes(qint64(decoded.width()) * decoded.height());
    return m_images[index] = decoded.convertToFormat(QImage::Format_RGBA8888);
}

} // namespace ClipKit::Internal
