#pragma once

#include "formats/gltf/gltftables.h"

namespace ClipKit::Internal {

class DracoAccessors;

/// A parsed glTF file. It opens no other file until that is asked for, so a missing texture does no
/// harm to its animations.
class GltfDocument
{
public:
    /// A range of a buffer, whose bounds have been checked.
    struct View
    {
        QByteArray buffer;
        qint64 start = 0;
        qint64 length = 0;
        /// 0 where the elements follow each other without a gap.
        qint64 stride = 0;

        QByteArray bytes() const { return buffer.mid(start, length); }
    };

    GltfDocument(const QByteArray &data, Reading &reading);
    /// The same file for another reading, which may be on another thread. They share all data.
    GltfDocument(const GltfDocument &other, Reading &reading);

    const QJsonObject &json() const { return m_json; }
    const GltfTables &tables() const { return m_tables; }
    /// Takes what tables() has out of json(). Only writing needs it there.
    void compact();
    const Rig &rig() const { return m_rig; }
    Reading &reading() const { return m_reading; }

    /// Loaded when first asked for, and at least as long as its byteLength.
    QByteArray buffer(int index);
    /// False for the stand-in buffers of compression extensions.
    bool hasContent(int bufferIndex) const;
    /// An entry of "bufferViews", decompressed if need be.
    View view(int index);
    /// The numbers of an accessor that a Draco mesh fills.
    std::optional<QList<float>> dracoNumbers(int accessor);
    /// The file of an entry of "images". It is only ever shown, so it may be in any folder.
    QByteArray imageData(int index);

private:
    class Loaded;

    View readView(const JsonNode &json);
    View readRange(const JsonNode &json);

    Reading &m_reading;
    QJsonObject m_json;
    QByteArray m_binaryChunk;
    GltfTables m_tables;
    Rig m_rig;
    std::shared_ptr<Loaded> m_loaded;
    QHash<int, QByteArray> m_buffers;
    QHash<int, View> m_views;
    std::shared_ptr<DracoAccessors> m_draco;
};

/// One of the document's animations.
AnimationClip readGltfClip(GltfDocument &document, qsizetype index);
/// All of them, and the nodes.
ClipFile readGltfClips(GltfDocument &document);

} // namespace ClipKit::Internal
