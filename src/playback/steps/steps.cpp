#include "playback/steps/steps.h"

#include "playback/sampling/cursor.h"
#include "rig/route.h"

#include <algorithm>

namespace ClipKit::Internal::Steps {

namespace {

/// Calls with the index of each rotation, and the index of its mask.
template<typename Visit>
void forEachTurn(const Layout &layout, Visit visit)
{
    for (const auto [first, count] : layout.turns()) {
        for (uint32_t turn = 0; 4 * turn < count; ++turn)
            visit(first + 4 * turn, first + turn);
    }
}

template<typename Visit>
void forEachNumber(const Layout &layout, Visit visit)
{
    for (const auto [first, count] : layout.numbers()) {
        for (uint32_t i = first; i < first + count; ++i)
            visit(i);
    }
}

/// The cubic that starts with this value and velocity and comes to rest at 0. Where it would cross
/// 0 on the way, it takes less time.
double remainderOf(double value, double velocity, double time, double duration)
{
    if (value * velocity < 0)
        duration = std::min(duration, -3 * value / velocity);
    const double u = time < duration ? time / duration : 1;
    return (1 - u) * (1 - u) * (value * (1 + 2 * u) + velocity * duration * u);
}

} // namespace

void run(const Sample &step, const Layout &layout)
{
    std::copy_n(step.start, layout.size(), step.frame);
    if (step.settledRoute && !step.route && !step.settledRoute->hasAngles()) {
        step.settledRoute->apply(step.cursor->sampleBriefly(step.time), step.frame);
        return;
    }
    step.cursor->sample(step.time);
    for (const Route *route : {step.settledRoute, step.route}) {
        if (route)
            route->apply(step.cursor->floats(), step.frame);
    }
}

void run(const Copy &step, const Layout &layout)
{
    const Run whole{0, layout.size()};
    for (const auto [first, count] :
         step.runs ? std::span<const Run>(*step.runs) : std::span(&whole, 1))
        std::copy_n(step.from + first, count, step.frame + first);
}

void choose(const Blend &step, const Layout &layout)
{
    for (const auto [first, count] : layout.choices()) {
        for (uint32_t i = first; i < first + count; ++i) {
            if (step.share >= 0.5F && (!step.mask || step.mask[i] != 0))
                step.frame[i] = step.other[i];
        }
    }
}

void run(const Subtract &step, const Layout &layout)
{
    const auto [frame, reference] = step;
    forEachTurn(layout, [frame = frame, reference = reference](uint32_t i, uint32_t) {
        storeRotation(rotationAt(reference + i).conjugated() * rotationAt(frame + i), frame + i);
    });
    forEachNumber(layout, [&step](uint32_t i) { step.frame[i] -= step.reference[i]; });
}

void run(const Add &step, const Layout &layout)
{
    forEachTurn(layout, [&step](uint32_t i, uint32_t maskIndex) {
        if (step.mask && step.mask[maskIndex] == 0)
            return;
        const Rotation turn = rotationAt(step.change + i).alignedTo({});
        const Rotation part = step.weight == 1 ? turn : turn.power(step.weight);
        storeRotation((rotationAt(step.frame + i) * part).normalized(), step.frame + i);
    });
    forEachNumber(layout, [&step](uint32_t i) {
        const float mask = step.mask ? step.mask[i] : 1;
        step.frame[i] += step.weight * step.change[i] * (mask < 0 ? step.frame[i] : mask);
    });
    choose({step.frame, step.change, step.weight, step.mask}, layout);
}

void run(const Offset &step, const Layout &layout)
{
    forEachTurn(layout, [&step](uint32_t i, uint32_t) {
        const Rotation turn = rotationAt(step.frame + i) * rotationAt(step.other + i).conjugated();
        const auto [x, y, z] = turn.alignedTo({}).toTurn();
        storeRotation(Rotation{0, x, y, z}.scaled(step.factor), step.frame + i);
    });
    forEachNumber(layout, [&step](uint32_t i) {
        step.frame[i] = float((double(step.frame[i]) - step.other[i]) * step.factor);
    });
}

void run(const Inertialise &step, const Layout &layout)
{
    const auto left = [&step](uint32_t i) {
        return remainderOf(step.offset[i], step.velocity[i] + step.moreVelocity[i], step.time,
                           step.duration);
    };
    forEachTurn(layout, [&](uint32_t i, uint32_t) {
        const Rotation turn = Rotation::fromTurn(left(i + 1), left(i + 2), left(i + 3));
        storeRotation((turn * rotationAt(step.frame + i)).normalized(), step.frame + i);
    });
    forEachNumber(layout, [&](uint32_t i) { step.frame[i] += float(left(i)); });
}

void run(const TakeOutRoot &step, const Layout & /*layout*/)
{
    step.track->takeOutOf(step.frame, step.place);
}

} // namespace ClipKit::Internal::Steps
