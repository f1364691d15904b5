#include "rig/sampletimes.h"

#include <algorithm>
#include <cmath>

namespace ClipKit::Internal {

QList<float> cornerTimesOf(const PoseBinding &binding)
{
    const auto length = float(binding.clip().length());
    std::vector<float> times{0, length};
    for (const PoseBinding::Drive &drive : binding.drives()) {
        const Channel channel = withOwnKeys(binding.clip().channels()[drive.channel]);
        for (const ChannelComponent &component : channel.components()) {
            const auto known = std::ssize(times);
            const KeyFrame *before = nullptr;
            for (const KeyFrame &key : component.keyFrames()) {
                const float time = std::min(key.time(), length);
                if (before && before->value() != key.value()
                    && (before->time() == key.time()
                        || before->interpolation().value_or(channel.interpolation())
                            == Interpolation::Constant))
                    times.push_back(std::nextafter(time, 0.0F));
                times.push_back(time);
                before = &key;
            }
            if (!std::is_sorted(times.begin() + known, times.end()))
                std::sort(times.begin() + known, times.end());
            std::inplace_merge(times.begin(), times.begin() + known, times.end());
            times.erase(std::unique(times.begin(), times.end()), times.end());
        }
    }
    times.erase(std::unique(times.begin(), times.end()), times.end());
    return {times.begin(), times.end()};
}

QList<float> subdivided(const QList<float> &times, double longestStep, int fewestSteps,
                        int mostSteps)
{
    QList<float> all = times.first(1);
    for (const float next : times) {
        const float start = all.last();
        const auto steps = int(std::clamp<double>(std::ceil((next - start) / (1.05 * longestStep)),
                                                  fewestSteps, mostSteps));
        for (int step = 1; step <= steps; ++step) {
            if (const float time = std::lerp(start, next, float(step) / float(steps));
                time > all.last())
                all.append(time);
        }
    }
    return all;
}

} // namespace ClipKit::Internal
