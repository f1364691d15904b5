// What takes the place of a reader whose library this build did not find.

#include "formats/codecs.h"
#include "formats/gltf/gltfcompression.h"

namespace ClipKit::Internal {
namespace {

[[noreturn]] void refuseForLackOf(const QString &library)
{
    refuse("reading it takes " + library + ", which this ClipKit was built without");
}

} // namespace

#ifdef CLIPKIT_LACKS_DRACO
DracoAccessors::DracoAccessors(const QJsonObject &json)
{
    // Otherwise the file has the same meshes uncompressed.
    if (json[u"extensionsRequired"].toArray().contains("KHR_draco_mesh_compression"))
        m_primitives.insert(-1, {});
}

std::optional<QList<float>> DracoAccessors::numbers(GltfDocument &, int)
{
    if (!m_primitives.isEmpty())
        refuseForLackOf("Draco");
    return {};
}
#endif

#ifdef CLIPKIT_LACKS_MESHOPTIMIZER
QByteArray decodeMeshopt(const JsonNode &, const QByteArray &, Reading &)
{
    refuseForLackOf("meshoptimizer");
}
#endif

#ifdef CLIPKIT_LACKS_YAML_CPP
ClipFile readUnity(const QByteArray &, Reading &)
{
    refuseForLackOf("yaml-cpp");
}
#endif

#ifdef CLIPKIT_LACKS_LIBCSV
ClipFile readCsv(const QByteArray &, Reading &)
{
    refuseForLackOf("libcsv");
}
#endif

} // namespace ClipKit::Internal
