#include "formats/bvh/bvhfloor.h"
#include "formats/cliprig.h"
#include "formats/codecs.h"
#include "formats/curves.h"
#include "formats/text/text.h"
#include "rig/posebinding.h"

#include <QtCore/QtMath>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace ClipKit::Internal {
namespace {

struct FrameGrid
{
    qsizetype count = 1;
    double step = 1.0 / 30;
};

/// The clip's own frames if its keys are on some, or else 60 a second.
FrameGrid gridOf(const AnimationClip &clip, Writing &writing)
{
    const double length = clip.length();
    if (length == 0)
        return {};
    double closest = length;
    for (const Channel &channel : clip.channels()) {
        const QList<KeyFrame> &keys = channel.components().first().keyFrames();
        if (keys.size() > 1)
            closest = std::min(closest,
                               (channel.endTime() - channel.startTime()) / double(keys.size() - 1));
    }
    const double own = length / std::round(length / closest);
    const auto isOffGrid = [own](const KeyFrame &key) {
        return std::abs(std::remainder(key.time(), own)) > own / 100 + 1e-7 * key.time();
    };
    const bool hasGrid =
        own >= 1e-4 && own < 0.11
        && std::ranges::none_of(
            clip.channels(), [&](const Channel &channel) { return anyKey(channel, isOffGrid); });
    if (!hasGrid)
        writing.note("sampled the curves at 60 frames a second");
    const double steps = hasGrid ? std::round(length / own) : std::ceil(length * 60 * (1 - 1e-6));
    return {qsizetype(steps) + 1, length / steps};
}

/// Degrees about z, x and y, for Rz·Rx·Ry, with no leap from those before.
std::array<double, 3> anglesOf(const Rotation &q, const std::array<double, 3> &before)
{
    // By half the sum and half the difference of z and y, which stay exact in gimbal lock.
    const double sum = std::atan2(q.z + q.y, q.w + q.x);
    const double difference = std::atan2(q.z - q.y, q.w - q.x);
    const double x =
        2 * std::atan2(std::hypot(q.w + q.x, q.z + q.y), std::hypot(q.w - q.x, q.z - q.y))
        - std::numbers::pi / 2;
    std::array angles{sum + difference, x, sum - difference};
    for (size_t i = 0; i < angles.size(); ++i)
        angles[i] = before[i] + std::remainder(qRadiansToDegrees(angles[i]) - before[i], 360);
    return angles;
}

QByteArray tripleText(double a, double b, double c)
{
    const auto text = [](double number) {
        return numberText(std::abs(number) < 1e-9 ? 0.0F : float(number));
    };
    return text(a) + ' ' + text(b) + ' ' + text(c);
}

QByteArray offsetText(QVector3D offset)
{
    return tripleText(offset.x(), offset.y(), offset.z());
}

class BvhWriter
{
public:
    BvhWriter(const AnimationClip &clip, Writing &writing)
        : m_writing(writing),
          m_rig(rigForWriting({clip}, writing).rig),
          m_grid(gridOf(clip, writing))
    {
        if (m_rig.nodeCount() == 0)
            refuse("BVH only holds the locations and rotations of nodes, and the clip has none");
        if (double(m_grid.count) * m_rig.nodeCount() * 4 > double(ReadOptions().maximumKeyCount))
            refuse(
                QStringLiteral("%1 frames would be more keys than can be read").arg(m_grid.count));
        m_binding = PoseBinding(clip, m_rig);
        QList<bool> isHeld(clip.channels().size());
        for (const PoseBinding::Drive &drive : m_binding.drives()) {
            isHeld[drive.channel] = drive.meaning.role != ChannelMeaning::Role::Weights;
            if (drive.meaning.role == ChannelMeaning::Role::Scale)
                writing.note("dropped scales, but put the joints below where those had them",
                             clip.channels()[drive.channel]);
        }
        for (qsizetype i = 0; i < isHeld.size(); ++i) {
            if (!isHeld[i])
                writing.note("dropped channels that move no joint", clip.channels()[i]);
        }
        writing.dropMarkers(clip);
    }

    QByteArray write()
    {
        findOffsets();
        m_text = "HIERARCHY\n";
        writeHierarchy();
        m_text += "MOTION\nFrames: " + QByteArray::number(m_grid.count)
            + "\nFrame Time: " + QByteArray::number(m_grid.step, 'f', 10) + '\n';
        std::vector<std::array<double, 3>> angles(size_t(m_rig.nodeCount()));
        for (qsizetype frame = 0; frame < m_grid.count; ++frame) {
            const QList<Placement> placements = placementsAt(frame);
            QByteArrayList parts(hasOneRoot() ? 0 : 2, "0 0 0");
            for (const int node : m_rig.order()) {
                if (m_moves[node])
                    parts.append(offsetText(placements[node].translation));
                auto &[z, x, y] = angles[size_t(node)] =
                    anglesOf(Rotation::of(placements[node].rotation), angles[size_t(node)]);
                parts.append(tripleText(z, x, y));
            }
            m_text += parts.join(' ') + '\n';
            if (m_writing.options().progress)
                m_writing.options().progress(double(frame + 1) / double(m_grid.count));
        }
        return m_text;
    }

private:
    /// BVH has no scale, so that goes into the places of the joints below.
    QList<Placement> placementsAt(qsizetype frame) const
    {
        const Pose pose = m_binding.poseAt(double(frame) * m_grid.step);
        QList<Placement> placements(m_rig.nodeCount());
        QList<QMatrix4x4> stretches(m_rig.nodeCount());
        for (const int node : m_rig.order()) {
            const Placement own = pose.placement(node);
            const QMatrix4x4 above = stretches.value(m_rig.parentOf(node));
            placements[node] = {above.mapVector(own.translation), own.rotation};
            if (!above.isIdentity() || own.scale != Placement().scale) {
                stretches[node] = Placement{{}, own.rotation.conjugated()}.matrix() * above
                    * Placement{{}, own.rotation, own.scale}.matrix();
            }
        }
        return placements;
    }

    /// A joint that stays where it is in its parent needs no position channels.
    void findOffsets()
    {
        const QList<Placement> first = placementsAt(0);
        m_moves.resize(first.size());
        for (qsizetype frame = 1; frame < m_grid.count; ++frame) {
            const QList<Placement> placements = placementsAt(frame);
            for (qsizetype node = 0; node < first.size(); ++node) {
                const QVector3D at = first[node].translation;
                m_moves[node] |= (placements[node].translation - at).length() > 1e-5F * at.length();
            }
        }
        for (int node = 0; node < first.size(); ++node) {
            const bool isRoot = m_rig.parentOf(node) < 0;
            m_moves[node] |= isRoot;
            m_offsets.append(isRoot ? m_rig.nodes()[node].rest.translation
                                    : first[node].translation);
        }
        // Readers would add such an offset to the positions, which does no harm if it is 0.
        for (const int node : m_rig.order()) {
            if (m_moves[node] && sinksByOffset(m_binding, m_offsets[node]))
                m_offsets[node] = {};
            if (!m_offsets[node].isNull())
                break;
        }
    }

    bool hasOneRoot() const
    {
        return std::ranges::count(m_rig.order(), -1,
                                  [this](int node) { return m_rig.parentOf(node); })
            == 1;
    }

    void line(qsizetype depth, const QByteArray &text)
    {
        constexpr qsizetype DeepestIndent = 64;
        m_text.append(std::min(depth, DeepestIndent), '\t').append(text).append('\n');
    }

    void openJoint(qsizetype depth, QString name, QVector3D offset, bool moves)
    {
        name = name.replace(u'{', u'(').replace(u'}', u')').simplified();
        line(depth, (depth == 0 ? "ROOT " : "JOINT ") + (name.isEmpty() ? "node" : name.toUtf8()));
        line(depth, "{");
        line(depth + 1, "OFFSET " + offsetText(offset));
        line(depth + 1,
             QByteArray(moves ? "CHANNELS 6 Xposition Yposition Zposition" : "CHANNELS 3")
                 + " Zrotation Xrotation Yrotation");
    }

    void closeJoint(qsizetype depth, const Rig::Node &node)
    {
        // Many readers want every chain to have an end.
        const bool lacksEnd = node.children.isEmpty() && node.endSites.isEmpty();
        for (const QVector3D site : lacksEnd ? QList<QVector3D>(1) : node.endSites) {
            line(depth + 1, "End Site");
            line(depth + 1, "{");
            line(depth + 2, "OFFSET " + offsetText(site));
            line(depth + 1, "}");
        }
        line(depth, "}");
    }

    void writeHierarchy()
    {
        // Few readers take more than one root.
        const qsizetype top = hasOneRoot() ? 0 : 1;
        if (top > 0)
            openJoint(0, "Scene", {}, true);
        QList<int> open;
        const auto closeDownTo = [&](int parent) {
            while (!open.isEmpty() && open.last() != parent) {
                const int node = open.takeLast();
                closeJoint(top + open.size(), m_rig.nodes()[node]);
            }
        };
        for (const int node : m_rig.order()) {
            closeDownTo(m_rig.parentOf(node));
            openJoint(top + open.size(), m_rig.channelNode(node), m_offsets[node], m_moves[node]);
            open.append(node);
        }
        closeDownTo(-1);
        if (top > 0)
            line(0, "}");
    }

    Writing &m_writing;
    Rig m_rig;
    FrameGrid m_grid;
    PoseBinding m_binding;
    QList<QVector3D> m_offsets;
    QList<bool> m_moves;
    QByteArray m_text;
};

} // namespace

QByteArray writeBvh(const ClipFile &file, Writing &writing)
{
    for (qsizetype i = 1; i < file.clips.size(); ++i)
        writing.note("dropped all clips but the first, because a BVH file has one motion",
                     describeClip(file.clips[i].name(), i));
    return BvhWriter(file.clips.value(0), writing).write();
}

} // namespace ClipKit::Internal
