#include "rig/motionbound.h"

#include "clip/unrolling.h"
#include "rig/sampletimes.h"

#include <QtCore/QtMath>

#include <algorithm>
#include <numbers>
#include <ranges>

namespace ClipKit::Internal {
namespace {

QVector3D axisOf(const Affine &transform, int axis)
{
    const auto at = size_t(axis);
    return {transform.rows[at], transform.rows[4 + at], transform.rows[8 + at]};
}

bool hasCurves(const Channel &channel)
{
    if (PlainKeys::of(channel))
        return channel.interpolation() == Interpolation::Bezier;
    const auto isCurved = [&channel](const KeyFrame &key) {
        return key.easing()
            || key.interpolation().value_or(channel.interpolation()) == Interpolation::Bezier;
    };
    return std::ranges::any_of(channel.components(), [&](const ChannelComponent &component) {
        return std::ranges::any_of(component.keyFrames(), isCurved);
    });
}

/// By node and in its own units, how far the vertices that it moves lie from it.
std::vector<float> meshRadiiOf(const Model &model)
{
    std::vector<float> radii(size_t(model.rig().nodeCount()));
    const auto include = [&radii](int node, QVector3D point) {
        radii[size_t(node)] = std::max(radii[size_t(node)], point.length());
    };
    for (const Model::Attachment &attachment : model.parts().attachments) {
        const Rig::Skin skin = model.rig().skins().value(attachment.skin);
        for (const Model::Primitive &primitive : model.parts().meshes[attachment.mesh]) {
            const qsizetype each = attachment.skin < 0 ? 0 : primitive.influencesPerVertex();
            const auto includeVertex = [&](qsizetype vertex, QVector3D point) {
                if (each == 0)
                    include(attachment.node, point);
                for (qsizetype i = vertex * each; i < (vertex + 1) * each; ++i) {
                    if (const auto [joint, weight] = primitive.influences[i]; weight > 0)
                        include(skin.joints[joint], skin.inverseBindMatrices[joint].map(point));
                }
            };
            for (qsizetype vertex = 0; vertex < primitive.positions.size(); ++vertex) {
                includeVertex(vertex, primitive.positions[vertex]);
                for (const Model::MorphTarget &target : primitive.morphTargets) {
                    if (const QVector3D offset = target.positions.value(vertex); !offset.isNull())
                        includeVertex(vertex, primitive.positions[vertex] + offset);
                }
            }
        }
    }
    return radii;
}

/// How long a unit vector can get under the matrix with these columns.
double greatestStretch(const std::array<QVector3D, 3> &columns)
{
    const auto dot = [&columns](size_t i, size_t j) {
        return double(QVector3D::dotProduct(columns[i], columns[j]));
    };
    // The largest root of the cubic whose roots are the squared stretches.
    const double mean = (dot(0, 0) + dot(1, 1) + dot(2, 2)) / 3;
    const double a = dot(0, 0) - mean;
    const double b = dot(1, 1) - mean;
    const double c = dot(2, 2) - mean;
    const double d = dot(0, 1);
    const double e = dot(0, 2);
    const double f = dot(1, 2);
    const double spread = std::sqrt((a * a + b * b + c * c + 2 * (d * d + e * e + f * f)) / 6);
    if (spread == 0)
        return std::sqrt(mean);
    const double determinant = a * (b * c - f * f) - d * (d * c - e * f) + e * (d * f - b * e);
    const double cosine = std::clamp(determinant / (2 * spread * spread * spread), -1.0, 1.0);
    return std::sqrt(mean + 2 * spread * std::cos(std::acos(cosine) / 3));
}

} // namespace

double rigSizeOf(const Pose &pose)
{
    const Rig &rig = pose.rig();
    std::vector<Affine> world(size_t(rig.nodeCount()));
    computeWorld(pose, world);
    QList<QVector3D> points;
    for (int node = 0; node < rig.nodeCount(); ++node) {
        if (!rig.isInScene(node))
            continue;
        points.append(world[size_t(node)].translation());
        for (const QVector3D end : rig.nodes()[node].endSites)
            points.append(world[size_t(node)].map(end));
    }
    QVector3D diagonal;
    for (int axis = 0; axis < 3 && !points.isEmpty(); ++axis) {
        const auto [low, high] =
            std::ranges::minmax(points, {}, [axis](QVector3D point) { return point[axis]; });
        diagonal[axis] = high[axis] - low[axis];
    }
    return diagonal.length();
}

MotionBound::MotionBound(const AnimationClip &clip, const Model &model)
    : m_rig(clip.rig()), m_binding(clip, m_rig), m_nodes(size_t(m_rig.nodeCount()))
{
    // Later cycles have corners too. Where those are too many to list, the first's have to do.
    const Result<AnimationClip> unrolled = withoutExtrapolation(clip);
    m_corners =
        cornerTimesOf(unrolled && *unrolled != clip ? PoseBinding(*unrolled, m_rig) : m_binding);
    sampleExactly(std::ranges::any_of(clip.channels(), hasCurves) ? 6 : 2);
    measure();
    findRadii(model);
    findLevers();
    countChains();
}

void MotionBound::addCorners(const QList<float> &times)
{
    QList<float> all = m_corners + times;
    std::ranges::sort(all);
    all.erase(std::unique(all.begin(), all.end()), all.end());
    if (std::exchange(m_corners, all).size() != all.size())
        sampleExactly(4);
}

void MotionBound::sampleExactly(int fewestSteps)
{
    m_times = subdivided(m_corners, 1.0 / 60, fewestSteps, 120);
    m_exact.resize(size_t(m_times.size()) * m_nodes.size());
    for (size_t i = 0; const float time : std::as_const(m_times)) {
        computeWorld(m_binding.poseAt(time),
                     std::span(m_exact).subspan(i++ * m_nodes.size(), m_nodes.size()));
    }
}

void MotionBound::measure()
{
    for (qsizetype time = 0; time < m_times.size(); ++time) {
        for (int node = 0; node < m_rig.nodeCount(); ++node) {
            Node &own = m_nodes[size_t(node)];
            const Affine &at = exact(time, node);
            if (const int parent = m_rig.parentOf(node); parent >= 0) {
                own.boneLength =
                    std::max(own.boneLength,
                             at.translation().distanceToPoint(exact(time, parent).translation()));
            }
            for (int axis = 0; axis < 3; ++axis)
                own.stretches[axis] = std::max(own.stretches[axis], axisOf(at, axis).length());
        }
    }
}

void MotionBound::findRadii(const Model &model)
{
    const Pose rest(m_rig);
    std::vector<Affine> world(m_nodes.size());
    computeWorld(rest, world);
    const auto least = float(rigSizeOf(rest) / 60);
    const std::vector<float> meshRadii = meshRadiiOf(model);
    for (int node = 0; node < m_rig.nodeCount(); ++node) {
        const int inModel = model.rig().indexOf(m_rig.channelNode(node));
        float own = inModel < 0 ? 0 : meshRadii[size_t(inModel)];
        for (const QVector3D end : m_rig.nodes()[node].endSites)
            own = std::max(own, end.length());
        for (int axis = 0; axis < 3; ++axis) {
            // What is shrunk away at rest goes by the size that it grows to.
            const float largest = m_nodes[size_t(node)].stretches[axis];
            const float atRest = axisOf(world[size_t(node)], axis).length();
            const float scale = atRest > largest / 100 ? atRest : largest;
            m_nodes[size_t(node)].radii[axis] = std::max(own, scale > 0 ? least / scale : 0);
        }
    }
}

void MotionBound::findLevers()
{
    const auto largest = [](QVector3D v) { return std::max({v.x(), v.y(), v.z()}); };
    for (const int node : std::views::reverse(m_rig.order())) {
        Node &own = m_nodes[size_t(node)];
        own.reach = std::max<double>(own.reach, largest(own.radii * own.stretches));
        if (const int parent = m_rig.parentOf(node); parent >= 0) {
            Node &above = m_nodes[size_t(parent)];
            above.reach = std::max(above.reach, own.boneLength + own.reach);
            own.parentScale = largest(above.stretches);
        }
        own.scale = own.parentScale > 0 ? largest(own.stretches) / own.parentScale : 0;
    }
}

void MotionBound::countChains()
{
    for (const PoseBinding::Drive &drive : m_binding.drives())
        m_nodes[size_t(drive.node)].chain = 1;
    for (const int node : m_rig.order()) {
        if (const int parent = m_rig.parentOf(node); parent >= 0)
            m_nodes[size_t(node)].chain += chainThrough(parent);
    }
    for (const int node : std::views::reverse(m_rig.order())) {
        if (const int parent = m_rig.parentOf(node); parent >= 0)
            m_nodes[size_t(parent)].chain = std::max(chainThrough(parent), chainThrough(node));
    }
}

double MotionBound::leverOf(const PoseBinding::Drive &drive) const
{
    const Node &node = m_nodes[size_t(drive.node)];
    switch (drive.meaning.role) {
    case ChannelMeaning::Role::Translation:
        return node.parentScale;
    case ChannelMeaning::Role::Rotation:
        return node.reach;
    case ChannelMeaning::Role::Euler:
        return qDegreesToRadians(node.reach);
    case ChannelMeaning::Role::Scale:
        return node.scale > 0 ? node.reach / node.scale : 0;
    case ChannelMeaning::Role::Weights:
        break;
    }
    return 0;
}

bool MotionBound::isHeldBy(double distance, const PoseBinding::Drive &drive) const
{
    const double perRadian =
        drive.meaning.role == ChannelMeaning::Role::Euler ? 180 / std::numbers::pi : 1;
    return leverOf(drive) * perRadian
        > (drive.meaning.role == ChannelMeaning::Role::Translation ? 0 : distance);
}

double MotionBound::worstStrayOf(const std::function<Pose(double)> &poseAt) const
{
    const std::vector<double> strays = straysOf(poseAt);
    return strays.empty() ? 0 : std::ranges::max(strays);
}

std::vector<double> MotionBound::straysOf(const std::function<Pose(double)> &poseAt,
                                          bool roughly) const
{
    std::vector<Affine> world(m_nodes.size());
    std::vector<double> strays(m_nodes.size());
    for (qsizetype time = 0; time < m_times.size(); ++time) {
        if (roughly && !std::binary_search(m_corners.begin(), m_corners.end(), m_times[time]))
            continue;
        computeWorld(poseAt(m_times[time]), world);
        for (int node = 0; node < m_rig.nodeCount(); ++node) {
            const Affine &wanted = exact(time, node);
            const Affine &got = world[size_t(node)];
            std::array<QVector3D, 3> misses;
            float squared = 0;
            for (int axis = 0; axis < 3; ++axis) {
                misses[size_t(axis)] =
                    (axisOf(got, axis) - axisOf(wanted, axis)) * m_nodes[size_t(node)].radii[axis];
                squared += misses[size_t(axis)].lengthSquared();
            }
            const double shift =
                std::sqrt((got.translation() - wanted.translation()).lengthSquared());
            if (double &worst = strays[size_t(node)]; shift + std::sqrt(squared) > worst)
                worst = std::max(worst, shift + greatestStretch(misses));
        }
    }
    return strays;
}

} // namespace ClipKit::Internal
