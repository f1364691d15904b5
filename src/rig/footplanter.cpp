#include "rig/footplanter.h"

#include "rig/limbpose.h"

namespace ClipKit::Internal {
namespace {

// Lengths are in legs, and speeds in legs a second.
constexpr float ContactHeight = 0.04F;
constexpr float ContactSpeed = 0.4F;
constexpr float FurthestHold = 0.35F;
constexpr float DeepestGround = 1;
constexpr float LookAheadSeconds = 0.08F;
constexpr float GentleRate = 14;

QVector3D overGround(QVector3D vector)
{
    return {vector.x(), 0, vector.z()};
}

/// The gentler of two slopes, and none if they disagree. So the edge of a step is no slope.
float gentler(float one, float other)
{
    const float slope = one * other <= 0 ? 0 : std::abs(one) < std::abs(other) ? one : other;
    return std::clamp(slope, -1.0F, 1.0F);
}

} // namespace

/// A critically damped spring's step, in closed form.
struct FootPlanter::Easing
{
    Easing(float rate, float seconds)
        : rate(rate), seconds(seconds), decay(std::exp(-rate * seconds))
    {
    }

    template<typename Eased, typename Value>
    void operator()(Eased &eased, Value goal) const
    {
        const Value gap = eased.value - goal;
        const Value push = (eased.speed + gap * rate) * seconds;
        eased.value = goal + (gap + push) * decay;
        eased.speed = (eased.speed - push * rate) * decay;
    }

    float rate;
    float seconds;
    float decay;
};

/// The work of one frame.
class FootPlanter::Frame
{
public:
    Frame(FootPlanter &planter, Pose &pose, const Affine &scene, float seconds,
          const Settings &settings)
        : m_planter(planter),
          m_pose(pose),
          m_settings(settings),
          m_seconds(seconds),
          m_origin(scene.translation()),
          m_up(mapVector(scene, planter.m_up)),
          m_unit(lengthOf(m_up)),
          m_leg(m_unit * planter.m_legLength),
          m_quickly(40, seconds),
          m_gently(GentleRate, seconds),
          m_abovePelvis(times(scene, worldOf(pose, pose.rig().parentOf(planter.m_pelvis)))),
          m_pelvis(times(m_abovePelvis, localOf(pose, planter.m_pelvis)))
    {
        m_up /= m_unit;
    }

    bool run()
    {
        if (!(m_up.y() > 0.5F && m_leg > 0)) { // one who lies has no ground under the feet
            m_planter.m_place.reset();
            return false;
        }
        followPelvis();
        auto &[left, right] = m_planter.m_feet;
        std::array legs{legOf(left), legOf(right)};
        const float rise = riseOfPelvis(legs) * float(m_settings.weight);
        if (!std::isfinite(rise + lengthOf(legs[0].goal + legs[1].goal))) {
            m_planter.m_place.reset();
            return false;
        }
        const QVector3D shift = Inverse(m_abovePelvis).vector({0, rise, 0});
        for (int axis = 0; axis < 3; ++axis)
            m_pose.numbers()[m_pose.translationIndex(m_planter.m_pelvis) + size_t(axis)] +=
                shift[axis];
        for (const Leg &leg : legs) {
            const Inverse inside(leg.space);
            const QVector3D goal = leg.ankle + (leg.goal - leg.ankle) * float(m_settings.weight);
            const QQuaternion carried =
                leg.bones.reach(m_pose, inside.point(goal - QVector3D(0, rise, 0)));
            leg.bones.turnTip(m_pose, carried, inside.turn(shareOf(leg.turn, m_settings.weight)));
        }
        return m_isRestless;
    }

private:
    struct Leg
    {
        LimbPose bones;
        /// Of the thigh's parent.
        Affine space;
        QVector3D ankle = {};
        QVector3D goal = {};
        QQuaternion turn = {};
        /// How far its ground is above the model's floor.
        float lift = 0;
    };

    float heightOf(QVector3D point) const { return dot(point - m_origin, m_up); }
    QVector3D floorUnder(QVector3D point) const
    {
        return point - QVector3D(0, heightOf(point) / m_up.y(), 0);
    }
    void expect(float gap) { m_isRestless = m_isRestless || std::abs(gap) > 1e-4F * m_leg; }

    void followPelvis()
    {
        const QVector3D place = m_pelvis.translation();
        const float way = lengthOf(place - m_planter.m_place.value_or(place));
        m_isFresh = !m_planter.m_place || way > m_leg * (1 + 8 * m_seconds) || m_seconds > 0.5F;
        if (m_isFresh || m_seconds > 0) {
            m_way = m_isFresh ? QVector3D() : overGround(place - *m_planter.m_place);
            m_planter.m_pace = m_isFresh ? 0 : lengthOf(m_way) / m_seconds;
            m_planter.m_place = place;
        }
    }

    Leg legOf(Foot &foot)
    {
        const int parent = m_pose.rig().parentOf(foot.limb->upper);
        Leg leg{LimbPose(m_pose, *foot.limb),
                parent == m_planter.m_pelvis
                    ? m_pelvis
                    : m_pelvis * spaceBelow(m_pose, m_planter.m_pelvis, parent)};
        const Affine tip = times(leg.space, leg.bones.tip());
        const std::array points{tip.translation(), mapPoint(tip, foot.ball)};
        const QVector3D side = directionOf(overGround(mapVector(tip, foot.side)));
        if (m_isFresh)
            foot = {foot.limb, foot.toe, foot.ball, foot.side, foot.heights, points};
        for (size_t i = 0; m_seconds > 0 && i < 2; ++i)
            foot.speeds[i] =
                overGround(points[i] - std::exchange(foot.points[i], points[i])) / m_seconds;

        const QVector3D floor = floorUnder(points[0]);
        const Contact contact = m_settings.locks && !m_isFresh ? contactOf(foot, points) : None;
        // The last frame's hold still counts, so that heel and ball take over from each other
        // exactly.
        const Contact held = contact == None ? None : foot.contact;
        const auto ease = [&](auto &eased, auto value) {
            if (m_seconds > 0)
                eased.speed = (value - eased.value) / m_seconds;
            eased.value = value;
        };
        if (held == None)
            m_gently(foot.yaw, 0.0F);
        else
            ease(foot.yaw,
                 cross(side, foot.anchoredSide).y()
                     / std::max(1 + dot(side, foot.anchoredSide), 1.0F));
        const QQuaternion yaw = QQuaternion(1, 0, foot.yaw.value, 0)
            * (1 / std::sqrt(1 + foot.yaw.value * foot.yaw.value));
        const auto armOf = [&](Contact which) { return turned(leg.turn, points[which] - floor); };
        const auto tilted = [&] {
            return m_settings.ground
                ? quickArc(m_up, directionOf(QVector3D(0, 1, 0) - foot.slope.value)) * yaw
                : yaw;
        };

        if (held == None)
            m_gently(foot.offset, QVector3D());
        else
            leg.turn = tilted();
        const auto holdingOffset = [&] { return overGround(foot.anchor - floor - armOf(held)); };
        const bool hasGround =
            feelGround(foot, floor + (held == None ? foot.offset.value : holdingOffset()),
                       turned(yaw, side), contact);
        leg.turn = tilted();
        if (held != None)
            ease(foot.offset, holdingOffset());

        const float drag = lengthOf(foot.offset.value) / (FurthestHold * m_leg);
        const float strain = std::max(drag, std::abs(foot.yaw.value) / 0.4F);
        foot.isCatchingUp = strain > (foot.isCatchingUp ? 0.1F : 1);
        if (drag > 1.5F) // a seek
            foot.offset = {};
        foot.contact = hasGround && !foot.isCatchingUp ? contact : None;
        if (foot.contact != None && foot.contact != held) {
            foot.anchor = floor + foot.offset.value + armOf(foot.contact);
            foot.anchoredSide = turned(yaw, side);
        }
        if (foot.contact == None)
            expect(strain * m_leg + (m_settings.locks && m_isFresh ? m_leg : 0));

        leg.lift = foot.level.value - floor.y();
        leg.ankle = points[0];
        leg.goal = floor + foot.offset.value + QVector3D(0, leg.lift, 0) + armOf(Heel);
        return leg;
    }

    /// A point touches down where the clip has it low and slow, and it takes more to lift it again.
    Contact contactOf(const Foot &foot, const std::array<QVector3D, 2> &points) const
    {
        const float slow = std::max(ContactSpeed * m_leg, 0.6F * m_planter.m_pace);
        for (const Contact point : {Ball, Heel}) {
            const float slack = foot.contact == None ? 1 : 1.5F;
            const float height = heightOf(points[point]) - foot.heights[point] * m_unit;
            // The ball takes over from the heel once it is down, or the heel is up.
            const bool waits = point == Ball && foot.contact != Ball && height > 0.025F * m_leg
                && height > heightOf(points[Heel]) - foot.heights[Heel] * m_unit + 0.01F * m_leg;
            if (!waits && height < slack * ContactHeight * m_leg
                && lengthOf(foot.speeds[point]) < slack * slow)
                return point;
        }
        return None;
    }

    /// Finds the plane that the sole can lie on. False if there is none within reach.
    bool feelGround(Foot &foot, QVector3D spot, QVector3D side, Contact contact)
    {
        if (!m_settings.ground) {
            foot.level = {spot.y()};
            return true;
        }
        const QVector3D ahead = cross(side, {0, 1, 0});
        const float pitch = 0.14F * m_leg;
        const QVector3D middle = spot + ahead * (0.07F * m_leg);
        const std::array ways{QVector3D(), ahead * pitch, -ahead * pitch, side * pitch / 3,
                              -side * pitch / 3};
        std::array<float, 5> heights{};
        std::ranges::transform(ways, heights.begin(), [&](QVector3D way) {
            return float(m_settings.ground(middle + way));
        });
        QVector3D slope =
            ahead * gentler((heights[1] - heights[0]) / pitch, (heights[0] - heights[2]) / pitch)
            + side
                * gentler((heights[3] - heights[0]) * 3 / pitch,
                          (heights[0] - heights[4]) * 3 / pitch);
        if (!std::isfinite(slope.x()))
            slope = {};
        const float deepest = spot.y() - DeepestGround * m_leg;
        float level = deepest;
        // A NaN loses each of these comparisons.
        for (size_t i = 0; i < 3; ++i)
            level = std::max(level, heights[i] - dot(slope, middle + ways[i] - spot));
        if (contact == None && level > deepest) { // so that it clears the next step
            const QVector3D next = middle + ways[1] + foot.speeds[Heel] * LookAheadSeconds;
            const float height = float(m_settings.ground(next)) - dot(slope, next - spot);
            level = height > level && height < level + 0.5F * m_leg ? height : level;
        }
        const bool hasGround = level > deepest;
        if (!hasGround) {
            level = spot.y();
            slope = {};
        }
        if (m_isFresh) {
            foot.slope = {slope};
            foot.level = {level};
        } else {
            foot.level.value += dot(foot.slope.value, spot - foot.spot); // a slope needs no easing
            m_quickly(foot.slope, slope);
            m_quickly(foot.level, level);
        }
        foot.spot = spot;
        expect(foot.level.value - level);
        expect(lengthOf(foot.slope.value - slope) * m_leg);
        return hasGround;
    }

    /// It goes with the lower foot, and further down if a leg could not reach otherwise.
    float riseOfPelvis(const std::array<Leg, 2> &legs)
    {
        float rise = std::min(legs[0].lift, legs[1].lift);
        const float floor = floorUnder(m_pelvis.translation()).y();
        if (m_isFresh || !m_settings.ground)
            m_planter.m_floor = {floor + rise};
        const auto &[left, right] = m_planter.m_feet;
        m_planter.m_floor.value += dot(left.slope.value + right.slope.value, m_way) / 2;
        // The faster it goes, the less it may lag.
        Easing(GentleRate + 3 * m_planter.m_pace / m_leg, m_seconds)(m_planter.m_floor,
                                                                     floor + rise);
        expect(m_planter.m_floor.value - floor - rise);
        rise = m_planter.m_floor.value - floor;
        for (const Leg &leg : legs) {
            const QVector3D hip = mapPoint(leg.space, leg.bones.root());
            // A knee snaps as it straightens, so it does that no more than the clip has it.
            const float reach = std::max(0.99F * scaleOf(leg.space) * leg.bones.length(),
                                         lengthOf(leg.ankle - hip));
            const float aside = std::min(lengthOf(overGround(leg.goal - hip)), 0.8F * reach);

            rise =
                std::min(rise, leg.goal.y() + std::sqrt(reach * reach - aside * aside) - hip.y());
        }
        return rise;
    }

    FootPlanter &m_planter;
    Pose &m_pose;
    const Settings &m_settings;
    float m_seconds;
    QVector3D m_origin;
    QVector3D m_up;
    /// The rig's unit and the length of a leg, in the scene.
    float m_unit;
    float m_leg;
    Easing m_quickly;
    Easing m_gently;
    Affine m_abovePelvis;
    Affine m_pelvis;
    /// Of the pelvis over the ground, in this frame.
    QVector3D m_way;
    /// There is no last frame to go on from.
    bool m_isFresh = false;
    bool m_isRestless = false;
};

void FootPlanter::setRig(const Rig &rig, int pelvis)
{
    const Anatomy &anatomy = Anatomy::of(rig);
    const auto at = [&](int node) { return anatomy.rest[size_t(node)].translation(); };
    *this = {};
    m_pelvis = pelvis;
    m_up = anatomy.up;
    for (Foot &foot : m_feet) {
        const QString side = &foot == m_feet.data() ? "left" : "right";
        const int ankle = anatomy.bones[side + "Foot"];
        foot.limb = &anatomy.limbs[size_t(ankle)];
        foot.toe = anatomy.bones.value(side + "Toes", ankle);
        m_legLength = lengthOf(at(foot.limb->upper) - at(foot.limb->lower))
            + lengthOf(at(foot.limb->lower) - at(ankle));
        // A capture's rest pose hangs from the origin, and then the floor is just under its toes.
        const float height = dot(at(ankle), m_up);
        const bool stands = height > -0.05F * m_legLength && height < 0.3F * m_legLength;
        const float floor = stands
            ? 0
            : std::min(dot(at(foot.toe), m_up) - 0.02F * m_legLength, height - 0.08F * m_legLength);
        const QVector3D ball = foot.toe != ankle
            ? at(foot.toe)
            : at(ankle) + anatomy.forward * (0.15F * m_legLength) - m_up * (height - floor);
        foot.ball = Inverse(anatomy.rest[size_t(ankle)]).point(ball);
        foot.side = anatomy.ownDirection(ankle, cross(m_up, anatomy.forward));
        foot.heights = {height - floor, dot(ball, m_up) - floor};
    }
}

bool FootPlanter::plant(Pose &pose, const Affine &scene, double seconds, const Settings &settings)
{
    return Frame(*this, pose, scene, float(seconds), settings).run();
}

} // namespace ClipKit::Internal
