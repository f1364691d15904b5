#include "formats/gltf/gltfcompression.h"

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

} // namespace ClipKit::Internal
