#include "formats/gltf/gltfcompression.h"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>
#include <meshoptimizer.h>

namespace ClipKit::Internal {
namespace {

enum class MeshoptMode : quint8 { Attributes, Triangles, Indices };
enum class MeshoptFilter : quint8 { None, Octahedral, Quaternion, Exponential };

/// The library asserts these.
bool suitsMeshopt(MeshoptMode mode, MeshoptFilter filter, size_t count, size_t stride)
{
    if (mode != MeshoptMode::Attributes) {
        return filter == MeshoptFilter::None && (stride == 2 || stride == 4)
            && (mode == MeshoptMode::Indices || count % 3 == 0);
    }
    return filter == MeshoptFilter::Octahedral ? stride == 4 || stride == 8
        : filter == MeshoptFilter::Quaternion  ? stride == 8
                                               : stride % 4 == 0 && stride <= 256;
}

QJsonValue dracoOf(const QJsonValue &primitive)
{
    return primitive[u"extensions"][u"KHR_draco_mesh_compression"];
}

/// The faces and vertices that a mesh's header announces, which the decoder would allocate unseen.
std::optional<double> announcedSize(draco::DecoderBuffer buffer)
{
    draco::DracoHeader header{};
    if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok()
        || header.encoder_type != draco::TRIANGULAR_MESH || header.version_major != 2)
        return {};
    buffer.set_bitstream_version(DRACO_BITSTREAM_VERSION(2, header.version_minor));
    draco::GeometryMetadata metadata;
    if ((header.flags & METADATA_FLAG_MASK)
        && !draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata))
        return {};
    quint8 traversal = 0;
    const bool isEdgebreaker = header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING;
    if (isEdgebreaker && !buffer.Decode(&traversal))
        return {};
    // Before version 2.2, Edgebreaker has a third count and the sequential method has no varints.
    const bool isOld = header.version_minor < 2;
    double size = 0;
    for (int i = 0; i < (isOld && isEdgebreaker ? 3 : 2); ++i) {
        quint32 count = 0;
        if (!(isOld && !isEdgebreaker ? buffer.Decode(&count)
                                      : draco::DecodeVarint(&count, &buffer)))
            return {};
        size += count;
    }
    return size;
}

} // namespace

QByteArray decodeMeshopt(const JsonNode &json, const QByteArray &compressed, Reading &reading)
{
    constexpr std::array Modes{"ATTRIBUTES", "TRIANGLES", "INDICES"};
    constexpr std::array Filters{"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL"};
    constexpr qint64 BestRatio = 64; // two bits for each sixteen bytes
    const auto mode = MeshoptMode(json["mode"].choice(Modes));
    const auto filter = MeshoptFilter(json["filter"].exists() ? json["filter"].choice(Filters) : 0);
    const auto count = size_t(json["count"].integer(1));
    const auto stride = size_t(json["byteStride"].integer(1));
    if (!suitsMeshopt(mode, filter, count, stride))
        json.refuse("its byteStride and count do not suit its mode and filter");
    const auto size = qint64(count) * qint64(stride);
    if (size > BestRatio * compressed.size())
        json.refuse(QStringLiteral("%1 bytes cannot hold %2").arg(compressed.size()).arg(size));
    reading.countBytes(size, json.place() + ": ");

    QByteArray content(size, '\0');
    using Decoder = int (*)(void *, size_t, size_t, const uchar *, size_t);
    const Decoder decode =
        std::array<Decoder, 3>{meshopt_decodeVertexBuffer, meshopt_decodeIndexBuffer,
                               meshopt_decodeIndexSequence}[size_t(mode)];
    if (decode(content.data(), count, stride,
               reinterpret_cast<const uchar *>(compressed.constData()), size_t(compressed.size())))
        json.refuse("its data cannot be decoded");
    if (filter != MeshoptFilter::None) {
        std::array{meshopt_decodeFilterOct, meshopt_decodeFilterQuat,
                   meshopt_decodeFilterExp}[size_t(filter) - 1](content.data(), count, stride);
    }
    return content;
}

DracoAccessors::DracoAccessors(const QJsonObject &json)
{
    for (const QJsonValue mesh : json[u"meshes"].toArray()) {
        for (const QJsonValue primitive : mesh[u"primitives"].toArray()) {
            if (!dracoOf(primitive).isObject())
                continue;
            m_primitives.insert(primitive[u"indices"].toInt(-1), primitive);
            for (const QString &name : dracoOf(primitive)[u"attributes"].toObject().keys())
                m_primitives.insert(primitive[u"attributes"][name].toInt(-1), primitive);
        }
    }
}

std::optional<QList<float>> DracoAccessors::numbers(GltfDocument &document, int accessor)
{
    if (!m_primitives.contains(accessor))
        return {};
    if (!m_decoded.contains(accessor))
        decode(document, m_primitives[accessor]);
    return m_decoded.value(accessor);
}

void DracoAccessors::decode(GltfDocument &document, const QJsonValue &primitive)
{
    m_decoded.clear();
    const int view = dracoOf(primitive)[u"bufferView"].toInt(-1);
    const QByteArray compressed = document.view(view).bytes();
    const QString place = QStringLiteral("bufferViews[%1]: ").arg(view);
    draco::DecoderBuffer buffer;
    buffer.Init(compressed.constData(), size_t(compressed.size()));
    const std::optional<double> size = announcedSize(buffer);
    if (!size)
        refuse(place + "it is no Draco mesh");
    document.reading().countKeys(*size, place);
    const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok())
        refuse(place + "Draco cannot decode it: " + decoded.status().error_msg());
    const draco::Mesh &mesh = *decoded.value();

    QList<float> &indices = m_decoded[primitive[u"indices"].toInt(-1)];
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
        for (const draco::PointIndex &corner : mesh.face(face))
            indices.append(float(corner.value()));
    }
    const QJsonObject ids = dracoOf(primitive)[u"attributes"].toObject();
    for (const QString &name : ids.keys()) {
        const int index = primitive[u"attributes"][name].toInt(-1);
        const GltfTables::Accessor accessor = document.tables().accessors.value(index);
        const auto *attribute = mesh.GetAttributeByUniqueId(quint32(ids[name].toInt(-1)));
        if (!attribute || attribute->num_components() != accessor.width)
            refuse(place + "its Draco mesh has no " + name.left(40) + " that suits the accessor");
        // The accessor says whether integers are normalised, whatever Draco's own flag is.
        const float scale = accessor.isNormalized && !attribute->normalized()
                && draco::IsDataTypeIntegral(attribute->data_type())
            ? 1 / largestOf(accessor.component)
            : 1;
        QList<float> numbers(qsizetype(mesh.num_points()) * accessor.width);
        for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
            if (!attribute->ConvertValue(attribute->mapped_index(point),
                                         &numbers[qsizetype(point.value()) * accessor.width]))
                refuse(place + "its Draco mesh has a broken " + name.left(40));
        }
        for (float &number : numbers)
            number *= scale;
        m_decoded.insert(index, numbers);
    }
}

} // namespace ClipKit::Internal
