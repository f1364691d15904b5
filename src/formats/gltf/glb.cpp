#include "formats/gltf/glb.h"

#include "formats/reading.h"

#include <QtCore/QtEndian>

namespace ClipKit::Internal {
namespace {

constexpr qsizetype GlbHeaderSize = 12;
constexpr qsizetype ChunkHeaderSize = 8;
constexpr quint32 JsonChunk = 0x4e4f534a;
constexpr quint32 BinaryChunk = 0x004e4942;

void appendWord(QByteArray &data, qsizetype value)
{
    data.resize(data.size() + 4);
    qToLittleEndian(quint32(value), data.data() + data.size() - 4);
}

} // namespace

bool isGlb(const QByteArray &data)
{
    return data.startsWith("glTF");
}

GlbChunks splitGlb(const QByteArray &data)
{
    const auto need = [&data](qint64 start, qint64 length, const char *what) {
        if (start + length > data.size()) {
            refuse(QStringLiteral("byte %1: the file ends too early; %2 reaches to byte %3")
                       .arg(data.size())
                       .arg(QLatin1String(what))
                       .arg(start + length));
        }
    };
    const auto word = [&data](qint64 at) -> qint64 {
        return qFromLittleEndian<quint32>(data.constData() + at);
    };
    need(0, GlbHeaderSize, "its header");
    if (word(4) != 2)
        refuse(QStringLiteral("byte 4: it is GLB version %1, and only 2 is read").arg(word(4)));
    const qint64 end = word(8);
    need(0, end, "by its header it");

    GlbChunks chunks;
    for (qint64 at = GlbHeaderSize; at + ChunkHeaderSize <= end;) {
        const qint64 start = at + ChunkHeaderSize;
        need(start, word(at), "a chunk");
        const QByteArray content = QByteArray::fromRawData(data.constData() + start, word(at));
        if (at == GlbHeaderSize && word(at + 4) == JsonChunk)
            chunks.json = content;
        else if (word(at + 4) == BinaryChunk && chunks.binary.isEmpty())
            chunks.binary = content;
        at = start + word(at);
    }
    if (chunks.json.isEmpty())
        refuse("byte 12: the first chunk must be JSON");
    return chunks;
}

QByteArray joinGlb(GlbChunks chunks)
{
    padToWord(chunks.json, ' ');
    padToWord(chunks.binary);
    const qint64 size = GlbHeaderSize + ChunkHeaderSize + chunks.json.size()
        + (chunks.binary.isEmpty() ? 0 : ChunkHeaderSize + chunks.binary.size());
    if (size > std::numeric_limits<quint32>::max())
        refuse("a .glb file cannot be larger than 4 GiB");

    QByteArray data = "glTF";
    data.reserve(size);
    appendWord(data, 2);
    appendWord(data, size);
    for (const auto &[content, type] :
         {std::pair{chunks.json, JsonChunk}, {chunks.binary, BinaryChunk}}) {
        if (content.isEmpty())
            continue;
        appendWord(data, content.size());
        appendWord(data, type);
        data += content;
    }
    return data;
}

} // namespace ClipKit::Internal
