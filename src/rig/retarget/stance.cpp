#include "rig/retarget/stance.h"

#include "rig/turns.h"

#include <QtCore/QtMath>

#include <algorithm>
#include <numeric>

namespace ClipKit::Internal {
namespace {

constexpr QVector3D Up(0, 1, 0);
constexpr QVector3D Forward(0, 0, 1);
constexpr QVector3D Left(1, 0, 0);

float cosineBetween(QVector3D a, QVector3D b)
{
    return QVector3D::dotProduct(directionOf(a), directionOf(b));
}

/// Swings a rig's bones into the stance, from the hips outwards.
class StanceFinder
{
public:
    StanceFinder(Stance &stance, const Rig &rig, const Humanoid &body, const QList<Pose> &motion)
        : m_stance(stance), m_rig(rig), m_body(body), m_rest(Pose(rig))
    {
        for (const Pose &pose : motion)
            m_motion.emplace_back(pose);
        if (m_motion.empty())
            m_motion.push_back(m_rest);
    }

    void run()
    {
        m_stance.legLength = (lengthOf(m_body.legs[0]) + lengthOf(m_body.legs[1])) / 2;
        findFrame();
        m_stance.swings.fill(m_stance.frame);
        if (!m_stance.restStands)
            straightenTrunk();
        for (size_t side = 0; side < 2; ++side) {
            const QVector3D out = side == 0 ? Left : -Left;
            straightenLimb(m_body.arms[side], out, Forward);
            flattenHand(m_body.arms[side], out);
            straightenLimb(m_body.legs[side], -Up, -Forward);
            plantFoot(m_body.legs[side]);
        }
        findSoles();
    }

private:
    using Limb = Humanoid::Limb;

    double lengthOf(const Limb &limb) const
    {
        return double(vector(limb.upper, limb.lower).length())
            + vector(limb.lower, limb.tip).length();
    }
    QVector3D vector(int from, int to) const { return m_rest.at(to) - m_rest.at(from); }
    QVector3D crotchIn(const Figure &figure) const
    {
        return (figure.at(m_body.legs[0].upper) + figure.at(m_body.legs[1].upper)) / 2;
    }
    QVector3D feetIn(const Figure &figure) const
    {
        return (figure.at(m_body.legs[0].tip) + figure.at(m_body.legs[1].tip)) / 2;
    }
    /// Positive if the head and the feet are on opposite sides of the hips.
    float uprightness(const Figure &figure) const
    {
        return cosineBetween(figure.at(m_body.head) - crotchIn(figure),
                             crotchIn(figure) - feetIn(figure));
    }

    void findFrame()
    {
        QVector3D up = nearestAxis(m_rest.at(m_body.head) - feetIn(m_rest));
        QVector3D left = vector(m_body.legs[1].upper, m_body.legs[0].upper);
        const bool isUpright = uprightness(m_rest) > 0.5F;
        m_stance.restStands = isUpright && isSymmetric(directionOf(across(left, up)));
        if (!m_stance.restStands)
            left = nearestAxis(across(left, up));

        // Some files lay their rest pose along one axis, and stand it up in every frame.
        QVector3D usual;
        for (const Figure &figure : m_motion)
            usual += directionOf(figure.at(m_body.head) - feetIn(figure));
        usual = nearestAxis(usual);
        const auto standsOnFloor = [&](const Figure &figure) {
            return std::abs(QVector3D::dotProduct(feetIn(figure), usual))
                < 0.25 * m_stance.legLength
                && cosineBetween(figure.at(m_body.head) - feetIn(figure), usual) > 0.8F;
        };
        if (!isUpright
            || (usual != up
                && 2 * size_t(std::ranges::count_if(m_motion, standsOnFloor)) > m_motion.size())) {
            m_restIsAskew = true;
            up = usual;
            left = usual.x() == 0 ? Left : Forward;
        }
        m_stance.frame = frameOf(up, left);
    }

    /// Takes `up` to y, and `left` towards x.
    static QQuaternion frameOf(QVector3D up, QVector3D left)
    {
        const QQuaternion upright = arcBetween(up, Up, Left);
        return twistBetween(upright * left, Left, Up) * upright;
    }

    bool isSymmetric(QVector3D left) const
    {
        const auto isMirrored = [&](int one, int other) {
            return across(vector(one, other), left).length() < 0.05 * m_stance.legLength;
        };
        return std::ranges::all_of(std::array{m_body.arms, m_body.legs}, [&](const auto &pair) {
            return isMirrored(pair[0].lower, pair[1].lower) && isMirrored(pair[0].tip, pair[1].tip);
        });
    }

    /// A direction in the rest pose, as the node now has it.
    QVector3D swung(int node, QVector3D direction) const
    {
        return m_stance.swings[node] * direction;
    }

    /// With all that hangs from it.
    void turn(int top, const QQuaternion &by)
    {
        for (QList<int> waiting{top}; !waiting.isEmpty();) {
            const int node = waiting.takeLast();
            m_stance.swings[node] = (by * m_stance.swings[node]).normalized();
            waiting += m_rig.nodes()[node].children;
        }
    }
    bool isLong(QVector3D direction) const
    {
        return direction.length() > 1e-3 * m_stance.legLength;
    }
    void aim(int node, QVector3D direction, QVector3D to)
    {
        if (isLong(direction))
            turn(node, arcBetween(swung(node, direction), to, Forward));
    }
    void twist(int node, QVector3D direction, QVector3D to, QVector3D axis)
    {
        turn(node, twistBetween(swung(node, direction), to, axis));
    }

    /// From a node to the middle of the first things below it that are not in the same spot.
    QVector3D onwards(int top) const
    {
        QVector3D sum;
        int count = 0;
        for (QList<int> waiting{top}; !waiting.isEmpty();) {
            const int node = waiting.takeLast();
            if (isLong(vector(top, node))) {
                sum += vector(top, node);
                ++count;
                continue;
            }
            waiting += m_rig.nodes()[node].children;
            for (const QVector3D end : m_rig.nodes()[node].endSites) {
                sum += m_rest.world[size_t(node)].map(end) - m_rest.at(top);
                ++count;
            }
        }
        return sum / float(std::max(count, 1));
    }

    /// How a node has turned from the rest pose to a figure.
    QQuaternion sinceRest(const Figure &figure, int node) const
    {
        return figure.turn(node) * m_rest.turn(node).conjugated();
    }

    void straightenTrunk()
    {
        const QList<int> trunk =
            QList{m_body.hips} + m_body.spine + m_body.neck + QList{m_body.head};
        // Each bone starts from the pose in which the figure is most upright.
        if (m_restIsAskew) {
            const Figure &best = *std::ranges::max_element(
                m_motion, {}, [this](const Figure &f) { return uprightness(f); });
            for (int node = 0; node < m_rig.nodeCount(); ++node)
                m_stance.swings[node] = m_stance.frame * sinceRest(best, node);
        }
        const QVector3D left = vector(m_body.legs[1].upper, m_body.legs[0].upper);
        aim(m_body.hips, left, Left);
        for (qsizetype i = 0; i < trunk.size(); ++i) {
            if (i == 0) {
                const auto above = std::ranges::find_if(trunk, [&](int node) {
                    return (m_rest.at(node) - crotchIn(m_rest)).length()
                        > 0.08 * m_stance.legLength;
                });
                twist(m_body.hips,
                      m_rest.at(above == trunk.end() ? m_body.head : *above) - crotchIn(m_rest), Up,
                      Left);
            } else if (i + 1 < trunk.size()) {
                aim(trunk[i], vector(trunk[i], trunk[i + 1]), Up);
            } else if (cosineBetween(swung(m_body.head, onwards(m_body.head)), Up) > 0.7F) {
                aim(m_body.head, onwards(m_body.head), Up);
            }
        }
        if (!m_body.spine.isEmpty() && !m_body.arms[0].girdle.isEmpty()
            && !m_body.arms[1].girdle.isEmpty()) {
            const QVector3D collar =
                vector(m_body.arms[1].girdle.first(), m_body.arms[0].girdle.first());
            if (isLong(collar))
                twist(m_body.spine.last(), collar, Left, Up);
        }
    }

    void straightenLimb(const Limb &limb, QVector3D along, QVector3D bendsTo)
    {
        aim(limb.upper, vector(limb.upper, limb.lower), along);
        // A bent elbow or knee tells how the upper bone is twisted.
        QVector3D bend;
        for (const Figure &figure : m_restIsAskew ? std::span(m_motion) : std::span(&m_rest, 1)) {
            const QVector3D own =
                across(directionOf(figure.at(limb.tip) - figure.at(limb.lower)),
                       directionOf(figure.at(limb.lower) - figure.at(limb.upper)));
            if (own.length() > bend.length())
                bend = sinceRest(figure, limb.upper).conjugated() * own;
        }
        if (bend.length() > std::sin(qDegreesToRadians(20.0F)))
            twist(limb.upper, bend, bendsTo, along);
        aim(limb.lower, vector(limb.lower, limb.tip), along);
    }

    void flattenHand(const Limb &arm, QVector3D out)
    {
        QList<QVector3D> knuckles;
        for (const QList<int> &finger : arm.digits.sliced(1)) {
            if (!finger.isEmpty())
                knuckles.append(vector(arm.tip, finger.first()));
        }
        const QList<int> &thumb = arm.digits.first();
        QVector3D ahead = std::accumulate(knuckles.cbegin(), knuckles.cend(), QVector3D());
        for (const int child : m_rig.nodes()[arm.tip].children) {
            if (!isLong(ahead) && !thumb.contains(child))
                ahead = vector(arm.tip, child) + onwards(child);
        }
        aim(arm.tip, isLong(ahead) || !thumb.isEmpty() ? ahead : onwards(arm.tip), out);

        if (knuckles.size() > 2 && isLong(knuckles.first() - knuckles.last())) {
            twist(arm.tip, knuckles.first() - knuckles.last(), Forward, out);
        } else if (!thumb.isEmpty()) {
            // A thumb may droop by some 45°, so it only tells of a hand that is turned right round.
            const QVector3D toThumb = vector(arm.tip, thumb.last()) + onwards(thumb.last());
            if (isLong(across(swung(arm.tip, toThumb), out))
                && cosineBetween(across(swung(arm.tip, toThumb), out), Forward - 0.4F * Up) < 0.6F)
                twist(arm.tip, toThumb, Forward - 0.4F * Up, out);
        }
        for (const QList<int> &finger : arm.digits) {
            for (const int bone : finger)
                aim(bone, onwards(bone),
                    &finger == &thumb ? out + 0.8F * Forward - 0.4F * Up : out);
        }
    }

    /// Flat on the floor, with the toes straight ahead.
    void plantFoot(const Limb &leg)
    {
        const int toe = leg.digits.first().value(0, leg.tip);
        const auto setSwing = [this](int node, const QQuaternion &swing) {
            turn(node, swing * m_stance.swings[node].conjugated());
        };
        if (m_stance.restStands) {
            // It rolls with a leg that was spread, but keeps the slope that it stands with.
            setSwing(leg.tip,
                     twistBetween(m_stance.frame * vector(leg.upper, leg.tip), -Up, Forward)
                         * m_stance.frame);
        } else {
            const Figure &planted =
                *std::ranges::min_element(m_motion, {}, [&](const Figure &figure) {
                    return (m_stance.frame * (figure.at(leg.tip) + figure.at(toe))).y();
                });
            for (const int node : {leg.tip, toe})
                setSwing(node, m_stance.frame * sinceRest(planted, node));
        }
        if (isLong(across(swung(leg.tip, onwards(leg.tip)), Up)))
            twist(leg.tip, onwards(leg.tip), Forward, Up);
    }

    void findSoles()
    {
        const auto heightIn = [this](const Figure &figure, int node) {
            return (m_stance.frame * figure.at(node)).y();
        };
        const double ankles = (m_stance.frame * feetIn(m_rest)).y() / m_stance.legLength;
        const bool restIsOnFloor =
            m_stance.restStands && !m_restIsAskew && ankles > -0.05 && ankles < 0.3;
        m_stance.floorIsGuessed = !restIsOnFloor;
        for (size_t part = 0; part < 2; ++part) {
            QList<float> heights;
            QList<int> nodes;
            for (const Limb &leg : m_body.legs) {
                const int node =
                    nodes.emplace_back(part == 0 ? leg.tip : leg.digits.first().value(0, leg.tip));
                for (const Figure &figure :
                     restIsOnFloor ? std::span(&m_rest, 1) : std::span(m_motion))
                    heights.append(heightIn(figure, node));
            }
            // Not the very lowest, which may be a slip or a first frame that is no part of the
            // motion.
            std::ranges::sort(heights);
            for (const int node : std::as_const(nodes))
                m_stance.soles.append({node, heights[heights.size() / 10]});
        }
    }

    Stance &m_stance;
    const Rig &m_rig;
    const Humanoid &m_body;
    Figure m_rest;
    std::vector<Figure> m_motion;
    /// The rest pose says nothing of which way is up.
    bool m_restIsAskew = false;
};

} // namespace

Figure::Figure(const Pose &pose) : world(size_t(pose.rig().nodeCount()))
{
    computeWorld(pose, world);
}

QQuaternion Figure::seenBelow(int parent, const QQuaternion &turn) const
{
    if (parent < 0)
        return turn;
    const QMatrix4x4 matrix = world[size_t(parent)].toMatrix();
    const QVector3D axis = directionOf(matrix.inverted().mapVector(turn.vector()));
    return {turn.scalar(),
            axis * turn.vector().length() * (matrix.determinant() < 0 ? -1.0F : 1.0F)};
}

void moveInRig(Pose &pose, int node, QVector3D position)
{
    Placement own = pose.placement(node);
    own.translation = worldOf(pose, pose.rig().parentOf(node)).toMatrix().inverted().map(position);
    pose.setPlacement(node, own);
}

QVector3D nearestAxis(QVector3D vector)
{
    int axis = 0;
    for (int other = 1; other < 3; ++other)
        axis = std::abs(vector[other]) > std::abs(vector[axis]) ? other : axis;
    QVector3D unit;
    unit[axis] = vector[axis] < 0 ? -1 : 1;
    return unit;
}

Stance::Stance(const Rig &rig) : swings(rig.nodeCount()) { }

Stance::Stance(const Rig &rig, const Humanoid &body, const QList<Pose> &motion) : Stance(rig)
{
    StanceFinder(*this, rig, body, motion).run();
}

float Stance::clearanceOf(const Figure &figure) const
{
    float lowest = std::numeric_limits<float>::max();
    for (const auto &[node, height] : soles)
        lowest = std::min(lowest, (frame * figure.at(node)).y() - height);
    return lowest;
}

} // namespace ClipKit::Internal
