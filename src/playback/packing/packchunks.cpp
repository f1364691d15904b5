#include "playback/packing/packchunks.h"

#include "playback/packing/bytes.h"
#include "playback/packing/packfile.h"

#include <QtCore/QCryptographicHash>

#include <zstd.h>

namespace ClipKit::Internal {
namespace {

constexpr QByteArrayView PackMagic = "CLIPPACK";
constexpr qsizetype ChecksumSize = 4;

// What few bytes may ask for. A directory that is simpler than this is padded.
constexpr qsizetype DirectoryOfAnyFile = 1 << 18;
constexpr qsizetype DirectoryPerByte = 32;
constexpr qsizetype MostDirectoryBytes = 1 << 26;

QByteArray checksumOfChunk(QByteArrayView content)
{
    return QCryptographicHash::hash(content, QCryptographicHash::Md5).first(ChecksumSize);
}

QByteArray compressed(const QByteArray &directory)
{
    constexpr int Level = 12;
    QByteArray frame(qsizetype(ZSTD_compressBound(size_t(directory.size()))), Qt::Uninitialized);
    const size_t size = ZSTD_compress(frame.data(), size_t(frame.size()), directory.data(),
                                      size_t(directory.size()), Level);
    if (ZSTD_isError(size))
        throw std::bad_alloc();
    return padded(frame.first(qsizetype(size)),
                  (directory.size() - DirectoryOfAnyFile) / DirectoryPerByte + 1);
}

} // namespace

QList<QByteArrayView> chunksOf(const QByteArray &data)
{
    if (!data.startsWith(PackMagic)) {
        throw PackFault{
            data.isEmpty() ? "the file is empty"
                : data.startsWith("version https://git-lfs")
                ? "it is only a Git LFS pointer; get the file itself with \"git lfs pull\""
                : "it is not a .clippack file"};
    }
    QList<QByteArrayView> chunks;
    quint32 version = 0;
    try {
        ByteReader reader(QByteArrayView(data).sliced(PackMagic.size()));
        version = reader.fixed<quint32>();
        while (version == PackFile::Version && (chunks.isEmpty() || !reader.atEnd()))
            chunks.append(reader.take(qsizetype(reader.fixed<quint32>()) + ChecksumSize));
    } catch (const PackFault &) {
        throw PackFault{"the file ends too early"};
    }
    if (version != PackFile::Version)
        throw PackFault{
            QStringLiteral(
                "it is a version %1 file, and this ClipKit reads version %2; use a newer ClipKit")
                .arg(version)
                .arg(PackFile::Version)};
    return chunks;
}

QByteArrayView contentOf(QByteArrayView chunk)
{
    const QByteArrayView content = chunk.sliced(ChecksumSize);
    requireOfPack(chunk.startsWith(checksumOfChunk(content)), "a checksum does not match");
    return content;
}

QByteArray expanded(QByteArrayView frame)
{
    const unsigned long long size = ZSTD_getFrameContentSize(frame.data(), size_t(frame.size()));
    const size_t used = ZSTD_findFrameCompressedSize(frame.data(), size_t(frame.size()));
    requireOfPack(!ZSTD_isError(used), "its directory cannot be read");
    const qsizetype limit =
        std::min(MostDirectoryBytes, DirectoryOfAnyFile + DirectoryPerByte * frame.size());
    if (size > quint64(limit))
        throw PackFault{
            QStringLiteral("its directory is larger than the limit of %1 bytes").arg(limit)};
    QByteArray directory(qsizetype(size), Qt::Uninitialized);
    requireOfPack(ZSTD_decompress(directory.data(), size, frame.data(), used) == size,
                  "its directory cannot be read");
    return directory;
}

QByteArray padded(QByteArray bytes, qsizetype size)
{
    return bytes.append(std::max<qsizetype>(0, size - bytes.size()), '\0');
}

QByteArray PackFile::sealed(const QByteArrayList &parts)
{
    ByteWriter writer{PackMagic.toByteArray()};
    writer.fixed(Version);
    for (qsizetype i = 0; i < parts.size(); ++i) {
        const QByteArray content = i == 0 ? compressed(parts[i]) : parts[i];
        writer.fixed(quint32(content.size()));
        writer.data += checksumOfChunk(content) + content;
    }
    return writer.data;
}

} // namespace ClipKit::Internal
