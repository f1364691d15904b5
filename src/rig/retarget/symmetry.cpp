#include "rig/retarget/symmetry.h"

#include "rig/motionbound.h"
#include "rig/retarget/bonename.h"
#include "rig/retarget/stance.h"
#include "rig/turns.h"

#include <algorithm>
#include <numeric>
#include <ranges>

namespace ClipKit::Internal {
namespace {

struct Plane
{
    QVector3D normal;
    QVector3D point;

    float sideOf(QVector3D at) const { return QVector3D::dotProduct(at - point, normal); }
    QVector3D imageOf(QVector3D at) const { return at - 2 * sideOf(at) * normal; }
    bool isAlong(const Plane &other, float cosine) const
    {
        return std::abs(QVector3D::dotProduct(normal, other.normal)) > cosine;
    }
};

/// What one plane makes of a rig.
struct Division
{
    Symmetry symmetry;
    Plane plane;
    /// For each pair that the plane bears out: much if their names say so, some if they are alike.
    int evidence = 0;
    float worstMiss = 0;

    static constexpr int ByNames = 1000;
    static constexpr int ByLikeness = 10;
    auto rank() const { return std::pair(evidence, -symmetry.loners.size()); }
};

/// Whether half of the shorter name is how both begin or end, as in "Flügel links".
bool areAlike(const QString &a, const QString &b)
{
    const auto head = std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin();
    const auto tail = std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first - a.rbegin();
    return 2 * (head + tail) + 1 >= std::min(a.size(), b.size());
}

QList<int> namedTwinsOf(const Rig &rig)
{
    const QList<int> &order = rig.order();
    QStringList names;
    for (const int node : order)
        names.append(rig.nodes()[node].name);
    const QList<int> places = twinsOf(names);
    QList<int> twins(order.size());
    for (qsizetype i = 0; i < order.size(); ++i)
        twins[order[i]] = order[places[i]];
    return twins;
}

/// Pairs a rig's nodes, by their names and by where one pose has them.
class TwinFinder
{
public:
    TwinFinder(const Pose &pose, QList<int> named)
        : m_pose(pose),
          m_rig(pose.rig()),
          m_figure(pose),
          m_named(std::move(named)),
          m_size(float(rigSizeOf(pose))),
          m_near(0.02F * m_size),
          m_sums(m_rig.nodeCount()),
          m_counts(m_rig.nodeCount())
    {
        for (const int node : std::views::reverse(m_rig.order())) {
            m_sums[node] += m_figure.at(node);
            ++m_counts[node];
            if (const int parent = m_rig.parentOf(node); parent >= 0) {
                m_sums[parent] += m_sums[node];
                m_counts[parent] += m_counts[node];
            } else {
                m_tops.append(node);
            }
        }
    }

    /// `known` are twins wherever they are.
    Division divide(const Plane &plane, const QMap<int, int> &known = {}) const
    {
        Division division{{m_pose, plane.normal, QList<int>(m_rig.nodeCount(), -1)}, plane};
        QList<int> &twins = division.symmetry.twins;
        for (auto pair = known.begin(); pair != known.end(); ++pair)
            pairUp(pair.key(), pair.value(), twins);
        pairFamilies(m_tops, m_tops, plane, twins);
        for (const int node : m_rig.order()) {
            pairUp(node, m_named[node], twins);
            pairUp(node, node, twins);
            pairFamilies(m_rig.nodes()[node].children, m_rig.nodes()[twins[node]].children, plane,
                         twins);
        }
        judge(division);
        return division;
    }

    Division best() const
    {
        QList<Division> divisions;
        for (const Plane &plane : planes())
            divisions.append(divide(plane));
        // Of equals the first wins, which is glTF's plane if that is among them.
        Division best = *std::ranges::max_element(divisions, {}, &Division::rank);
        const auto isRival = [&best](const Division &other) {
            return other.rank() == best.rank() && !other.plane.isAlong(best.plane, 0.98F);
        };
        // A rig that was measured is never quite even, and a plane that leans would bend its path.
        for (const Division &other : std::as_const(divisions)) {
            if (other.rank() == best.rank() && !isRival(other)
                && other.worstMiss < best.worstMiss / 10)
                best = other;
        }
        const Plane square{nearestAxis(best.plane.normal), best.plane.point};
        if (best.worstMiss > 1e-4F * m_size && square.isAlong(best.plane, 0.996F))
            best = divide(square);
        best.symmetry.planeIsGuessed =
            best.evidence < Division::ByLikeness || std::ranges::any_of(divisions, isRival);
        return best;
    }

private:
    static void pairUp(int one, int other, QList<int> &twins)
    {
        if (twins[one] < 0 && twins[other] < 0) {
            twins[one] = other;
            twins[other] = one;
        }
    }

    float missOf(int one, int other, const Plane &plane) const
    {
        return plane.imageOf(m_figure.at(one)).distanceToPoint(m_figure.at(other));
    }
    /// Of a node and all that hangs from it, which tells apart bones that start in one spot.
    QVector3D middleOf(int node) const { return m_sums[node] / float(m_counts[node]); }

    /// The axes', and those between twins by name and between siblings.
    QList<Plane> planes() const
    {
        constexpr qsizetype MostPlanes = 32;
        constexpr qsizetype MostSiblings = 24;
        const int top =
            *std::ranges::max_element(m_tops, {}, [this](int n) { return m_counts[n]; });
        QList<Plane> planes{{{1, 0, 0}, m_figure.at(top)},
                            {{0, 0, 1}, m_figure.at(top)},
                            {{0, 1, 0}, m_figure.at(top)}};
        const auto addBetween = [&](QVector3D a, QVector3D b) {
            const Plane plane{directionOf(a - b), (a + b) / 2};
            const auto isSame = [&](const Plane &other) {
                return QVector3D::crossProduct(other.normal, plane.normal).length() < 1e-4F
                    && std::abs(other.sideOf(plane.point)) <= 1e-4F * m_size;
            };
            if (planes.size() < MostPlanes && a.distanceToPoint(b) > m_near
                && std::ranges::none_of(planes, isSame))
                planes.append(plane);
        };
        for (const int node : m_rig.order()) {
            if (planes.size() < MostPlanes / 2)
                addBetween(m_figure.at(node), m_figure.at(m_named[node]));
        }
        const auto addAmong = [&](const QList<int> &siblings, QVector3D parent) {
            for (qsizetype i = 0; i < std::min(siblings.size(), MostSiblings); ++i) {
                for (qsizetype j = 0; j < i; ++j) {
                    const QVector3D a = middleOf(siblings[i]);
                    const QVector3D b = middleOf(siblings[j]);
                    if (std::abs(a.distanceToPoint(parent) - b.distanceToPoint(parent)) <= m_near)
                        addBetween(a, b);
                }
            }
        };
        addAmong(m_tops, {});
        for (const int node : m_rig.order())
            addAmong(m_rig.nodes()[node].children, m_figure.at(node));
        return planes;
    }

    /// The lower, the surer that they are twins. Nothing if they are not.
    std::optional<float> doubtOf(int one, int other, const Plane &plane) const
    {
        const float miss = missOf(one, other, plane);
        const bool isNamed = m_named[one] != one || m_named[other] != other;
        if (miss > m_near || (isNamed && one == other))
            return {};
        if (isNamed && m_named[one] == other)
            return -m_size - 1;
        // Against their names it takes a close fit, and on the plane a node is its own twin.
        const auto isAside = [&](QVector3D at) {
            return std::abs(plane.sideOf(at)) > 1e-4F * m_size;
        };
        if (one != other
            && ((isNamed && miss > m_near / 20)
                || !(isAside(m_figure.at(one)) || isAside(middleOf(one)))))
            return {};
        return miss + plane.imageOf(middleOf(one)).distanceToPoint(middleOf(other))
            + (m_counts[one] == m_counts[other] ? 0 : m_near);
    }

    void pairFamilies(const QList<int> &ours, QList<int> theirs, const Plane &plane,
                      QList<int> &twins) const
    {
        // A mirror leaves the way along the plane as it is, so only neighbours in that can match.
        constexpr qsizetype MostNeighbours = 256;
        const QVector3D along = directionOf(across({0.31F, 0.83F, 0.47F}, plane.normal));
        const auto wayOf = [&](int node) {
            return QVector3D::dotProduct(m_figure.at(node), along);
        };
        std::ranges::sort(theirs, {}, wayOf);
        std::vector<std::tuple<float, int, int>> pairs;
        for (const int one : ours) {
            const qsizetype place =
                std::ranges::lower_bound(theirs, wayOf(one), {}, wayOf) - theirs.begin();
            const qsizetype end =
                twins[one] < 0 ? std::min(theirs.size(), place + MostNeighbours / 2) : 0;
            for (qsizetype i = std::max<qsizetype>(0, place - MostNeighbours / 2); i < end; ++i) {
                if (const auto doubt = doubtOf(one, theirs[i], plane))
                    pairs.emplace_back(*doubt, one, theirs[i]);
            }
        }
        std::ranges::sort(pairs);
        for (const auto &[doubt, one, other] : pairs)
            pairUp(one, other, twins);
    }

    void judge(Division &division) const
    {
        Symmetry &symmetry = division.symmetry;
        QList<bool> carriesTwins(m_rig.nodeCount());
        for (auto each = m_rig.order().rbegin(); each != m_rig.order().rend(); ++each) {
            const int node = *each;
            const int twin = symmetry.twins[node];
            const float miss = missOf(node, twin, division.plane);
            if (const int parent = m_rig.parentOf(node); parent >= 0)
                carriesTwins[parent] |= carriesTwins[node] || twin != node;
            if (miss <= m_near)
                division.worstMiss = std::max(division.worstMiss, miss);
            if (twin == node && miss > m_near && !carriesTwins[node])
                symmetry.loners.prepend(node);
            if (node < twin && miss > m_near)
                symmetry.lopsided.prepend(node);
            if (node < twin && miss <= m_near
                && m_figure.at(node).distanceToPoint(m_figure.at(twin)) > m_near) {
                division.evidence += m_named[node] == twin ? Division::ByNames
                    : areAlike(m_rig.nodes()[node].name, m_rig.nodes()[twin].name)
                    ? Division::ByLikeness
                    : 1;
            }
        }
    }

    Pose m_pose;
    Rig m_rig;
    Figure m_figure;
    QList<int> m_named;
    float m_size;
    float m_near;
    QList<int> m_tops;
    QList<QVector3D> m_sums;
    QList<int> m_counts;
};

/// The pose that the skins were bound in, which is mostly even where a file's rest is not.
Pose boundPoseOf(const Rig &rig)
{
    Pose pose(rig);
    for (const Rig::Skin &skin : rig.skins().mid(0, 1)) {
        QMap<int, QMatrix4x4> bound;
        for (qsizetype i = 0; i < skin.joints.size(); ++i)
            bound.insert(skin.joints[i], skin.inverseBindMatrices[i].inverted());
        for (const int node : rig.order()) {
            if (!bound.contains(node))
                continue;
            const int parent = rig.parentOf(node);
            if (bound.contains(parent)) {
                pose.setPlacement(node,
                                  Placement::fromMatrix(bound[parent].inverted() * bound[node]));
                continue;
            }
            // The mesh's space is the rig's but for quarter turns, so the rest is the joint's own.
            const QQuaternion world = Figure(pose).turn(node);
            const QQuaternion mesh =
                world * Placement::fromMatrix(bound[node]).rotation.conjugated();
            const QVector3D y = nearestAxis(mesh * QVector3D(0, 1, 0));
            const QVector3D x = nearestAxis(across(mesh * QVector3D(1, 0, 0), y));
            const QQuaternion square = QQuaternion::fromAxes(x, y, QVector3D::crossProduct(x, y));
            Placement own = pose.placement(node);
            own.rotation *= world.conjugated() * square * mesh.conjugated() * world;
            pose.setPlacement(node, own);
        }
    }
    return pose;
}

/// A person's stance is even, whatever the rest pose is.
Symmetry symmetryOfPerson(const Rig &rig, const Humanoid &body, const QList<Pose> &motion)
{
    const Stance stance(rig, body, motion);
    const QVector3D left = stance.frame.conjugated() * QVector3D(1, 0, 0);
    const Figure rest{Pose(rig)};
    const auto hipsIn = [&body](const Figure &figure) {
        return std::pair(figure.at(body.legs[0].upper), figure.at(body.legs[1].upper));
    };
    // Where the clip stands up a rest pose that lies down, that may also face another way.
    const QVector3D way = stance.frame.conjugated() * stance.swings[body.hips]
        * directionOf(hipsIn(rest).first - hipsIn(rest).second);
    const QQuaternion facing =
        QVector3D::dotProduct(way, left) < 0.9F ? arcBetween(way, left) : QQuaternion();

    Pose pose(rig);
    QList<QQuaternion> turns;
    for (const QQuaternion &swing : stance.swings)
        turns.append(facing * stance.frame.conjugated() * swing);
    for (const int node : rig.order()) {
        const int parent = rig.parentOf(node);
        Placement own = pose.placement(node);
        own.rotation =
            (rest.seenBelow(parent, turns.value(parent).conjugated() * turns[node]) * own.rotation)
                .normalized();
        pose.setPlacement(node, own);
    }
    // A rest pose that does not stand may lie anywhere, so the plane goes through the origin.
    for (const int node : stance.restStands ? QList<int>() : rig.order()) {
        int below = body.hips;
        while (below >= 0 && below != node)
            below = rig.parentOf(below);
        if (below == node)
            moveInRig(pose, node, across(worldOf(pose, node).translation(), left));
    }

    Humanoid swapped = body;
    std::swap(swapped.arms[0], swapped.arms[1]);
    std::swap(swapped.legs[0], swapped.legs[1]);
    const auto [one, other] = hipsIn(Figure(pose));
    Symmetry symmetry = TwinFinder(pose, namedTwinsOf(rig))
                            .divide({left, (one + other) / 2}, swapped.counterpartsOf(body))
                            .symmetry;
    // Limbs of unequal length still turn alike, and a spine may lean.
    symmetry.lopsided.clear();
    const QMap<int, int> bones = body.counterpartsOf(body);
    symmetry.loners.removeIf([&bones](int node) { return bones.contains(node); });
    return symmetry;
}

} // namespace

Symmetry Symmetry::of(const Rig &rig, const QList<Pose> &motion)
{
    if (rig.nodeCount() == 0)
        return {};
    if (const Result<Humanoid> body = Humanoid::of(rig))
        return symmetryOfPerson(rig, *body, motion);
    const QList<int> named = namedTwinsOf(rig);
    const Division atRest = TwinFinder(Pose(rig), named).best();
    if (rig.skins().isEmpty()
        || (atRest.symmetry.lopsided.isEmpty() && !atRest.symmetry.planeIsGuessed
            && atRest.worstMiss <= 1e-4 * rigSizeOf(Pose(rig))))
        return atRest.symmetry;
    const Division bound = TwinFinder(boundPoseOf(rig), named).best();
    const bool isBetter = bound.rank() > atRest.rank()
        || (bound.rank() == atRest.rank() && bound.worstMiss < atRest.worstMiss / 2);
    return (isBetter ? bound : atRest).symmetry;
}

int Symmetry::twinFor(const PoseBinding::Drive &drive) const
{
    const int twin = twins[drive.node];
    const bool lacksPlace = drive.meaning.role == ChannelMeaning::Role::Weights
        && reference.weights(twin).size() != reference.weights(drive.node).size();
    return lacksPlace ? drive.node : twin;
}

} // namespace ClipKit::Internal
