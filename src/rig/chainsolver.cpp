#include "rig/chainsolver.h"

#include "rig/spaces.h"

#include <numbers>

namespace ClipKit::Internal {
namespace {

// Misses are in lengths of the chain.
constexpr double ExactEnough = 2e-6;
constexpr double Met = 2e-4;
constexpr double MissPerRadian = 0.3;
constexpr int MostTries = 240;

/// A move and a turn.
using Screw = std::array<double, 6>;

double dotOf(const Screw &a, const Screw &b)
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3] + a[4] * b[4] + a[5] * b[5];
}

/// The x of (C Cᵀ + damping) x = wanted. That matrix is positive definite, so it needs no pivots.
Screw solvedFor(const std::vector<Screw> &columns, double damping, Screw wanted)
{
    std::array<Screw, 6> rows{};
    for (size_t i = 0; i < 6; ++i) {
        rows[i][i] = damping;
        for (const Screw &column : columns) {
            for (size_t j = 0; j < 6; ++j)
                rows[i][j] += column[i] * column[j];
        }
    }
    for (size_t i = 0; i < 6; ++i) {
        for (size_t other = 0; other < 6; ++other) {
            const double factor = other == i ? 0 : rows[other][i] / rows[i][i];
            for (size_t j = i; j < 6; ++j)
                rows[other][j] -= factor * rows[i][j];
            wanted[other] -= factor * wanted[i];
        }
    }
    for (size_t i = 0; i < 6; ++i)
        wanted[i] /= rows[i][i];
    return wanted;
}

QQuaternion turnAbout(QVector3D axis, double angle)
{
    return {float(std::cos(angle / 2)), axis * float(std::sin(angle / 2))};
}

QQuaternion zeroOf(const Pose &pose, const ChainSolver::Axis &axis)
{
    return axis.isHinge ? pose.rig().nodes()[axis.node].rest.rotation : rotationIn(pose, axis.node);
}

double animatedAngleOf(const Pose &pose, const ChainSolver::Axis &axis)
{
    const QQuaternion turn = zeroOf(pose, axis).conjugated() * rotationIn(pose, axis.node);
    const double angle = 2 * std::atan2(dot(turn.vector(), axis.direction), turn.scalar());
    const double middle = std::clamp(0.0, axis.minimum, axis.maximum);
    return std::clamp(middle + std::remainder(angle - middle, 2 * std::numbers::pi), axis.minimum,
                      axis.maximum);
}

} // namespace

/// One frame's chain and goal, in the space of the root's parent.
class ChainSolver::Problem
{
public:
    Problem(const Pose &pose, const std::vector<Axis> &axes, int tip, const Goal &wanted)
        : m_axes(axes), m_frames(axes.size()), m_columns(axes.size())
    {
        const Rig &rig = pose.rig();
        int above = rig.parentOf(axes[0].node);
        goal.position = Inverse(worldOf(pose, above)).point(wanted.position);
        if (wanted.rotation)
            goal.rotation =
                worldRotationOf(pose, above).conjugated() * wanted.rotation->normalized();
        QVector3D scale(1, 1, 1);
        const auto linkTo = [&](int node, const Affine &own, const QQuaternion &turn) {
            return Link{affineOf({}, {}, scale) * spaceBelow(pose, above, node) * own,
                        worldRotationOf(pose, above).conjugated() * worldRotationOf(pose, node)
                            * turn};
        };
        for (const Axis &axis : axes) {
            const Placement own = pose.placement(axis.node);
            const QQuaternion zero = zeroOf(pose, axis);
            m_links.push_back(axis.node == above ? Link()
                                                 : linkTo(rig.parentOf(axis.node),
                                                          affineOf(own.translation, zero), zero));
            above = axis.node;
            scale = own.scale;
        }
        m_links.push_back(linkTo(tip, {}, {}));
        Affine frame = m_links[0].space;
        for (size_t i = 1; i < m_links.size(); ++i) {
            length += lengthOf(mapVector(frame, m_links[i].space.translation()));
            frame = frame * m_links[i].space;
        }
    }

    /// Improves the angles until they are as good as any near them, and returns the miss.
    double descend(Angles &angles, double missPerRadian)
    {
        constexpr int MostSteps = 60;
        m_missPerRadian = goal.rotation ? missPerRadian : 0;
        Screw miss = missOf(angles);
        double cost = dotOf(miss, miss);
        double caution = 0.5;
        Angles tried;
        std::vector<Screw> columns = m_columns;
        for (int step = 0; step < MostSteps && cost > ExactEnough * ExactEnough && caution < 1e3;
             ++step) {
            stepFrom(angles, columns, miss, caution * std::sqrt(cost) + 1e-9, tried);
            const Screw next = missOf(tried);
            if (const double nextCost = dotOf(next, next); nextCost < cost) {
                angles.swap(tried);
                columns = m_columns;
                miss = next;
                cost = nextCost;
                caution /= 2;
            } else {
                caution *= 6;
            }
        }
        return std::sqrt(cost);
    }

    double missAt(const Angles &angles)
    {
        m_missPerRadian = goal.rotation ? MissPerRadian : 0;
        const Screw miss = missOf(angles);
        return std::sqrt(dotOf(miss, miss));
    }

    Goal goal;
    double length = 0;

private:
    /// What lies between one axis and the next.
    struct Link
    {
        Affine space = {};
        QQuaternion turn = {};
    };

    /// An axis that would pass its limit stops there, and the others make up for it.
    void stepFrom(const Angles &angles, std::vector<Screw> columns, Screw miss, double damping,
                  Angles &to) const
    {
        to = angles;
        for (bool hasStopped = true; std::exchange(hasStopped, false);) {
            const Screw pull = solvedFor(columns, damping, miss);
            for (size_t i = 0; i < to.size() && !hasStopped; ++i) {
                if (columns[i] == Screw())
                    continue;
                const double free = angles[i] + dotOf(columns[i], pull);
                to[i] = std::clamp(free, m_axes[i].minimum, m_axes[i].maximum);
                hasStopped = to[i] != free;
                for (size_t row = 0; hasStopped && row < 6; ++row)
                    miss[row] -= std::exchange(columns[i][row], 0) * (to[i] - angles[i]);
            }
        }
    }

    /// Also works out what each axis does to the tip.
    Screw missOf(const Angles &angles)
    {
        const auto screwOf = [this](QVector3D move, QVector3D turn) {
            return Screw{move.x() / length,          move.y() / length,
                         move.z() / length,          turn.x() * m_missPerRadian,
                         turn.y() * m_missPerRadian, turn.z() * m_missPerRadian};
        };
        Link frame = m_links[0];
        for (size_t i = 0; i < angles.size(); ++i) {
            m_frames[i] = frame;
            const QQuaternion turn = turnAbout(m_axes[i].direction, angles[i]);
            frame = {frame.space * affineOf({}, turn) * m_links[i + 1].space,
                     frame.turn * turn * m_links[i + 1].turn};
        }
        const QVector3D tip = frame.space.translation();
        for (size_t i = 0; i < angles.size(); ++i) {
            const auto &[space, turn] = m_frames[i];
            const QVector3D axis = m_axes[i].direction;
            m_columns[i] = screwOf(mapVector(space, cross(axis, Inverse(space).point(tip))),
                                   turned(turn, axis));
        }
        const auto left = Rotation::of(goal.rotation.value_or(frame.turn) * frame.turn.conjugated())
                              .alignedTo({})
                              .toTurn();
        return screwOf(goal.position - tip, {float(left[0]), float(left[1]), float(left[2])});
    }

    const std::vector<Axis> &m_axes;
    std::vector<Link> m_links;
    std::vector<Link> m_frames;
    std::vector<Screw> m_columns;
    double m_missPerRadian = 0;
};

void ChainSolver::setChain(std::vector<Axis> axes, int tip)
{
    if (!std::ranges::equal(axes, m_axes, {}, &Axis::node, &Axis::node))
        m_solution.clear();
    m_axes = std::move(axes);
    m_tip = tip;
    m_tries = 0;
}

void ChainSolver::search(Problem &problem, int tries, double margin)
{
    const Angles start = m_solution;
    Angles tried = start;
    for (; tries > 0 && m_miss > std::max(Met, margin) && m_tries < MostTries; --tries) {
        // The first tries stay near, so that the arm changes no more than it must.
        const double spread = 0.4 * ++m_tries;
        for (size_t i = 0; i < start.size(); ++i) {
            const Axis &axis = m_axes[i];
            const double reach = std::min(
                spread, std::numbers::pi * (std::isfinite(axis.maximum - axis.minimum) ? 2 : 1));
            // A solution that is hard to find has hinges at their limits.
            const double share =
                std::clamp(1.3 * double(m_random()) / std::minstd_rand::max() - 0.15, 0.0, 1.0);
            tried[i] = std::lerp(std::max(start[i] - reach, axis.minimum),
                                 std::min(start[i] + reach, axis.maximum), share);
        }
        if (const double other = problem.descend(tried, MissPerRadian);
            other < Met || other < m_miss - std::max(margin, 1e-3 * m_miss)) {
            m_solution = tried;
            m_miss = other;
        }
    }
    if (m_miss <= Met)
        m_tries = MostTries;
}

bool ChainSolver::solve(Pose &pose, const Goal &goal, double weight, double seconds)
{
    if (m_axes.empty())
        return false;
    Problem problem(pose, m_axes, m_tip, goal);
    if (!(problem.length > 0)) // only the tip itself turns
        problem.length = 1;
    if (!std::isfinite(lengthOf(problem.goal.position)))
        return false;
    double move = lengthOf(problem.goal.position - m_goal.position) / problem.length;
    if (goal.rotation)
        move += MissPerRadian
            * Rotation::of(*problem.goal.rotation)
                  .angleTo(Rotation::of(m_goal.rotation.value_or(QQuaternion())));
    m_goal = problem.goal;
    const bool isFirst = m_solution.empty();
    const bool jumps = isFirst || move > 0.05 + 6 * seconds;
    const bool moves = move > ExactEnough;
    if (jumps || moves)
        m_tries = jumps ? 0 : m_tries % (MostTries / 4);
    m_solution.resize(m_axes.size());
    for (size_t i = 0; i < m_axes.size(); ++i) {
        const Axis &axis = m_axes[i];
        // Spare joints drift home as the goal moves, or they would wind up and end at their limits.
        const double home = axis.isHinge ? (axis.minimum + axis.maximum) / 2 : 0;
        if (isFirst)
            m_solution[i] = animatedAngleOf(pose, axis);
        else if (std::isfinite(home))
            m_solution[i] = std::lerp(m_solution[i], home, std::min(move, 0.15));
        m_solution[i] = std::clamp(m_solution[i], axis.minimum, axis.maximum);
    }
    // If nothing has changed, more steps would only have the arm creep along a flat valley.
    if (jumps || moves || std::abs(problem.missAt(m_solution) - m_miss) > ExactEnough)
        m_miss = problem.descend(m_solution, MissPerRadian);
    // While the goal moves, a small miss is better than a swing to the other side.
    search(problem, jumps ? MostTries : 3, moves && !jumps ? 0.02 : Met);

    Angles wanted = m_solution;
    if (goal.rotation && m_miss > Met) // the place comes first
        problem.descend(wanted, 0);
    if (jumps)
        m_shown = wanted;
    double way = 0;
    for (size_t i = 0; i < wanted.size(); ++i)
        way = std::max(way, std::abs(wanted[i] - m_shown[i]));
    constexpr double RadiansPerSecond = 3;
    constexpr double RadiansPerLength = 8;
    const double allowed = RadiansPerSecond * seconds + RadiansPerLength * move + 1e-3;
    for (size_t i = 0; i < wanted.size(); ++i)
        m_shown[i] =
            std::clamp(way <= allowed ? wanted[i] : std::lerp(m_shown[i], wanted[i], allowed / way),
                       m_axes[i].minimum, m_axes[i].maximum);
    show(pose, weight);
    return way > allowed || m_tries < MostTries;
}

void ChainSolver::show(Pose &pose, double weight) const
{
    for (size_t i = 0; i < m_axes.size();) {
        const Axis &axis = m_axes[i];
        QQuaternion turn;
        if (axis.isHinge) {
            turn = turnAbout(
                axis.direction,
                std::lerp(animatedAngleOf(pose, axis), m_shown[i++], std::min(weight, 1.0)));
        } else {
            for (const size_t end = i + 3; i < end; ++i)
                turn *= turnAbout(m_axes[i].direction, m_shown[i]);
            turn = shareOf(turn, weight);
        }
        setRotation(pose, axis.node, zeroOf(pose, axis) * turn);
    }
}

} // namespace ClipKit::Internal
