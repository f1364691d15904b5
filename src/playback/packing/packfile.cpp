#include "playback/packing/packfile.h"

#include "clip/choices.h"
#include "clip/plainkeys.h"
#include "clip/sharedwork.h"
#include "clip/validation.h"
#include "playback/packing/bytes.h"
#include "playback/packing/entropy.h"
#include "playback/packing/packchunks.h"
#include "playback/packing/packrig.h"
#include "playback/sampling/kernels.h"

#include <QtCore/QJsonArray>
#include <QtCore/QJsonDocument>

#include <map>

namespace ClipKit::Internal {
namespace {

/// What few bytes may ask for. A clip that is simpler than this is padded.
constexpr qsizetype NumbersPerByte = 32;
constexpr qsizetype MostComponents = 1 << 20; // of the directory's channels together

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
