#include "playback/packing/packfile.h"

#include "clip/choices.h"
#include "clip/plainkeys.h"
#include "clip/sharedwork.h"
#include "clip/validation.h"
#include "playback/packing/bytes.h"
#include "playback/packing/entropy.h"
#include "playback/sampling/kernels.h"

#include <QtCore/QCryptographicHash>
#include <QtCore/QJsonArray>
#include <QtCore/QJsonDocument>

#include <map>
#include <zstd.h>

namespace ClipKit::Internal {
namespace {

constexpr QByteArrayView PackMagic = "CLIPPACK";
constexpr qsizetype ChecksumSize = 4;

// What few bytes may ask for. A file that is simpler than this is padded.
constexpr qsizetype DirectoryOfAnyFile = 1 << 18;
constexpr qsizetype DirectoryPerByte = 32;
constexpr qsizetype NumbersPerByte = 32;
constexpr qsizetype MostDirectoryBytes = 1 << 26;
constexpr qsizetype MostComponents = 1 << 20; // of the directory's channels together
constexpr qint64 MostIndex = INT32_MAX;

QByteArray checksumOfChunk(QByteArrayView content)
{
    return QCryptographicHash::hash(content, QCryptographicHash::Md5).first(ChecksumSize);
}

/// Each with its checksum in front.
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

void writeFloats(ByteWriter &writer, std::span<const float> numbers)
{
    for (const float number : numbers)
        writer.fixed(number);
}

/// Each as the step from the one before, so that a count from 0 compresses to nothing.
void writeIndices(ByteWriter &writer, const QList<int> &indices, int before = 0)
{
    writer.count(quint64(indices.size()));
    for (const int index : indices)
        writer.whole(index - std::exchange(before, index));
}

QList<int> readIndices(ByteReader &reader, qint64 before = 0)
{
    QList<int> indices(reader.count());
    for (int &index : indices) {
        before += reader.whole(MostIndex);
        requireOfPack(before >= 0 && before <= MostIndex, "an index is out of range");
        index = int(before);
    }
    return indices;
}

/// No bytes for an empty one.
QByteArray jsonOfList(const QVariantList &values)
{
    return values.isEmpty()
        ? QByteArray()
        : QJsonDocument(QJsonArray::fromVariantList(values)).toJson(QJsonDocument::Compact);
}

QVariantList readJsonList(ByteReader &reader)
{
    return QJsonDocument::fromJson(reader.bytes().toByteArray()).array().toVariantList();
}

QVector3D readVector(ByteReader &reader)
{
    return {reader.fixed<float>(), reader.fixed<float>(), reader.fixed<float>()};
}

void writePackRig(ByteWriter &writer, const Rig::Parts &rig)
{
    writer.count(quint64(rig.nodes.size()));
    for (int index = 0; const Rig::Node &node : rig.nodes) {
        writer.text(node.name);
        writeIndices(writer, node.children, index++);
        writer.count(quint64(node.morphTargets.size()));
        for (const Rig::MorphTarget &target : node.morphTargets) {
            writer.text(target.name);
            writer.fixed(target.restWeight);
        }
        writer.count(quint64(node.endSites.size()));
        for (const QVector3D end : node.endSites)
            writeFloats(writer, std::array{end.x(), end.y(), end.z()});
    }
    for (const Rig::Node &node : rig.nodes) {
        const auto &[at, turn, size] = node.rest;
        writeFloats(writer,
                    std::array{at.x(), at.y(), at.z(), turn.scalar(), turn.x(), turn.y(), turn.z(),
                               size.x(), size.y(), size.z()});
    }
    writer.count(quint64(rig.skins.size()));
    for (const Rig::Skin &skin : rig.skins) {
        writeIndices(writer, skin.joints);
        for (const QMatrix4x4 &matrix : skin.inverseBindMatrices) {
            const QMatrix4x4 rows = matrix.transposed();
            writeFloats(writer, {rows.constData(), 16});
        }
    }
    writeIndices(writer, rig.roots);
    writer.whole(rig.subject);
    writeIndices(writer, rig.humanoid.values());
    for (const QString &bone : rig.humanoid.keys())
        writer.text(bone);
}

Rig readPackRig(ByteReader &reader)
{
    Rig::Parts parts;
    parts.nodes.resize(reader.count(44));
    for (int index = 0; Rig::Node & node : parts.nodes) {
        node.name = reader.text();
        node.children = readIndices(reader, index++);
        for (qsizetype i = reader.count(); i > 0; --i)
            node.morphTargets.append({reader.text(), reader.fixed<float>()});
        for (qsizetype i = reader.count(); i > 0; --i)
            node.endSites.append(readVector(reader));
    }
    for (Rig::Node &node : parts.nodes)
        node.rest = {
            readVector(reader), {reader.fixed<float>(), readVector(reader)}, readVector(reader)};
    for (qsizetype i = reader.count(); i > 0; --i) {
        Rig::Skin &skin = parts.skins.emplace_back(Rig::Skin{readIndices(reader)});
        for (qsizetype joint = 0; joint < skin.joints.size(); ++joint) {
            std::array<float, 16> rows{};
            qFromLittleEndian<float>(reader.take(sizeof(rows)).data(), rows.size(), rows.data());
            requireOfPack(std::ranges::all_of(rows, [](float n) { return std::isfinite(n); }),
                          "a skin has a number that is not finite");
            skin.inverseBindMatrices.emplace_back(rows.data());
        }
    }
    for (const Rig::Node &node : std::as_const(parts.nodes)) {
        for (const QVector3D end : node.endSites)
            requireOfPack(std::isfinite(end.x()) && std::isfinite(end.y())
                              && std::isfinite(end.z()),
                          "a bone's end is not finite");
    }
    parts.roots = readIndices(reader);
    parts.subject = int(reader.whole(MostIndex - 1));
    for (const int node : readIndices(reader))
        parts.humanoid.insert(reader.text(), node);
    const Result<Rig> rig = Rig::create(std::move(parts));
    if (!rig.diagnostics().isEmpty())
        throw PackFault{"it is damaged: " + rig.diagnostics().first().message};
    return *rig;
}

/// The channels of the clips that have one rig, each once.
class ChannelTable
{
public:
    int indexOf(const Channel &channel, const Rig &rig)
    {
        const auto key =
            std::tuple(channel.name(), channel.node(), channel.jointIndex(), channel.type(),
                       numberCountOf(channel), jsonOfList(channel.choices()));
        const auto [known, isNew] = m_indices.try_emplace(key, int(m_indices.size()));
        if (!isNew)
            return known->second;
        // A node of the rig goes by its index, and any other by its name.
        const int node = rig.indexOf(channel.node());
        m_bytes.text(channel.name());
        m_bytes.whole(node - std::exchange(m_node, node));
        if (node < 0)
            m_bytes.text(channel.node());
        m_bytes.whole(qint64(channel.jointIndex()) - std::exchange(m_joint, channel.jointIndex()));
        m_bytes.count(quint64(channel.type()));
        if (channel.type() == ChannelType::List)
            m_bytes.count(quint64(numberCountOf(channel) - 1));
        else if (channel.type() == ChannelType::Number)
            m_bytes.bytes(jsonOfList(channel.choices()));
        return known->second;
    }

    const QByteArray &bytes() const { return m_bytes.data; }

    static QList<Channel> read(ByteReader reader, const Rig &rig, qsizetype &componentsLeft)
    {
        QList<Channel> channels;
        QHash<QByteArrayView, QString> names;
        for (qint64 node = 0, joint = 0; !reader.atEnd();) {
            const QByteArrayView utf8 = reader.bytes();
            QString &name = names[utf8];
            name = name.isNull() ? QString::fromUtf8(utf8) : name;
            node += reader.whole(MostIndex);
            requireOfPack(node >= -1 && node < rig.nodeCount(), "a channel's node is out of range");
            const QString nodeName = node < 0 ? reader.text() : rig.channelNode(int(node));
            joint += reader.whole(MostIndex + 1);
            requireOfPack(joint >= -1 && joint <= MostIndex && !name.isEmpty(),
                          "a channel is not valid");
            const auto type = ChannelType(reader.below(int(ChannelType::List) + 1));
            const qsizetype width =
                type == ChannelType::List ? reader.below(MostComponents) + 1 : componentCount(type);
            componentsLeft -= width;
            if (componentsLeft < 0)
                throw PackFault{
                    QStringLiteral("its channels have more components than the limit of %1")
                        .arg(MostComponents)};
            const QVariantList choices =
                type == ChannelType::Number ? readJsonList(reader) : QVariantList();
            channels.append(channelAtRest({name, nodeName, int(joint), type, width, choices}, rig));
            requireOfPack(std::ranges::all_of(channels.last().choices(), isChoice),
                          "a channel is not valid");
        }
        return channels;
    }

private:
    std::map<std::tuple<QString, QString, int, ChannelType, qsizetype, QByteArray>, int> m_indices;
    ByteWriter m_bytes;
    int m_node = 0;
    int m_joint = 0;
};

QByteArray recordOf(const PackedClip &clip, qsizetype rig, ChannelTable &table)
{
    const AnimationClip &outline = clip.outline;
    ByteWriter writer;
    writer.count(quint64(rig));
    const auto [value, angle, absolute] = outline.tolerance();
    for (const double number : {outline.length(), value, angle, absolute})
        writer.fixed(number);
    writer.count(quint64(outline.markers().size()));
    for (const Marker &marker : outline.markers()) {
        writer.text(marker.name);
        writer.fixed(marker.time);
        writer.bytes(marker.value.isValid() ? jsonOfList({marker.value}) : QByteArray());
    }
    QList<int> channels;
    for (const Channel &channel : outline.channels())
        channels.append(table.indexOf(channel, outline.rig()));
    writeIndices(writer, channels);
    writer.count(quint64(clip.runs.size()));
    for (const PackedRun &run : clip.runs) {
        for (const uint8_t number :
             {run.rows.spacing().knots, run.rows.spacing().segment, run.slerpTerms})
            writer.fixed(number);
        writer.count(quint64(run.times.size()));
        writeFloats(writer, run.times);
    }
    writer.bytes(clip.trackBytes);
    return writer.data;
}

QByteArray numbersOfClip(const PackedClip &clip)
{
    std::vector<Lanes> runs;
    qsizetype count = 0;
    for (const PackedRun &run : clip.runs)
        count += std::ssize(runs.emplace_back(run.rows.lanes()).numbers);
    return padded(entropyCoded(std::move(runs)), (count + NumbersPerByte - 1) / NumbersPerByte);
}

template<typename Work>
auto attemptOnPack(const QString &place, const Work &work) -> Result<decltype(work())>
{
    return withinMemory([&]() -> Result<decltype(work())> {
        try {
            return work();
        } catch (const PackFault &fault) {
            return Diagnostic::error(place + fault.cause);
        }
    });
}

} // namespace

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

QByteArrayList PackFile::unsealed(const QByteArray &data)
{
    return *attemptOnPack({}, [&data] {
        QByteArrayList parts;
        for (const QByteArrayView chunk : chunksOf(data))
            parts.append(parts.isEmpty() ? expanded(contentOf(chunk))
                                         : contentOf(chunk).toByteArray());
        return parts;
    });
}

Result<QByteArray> PackFile::write(const QList<CompiledClip> &clips, const QString &origin)
{
    QList<Rig> rigs{Rig()};
    std::vector<ChannelTable> tables(1);
    ByteWriter records;
    QByteArrayList parts{{}};
    for (const CompiledClip &compiled : clips) {
        const PackedClip &clip = *PackedClip::of(compiled);
        if (!rigs.contains(clip.outline.rig())) {
            rigs.append(clip.outline.rig());
            tables.emplace_back();
        }
        const qsizetype rig = rigs.indexOf(clip.outline.rig());
        records.text(clip.outline.name());
        records.bytes(recordOf(clip, rig, tables[size_t(rig)]));
        parts.append(numbersOfClip(clip));
    }

    ByteWriter directory;
    directory.text(origin);
    directory.count(quint64(rigs.size() - 1));
    for (qsizetype i = 0; i < rigs.size(); ++i) {
        if (i > 0)
            writePackRig(directory, rigs[i].parts());
        directory.bytes(tables[size_t(i)].bytes());
    }
    parts[0] = directory.data + records.data;
    QByteArray data = sealed(parts);
    // A file that is over a limit would be of no use.
    if (const auto file = open(data); !file)
        return file.diagnostics();
    return data;
}

Result<std::shared_ptr<const PackFile>> PackFile::open(const QByteArray &data, qsizetype mostKeys)
{
    return attemptOnPack({}, [&] {
        const auto file = std::make_shared<PackFile>();
        file->m_data = data;
        file->m_mostKeys = mostKeys;
        file->readDirectory();
        return std::shared_ptr<const PackFile>(file);
    });
}

void PackFile::readDirectory()
{
    m_chunks = chunksOf(m_data);
    m_directory = expanded(contentOf(m_chunks.takeFirst()));
    ByteReader reader(m_directory);
    m_origin = reader.text();
    qsizetype componentsLeft = MostComponents;
    for (qsizetype i = 0, rigCount = reader.count(); i <= rigCount; ++i) {
        if (rigCount > m_chunks.size()) // each is some clip's
            throw PackFault{"the file ends too early"};
        const Rig rig = i == 0 ? Rig() : m_rigs.emplace_back(readPackRig(reader));
        m_channels.append(ChannelTable::read(ByteReader(reader.bytes()), rig, componentsLeft));
    }
    while (!reader.atEnd()) {
        if (m_records.size() == m_chunks.size())
            throw PackFault{"the file ends too early"};
        m_names.append(reader.text());
        m_records.append(reader.bytes());
    }
    requireOfPack(m_records.size() == m_chunks.size(), "there is more after its last clip");
}

void PackFile::readOutline(ByteReader &reader, PackedClip &clip) const
{
    AnimationClip &outline = clip.outline;
    const qsizetype rig = reader.below(m_channels.size());
    outline.setRig(m_rigs.value(rig - 1));
    outline.setLength(reader.fixed<double>());
    outline.setTolerance({reader.fixed<double>(), reader.fixed<double>(), reader.fixed<double>()});
    QList<Marker> markers(reader.count(10));
    for (Marker &marker : markers) {
        marker = {reader.text(), reader.fixed<double>()};
        if (const QVariant value = readJsonList(reader).value(0); !value.isNull())
            marker.value = value;
    }
    outline.setMarkers(markers);
    if (const Diagnostics faults = outline.validate(); hasErrors(faults))
        throw PackFault{"it is damaged: " + faults.first().message};

    QList<Channel> channels;
    QSet<std::pair<std::pair<QString, QString>, int>> seen;
    const QList<int> indices = readIndices(reader);
    requireOfPack(indices.size() <= m_channels[rig].size(), "it has a channel twice");
    seen.reserve(indices.size());
    channels.reserve(indices.size());
    for (const int index : indices) {
        requireOfPack(index < m_channels[rig].size(), "a channel is out of range");
        const auto [node, name, joint] = identityOf(channels.emplace_back(m_channels[rig][index]));
        seen.insert({{node, name}, joint});
    }
    requireOfPack(seen.size() == channels.size(), "it has a channel twice");
    clip.setChannels(channels);
}

SharedPackedClip PackFile::readClip(qsizetype index) const
{
    const auto clip = std::make_shared<PackedClip>();
    ByteReader reader(m_records[index]);
    clip->outline.setName(m_names[index]);
    readOutline(reader, *clip);

    clip->runs.resize(reader.count(12));
    std::vector<BitRows::Spacing> spacings;
    for (PackedRun &run : clip->runs) {
        spacings.push_back({reader.fixed<uint8_t>(), reader.fixed<uint8_t>()});
        run.slerpTerms = reader.fixed<uint8_t>();
        run.times.resize(reader.count(sizeof(float)));
        for (float &time : run.times)
            time = reader.fixed<float>();
        requireOfPack(run.times.size() > 1 && run.times.first() == 0
                          && faultOfTime(run.times.last()).isNull()
                          && std::ranges::adjacent_find(run.times, std::not_fn(std::less()))
                              == run.times.end(),
                      "its times are not in order");
        requireOfPack(spacings.back().suits(size_t(run.times.size()))
                          && run.slerpTerms <= SlerpSeries.size(),
                      "a number is out of range");
    }
    clip->trackBytes = reader.bytes().toByteArray();

    std::vector<PackedTrack> tracks = clip->tracks();
    const std::vector<RunShape> shapes =
        placeLanes(tracks, clip->outline.channels(), clip->runs.size());
    const QByteArrayView numbers = contentOf(m_chunks[index]);
    qint64 count = 0;
    qint64 keys = 0;
    for (qsizetype i = 0; const auto [turns, lanes] : shapes) {
        const qint64 frames = clip->runs[i++].times.size();
        requireOfPack(lanes > 0, "it has times that no channel uses");
        count += frames * qint64(lanes);
        keys += frames * qint64(lanes + turns);
    }
    if (keys > m_mostKeys)
        throw PackFault{
            QStringLiteral("it asks for more keys than the limit of %1").arg(m_mostKeys)};
    requireOfPack(count <= NumbersPerByte * numbers.size(),
                  "it asks for more keys than its bytes can hold");

    std::vector<Lanes> runs;
    runs.reserve(shapes.size());
    for (const RunShape &shape : shapes)
        runs.emplace_back(shape.laneCount, size_t(clip->runs[std::ssize(runs)].times.size()));
    decodeEntropy(numbers, runs);
    for (size_t i = 0; i < runs.size(); ++i)
        clip->runs[qsizetype(i)].rows = BitRows(runs[i], spacings[i]);
    return clip;
}

Result<SharedPackedClip> PackFile::packedClip(qsizetype index) const
{
    const QString &name = m_names[index];
    return attemptOnPack(
        "animation " + (name.isEmpty() ? QString::number(index) : u'"' + name + u'"') + ": ",
        [&] { return readClip(index); });
}

Result<AnimationClip> PackFile::clip(qsizetype index) const
{
    const Result<SharedPackedClip> packed = packedClip(index);
    if (!packed)
        return packed.diagnostics();
    return valueOf(*packed);
}

} // namespace ClipKit::Internal
