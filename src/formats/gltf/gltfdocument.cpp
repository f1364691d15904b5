#include "formats/gltf/gltfdocument.h"

#include "formats/gltf/glb.h"
#include "formats/gltf/gltfcompression.h"
#include "formats/gltf/gltfextensions.h"
#include "formats/gltf/gltfnodes.h"
#include "formats/gltf/gltfuri.h"

#include <mutex>

namespace ClipKit::Internal {

/// The buffers that any reading of the file has loaded, with the bytes that they counted for.
class GltfDocument::Loaded
{
public:
    QByteArray get(int index, Reading &reading, const std::function<QByteArray()> &load)
    {
        const std::scoped_lock lock(m_mutex);
        if (m_buffers.contains(index)) {
            reading.countBytes(m_buffers[index].second);
        } else {
            const qint64 before = reading.byteCount();
            const QByteArray content = load();
            m_buffers.insert(index, {content, reading.byteCount() - before});
        }
        return m_buffers[index].first;
    }

private:
    std::mutex m_mutex;
    QHash<int, std::pair<QByteArray, qint64>> m_buffers;
};

GltfDocument::GltfDocument(const QByteArray &data, Reading &reading)
    : m_reading(reading), m_loaded(std::make_shared<Loaded>())
{
    const GlbChunks chunks = isGlb(data) ? splitGlb(data) : GlbChunks{data};
    m_json = parseJson(chunks.json);
    m_binaryChunk = QByteArray(chunks.binary.constData(), chunks.binary.size());
    const JsonNode root(m_json);
    if (const JsonNode version = root["asset"]["version"]; !version.text().startsWith(u"2."))
        version.refuseAsNot("\"2.0\"");
    checkRequiredExtensions(root);
    m_tables = GltfTables(root);
    m_rig = readGltfRig(*this);
}

GltfDocument::GltfDocument(const GltfDocument &other, Reading &reading)
    : m_reading(reading),
      m_json(other.m_json),
      m_binaryChunk(other.m_binaryChunk),
      m_tables(other.m_tables),
      m_rig(other.m_rig),
      m_loaded(other.m_loaded),
      m_buffers(other.m_buffers),
      m_views(other.m_views)
{
}

void GltfDocument::compact()
{
    m_json.remove(u"accessors");
    m_json.remove(u"animations");
}

bool GltfDocument::hasContent(int bufferIndex) const
{
    return JsonNode(m_json)["buffers"].at(bufferIndex)["uri"].exists()
        || (bufferIndex == 0 && !m_binaryChunk.isEmpty());
}

QByteArray GltfDocument::buffer(int index)
{
    if (m_buffers.contains(index))
        return m_buffers[index];
    const JsonNode node = JsonNode(m_json)["buffers"].at(index);
    if (!hasContent(index))
        node.refuse("it has no uri, and is not the binary chunk of a .glb file");
    const QByteArray content = m_loaded->get(index, m_reading, [&] {
        return node["uri"].exists()
            ? loadUri(node["uri"], m_reading, m_reading.options().allowOutsideBuffers)
            : m_binaryChunk;
    });
    if (const int length = node["byteLength"].integer(); content.size() < length) {
        node.refuse(QStringLiteral("its data ends too early, after %1 of %2 bytes")
                        .arg(content.size())
                        .arg(length));
    }
    return m_buffers[index] = content;
}

GltfDocument::View GltfDocument::view(int index)
{
    if (!m_views.contains(index))
        m_views.insert(index, readView(JsonNode(m_json)["bufferViews"].at(index)));
    return m_views.value(index);
}

GltfDocument::View GltfDocument::readView(const JsonNode &json)
{
    const JsonNode extensions = json["extensions"];
    View view;
    if (extensions.exists() && extensions["EXT_meshopt_compression"].exists()) {
        const JsonNode meshopt = extensions["EXT_meshopt_compression"];
        view.buffer = decodeMeshopt(meshopt, readRange(meshopt).bytes(), m_reading);
        view.length = view.buffer.size();
    } else {
        view = readRange(json);
    }
    view.stride = json["byteStride"].optionalInteger();
    if (view.stride % 4 || view.stride > 252)
        json["byteStride"].refuseAsNot("a multiple of 4, up to 252");
    return view;
}

std::optional<QList<float>> GltfDocument::dracoNumbers(int accessor)
{
    if (!m_draco)
        m_draco = std::make_shared<DracoAccessors>(m_json);
    return m_draco->numbers(*this, accessor);
}

GltfDocument::View GltfDocument::readRange(const JsonNode &json)
{
    const int index = json["buffer"].index(JsonNode(m_json)["buffers"]);
    if (const QJsonObject extensions = json["extensions"].value().toObject();
        !hasContent(index) && !extensions.isEmpty())
        json.refuse("it is compressed with " + unreadExtension(extensions.begin().key()));
    const View view{buffer(index), json["byteOffset"].optionalInteger(),
                    json["byteLength"].integer()};
    if (view.start + view.length > view.buffer.size()) {
        json.refuse(QStringLiteral("it reaches to byte %1 of a buffer of %2")
                        .arg(view.start + view.length)
                        .arg(view.buffer.size()));
    }
    return view;
}

QByteArray GltfDocument::imageData(int index)
{
    const JsonNode root(m_json);
    const JsonNode image = root["images"].at(index);
    if (const JsonNode uri = image["uri"]; uri.exists())
        return loadUri(uri, m_reading, true);
    return view(image["bufferView"].index(root["bufferViews"])).bytes();
}

} // namespace ClipKit::Internal
