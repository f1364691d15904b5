#include "formats/gltf/gltfcompression.h"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

namespace ClipKit::Internal {
namespace {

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
