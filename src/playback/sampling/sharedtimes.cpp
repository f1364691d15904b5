#include "curve/rotation.h"
#include "playback/sampling/strands.h"

#include <algorithm>
#include <map>

namespace ClipKit::Internal {
namespace {

/// Shared times are worth this much memory, for strands that would each have to be followed alone.
/// Only a clip of which simplifying has left less than a twentieth goes beyond it.
constexpr size_t MostGrowthToShare = 8;

/// Those with two knots share them already, at next to no cost.
bool mayShareTimes(const Strand &strand)
{
    return !strand.form.isCubic() && strand.times.size() > 2
        && std::ranges::adjacent_find(strand.times) == strand.times.end();
}

/// `times` has all the strand's own.
void resample(Strand &strand, const std::vector<float> &times)
{
    const size_t width = strand.form.width;
    const auto turnAt = [](const float *numbers) {
        return Rotation{numbers[0], numbers[1], numbers[2], numbers[3]};
    };
    std::vector<float> planes;
    planes.reserve(times.size() * width);
    strand.smallestDot = 1;
    size_t knot = 0;
    for (const float time : times) {
        knot += knot + 1 < strand.times.size() && strand.times[knot + 1] <= time;
        const float *from = &strand.planes[knot * width];
        const double start = strand.times[knot];
        if (time <= start || knot + 1 == strand.times.size()) {
            planes.insert(planes.end(), from, from + width);
        } else if (const double progress = (time - start) / (strand.times[knot + 1] - start);
                   strand.form.rotation) {
            std::ranges::copy(turnAt(from).slerpTo(turnAt(from + 4), progress).numbers(),
                              std::back_inserter(planes));
        } else {
            for (size_t i = 0; i < width; ++i)
                planes.push_back(
                    float(std::lerp(double(from[i]), double(from[width + i]), progress)));
        }
        if (strand.form.rotation && planes.size() > 4)
            strand.smallestDot = std::min(
                strand.smallestDot, turnAt(&planes.back() - 3).dot(turnAt(&planes.back() - 7)));
    }
    strand.times = times;
    strand.planes = std::move(planes);
}

} // namespace

void shareTimes(std::vector<Strand> &strands)
{
    std::map<std::reference_wrapper<const std::vector<float>>, std::vector<Strand *>,
             std::less<std::vector<float>>>
        groups;
    for (Strand &strand : strands) {
        if (mayShareTimes(strand))
            groups[strand.times].push_back(&strand);
    }
    size_t mostKnots = 0;
    for (const auto &[own, group] : groups)
        mostKnots = std::max(mostKnots, own.get().size());
    // A crowd that has few times is best left with them.
    std::erase_if(groups, [mostKnots](const auto &entry) {
        return entry.second.size() >= FewestStrandsToShare
            && 2 * entry.first.get().size() < mostKnots;
    });
    if (groups.size() < 2)
        return;

    std::vector<float> times;
    std::vector<Strand *> members;
    size_t knots = 0;
    size_t rowBytes = sizeof(float);
    size_t ownBytes = 0;
    size_t allowedBytes = 0;
    for (const auto &[key, group] : groups) {
        const std::vector<float> &own = key;
        times.insert(times.end(), own.begin(), own.end());
        for (Strand *strand : group) {
            const size_t shared =
                strand->form.width * (strand->mayBePacked ? sizeof(int16_t) : sizeof(float));
            const size_t alone = (strand->form.width + 1U) * sizeof(float);
            const bool isAlone = group.size() < FewestStrandsToShare;
            members.push_back(strand);
            knots += own.size();
            rowBytes += shared;
            ownBytes += own.size() * (isAlone ? alone : shared);
            allowedBytes += own.size() * (isAlone ? MostGrowthToShare * alone : shared);
        }
    }
    std::ranges::sort(times);
    times.erase(std::unique(times.begin(), times.end()), times.end());
    const bool haveOneGrid = 2 * times.size() <= knots;
    if (times.size() * rowBytes > (haveOneGrid ? allowedBytes : ownBytes))
        return;
    for (Strand *strand : members) {
        if (strand->times.size() < times.size())
            resample(*strand, times);
    }
}

} // namespace ClipKit::Internal
