#include "playback/packing/packrig.h"

#include "playback/packing/bytes.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace ClipKit::Internal {
namespace {

QVector3D readVector(ByteReader &reader)
{
    return {reader.fixed<float>(), reader.fixed<float>(), reader.fixed<float>()};
}

} // namespace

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

} // namespace ClipKit::Internal
