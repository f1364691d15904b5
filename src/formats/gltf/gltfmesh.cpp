#include "formats/gltf/gltfmesh.h"

#include "formats/gltf/gltfaccessor.h"

#include <numeric>

namespace ClipKit::Internal {
namespace {

enum PrimitiveMode : quint8 {
    PointList,
    LineList,
    LineLoop,
    LineStrip,
    TriangleList,
    TriangleStrip,
    TriangleFan
};

/// Strips, loops and fans as separate lines and triangles.
QList<quint32> separated(const QList<quint32> &indices, int mode)
{
    QList<quint32> list;
    const qsizetype count = indices.size();
    switch (mode) {
    case LineList:
        return indices.first(count - count % 2);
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

class PrimitiveReader
{
public:
    PrimitiveReader(GltfDocument &document, const JsonNode &json)
        : m_document(document),
          m_json(json),
          m_attributes(json["attributes"]),
          m_count(GltfAccessor(document, m_attributes["POSITION"].integer()).count())
    {
    }

    qsizetype vertexCount() const { return m_count; }

    Model::Primitive read() const
    {
        if (m_count == 0)
            m_attributes.refuse("it has no positions");
        const JsonNode targets = m_json["targets"];
        limitModelSize(targets, "morphed vertices", m_count * targets.optionalSize(),
                       Model::MaximumMorphSize);
        Model::Primitive primitive{
            .positions = attribute<QVector3D>(m_attributes["POSITION"]),
            .normals = attribute<QVector3D>(m_attributes["NORMAL"]),
            .tangents = attribute<QVector4D>(m_attributes["TANGENT"]),
            .textureCoordinates = {attribute<QVector2D>(m_attributes["TEXCOORD_0"]),
                                   attribute<QVector2D>(m_attributes["TEXCOORD_1"])},
            .colors = attribute<QVector4D>(m_attributes["COLOR_0"]),
            .influences = influences()};
        for (qsizetype i = 0; i < targets.optionalSize(); ++i) {
            primitive.morphTargets.append({attribute<QVector3D>(targets.at(i)["POSITION"]),
                                           attribute<QVector3D>(targets.at(i)["NORMAL"])});
        }
        if (m_json["material"].exists())
            primitive.material = m_json["material"].index(JsonNode(m_document.json())["materials"]);
        const int mode = m_json["mode"].optionalInteger(TriangleList);
        if (mode > TriangleFan)
            m_json["mode"].refuseAsNot("from 0 to 6");
        primitive.topology = mode == PointList ? Model::Topology::Points
            : mode < TriangleList              ? Model::Topology::Lines
                                               : Model::Topology::Triangles;
        primitive.indices = separated(indices(), mode);
        return primitive;
    }

private:
    /// One whose elements are from `least` to `most` numbers wide.
    GltfAccessor accessor(const JsonNode &index, qsizetype least, qsizetype most) const
    {
        GltfAccessor source(m_document, index.integer());
        if (source.width() < least || source.width() > most) {
            index.refuse(QStringLiteral("its accessor has %1 numbers an element, not %2")
                             .arg(source.width())
                             .arg(most));
        }
        m_document.reading().countBytes(source.count() * source.width() * qint64(sizeof(float)),
                                        source.place());
        return source;
    }

    /// Empty if there is none. Only a colour may lack its last number, which is then 1.
    template<typename Vector>
    QList<Vector> attribute(const JsonNode &index) const
    {
        constexpr qsizetype Width = sizeof(Vector) / sizeof(float);
        if (!index.exists())
            return {};
        const GltfAccessor source = accessor(index, std::min<qsizetype>(Width, 3), Width);
        if (source.count() != m_count) {
            index.refuse(QStringLiteral("it has %1 elements, but there are %2 vertices")
                             .arg(source.count())
                             .arg(m_count));
        }
        const QList<float> numbers = source.numbers();
        const float *next = numbers.constData();
        QList<Vector> vectors(m_count);
        for (Vector &vector : vectors) {
            for (int part = 0; part < Width; ++part)
                vector[part] = part < source.width() ? *next++ : 1;
        }
        return vectors;
    }

    QList<Model::Influence> influences() const
    {
        QList<std::pair<QList<QVector4D>, QList<QVector4D>>> sets;
        while (true) {
            const QByteArray joints = "JOINTS_" + QByteArray::number(sets.size());
            const QByteArray weights = "WEIGHTS_" + QByteArray::number(sets.size());
            if (!m_attributes[joints.data()].exists() || !m_attributes[weights.data()].exists())
                break;
            sets.append({attribute<QVector4D>(m_attributes[joints.data()]),
                         attribute<QVector4D>(m_attributes[weights.data()])});
        }
        QList<Model::Influence> list;
        list.reserve(4 * sets.size() * m_count);
        for (qsizetype vertex = 0; vertex < m_count; ++vertex) {
            for (const auto &[joints, weights] : std::as_const(sets)) {
                for (int i = 0; i < 4; ++i) {
                    list.append({quint32(std::clamp<float>(joints[vertex][i], 0, 1 << 24)),
                                 weights[vertex][i]});
                }
            }
        }
        return list;
    }

    QList<quint32> indices() const
    {
        QList<quint32> list;
        if (!m_json["indices"].exists()) {
            list.resize(m_count);
            std::iota(list.begin(), list.end(), 0);
            return list;
        }
        for (const float index : accessor(m_json["indices"], 1, 1).numbers()) {
            if (index < 0 || index >= float(m_count)) {
                m_json["indices"].refuse(
                    QStringLiteral("one is %1, but there are %2 vertices").arg(index).arg(m_count));
            }
            list.append(quint32(index));
        }
        return list;
    }

    GltfDocument &m_document;
    JsonNode m_json;
    JsonNode m_attributes;
    qsizetype m_count;
};

} // namespace

void limitModelSize(const JsonNode &place, const char *what, qsizetype count, qsizetype limit)
{
    if (count > limit) {
        throw Refusal{QStringLiteral("%1: %2 %3 are more than the limit of %4")
                          .arg(place.place(), QString::number(count), what, QString::number(limit)),
                      true};
    }
}

Model::Primitive readGltfPrimitive(GltfDocument &document, const JsonNode &json,
                                   qsizetype &vertexCount)
{
    const PrimitiveReader reader(document, json);
    vertexCount += reader.vertexCount();
    limitModelSize(json, "vertices", vertexCount, Model::MaximumVertexCount);
    return reader.read();
}

} // namespace ClipKit::Internal
