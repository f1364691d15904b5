#include "motion/shaping/loop/loop.h"
#include "motion/shaping/loop/traveller.h"

#include <numbers>
#include <numeric>

namespace ClipKit {
namespace {

using namespace Internal;

/// For each time, numbers that are alike where the motion is.
using Traits = std::vector<std::vector<double>>;

/// Those of a capture's frames, or else even ones.
QList<double> cycleCandidates(const AnimationClip &clip, const LoopOptions &options)
{
    constexpr qsizetype Fewest = 120;
    constexpr qsizetype Most = 2000;
    QList<float> frames;
    for (const Channel &channel : clip.channels()) {
        if (const SharedPlainKeys keys = asPlainKeys(channel);
            keys && keys->times().size() > frames.size())
            frames = keys->times();
    }
    const bool isCapture = frames.size() >= Fewest;
    const qsizetype count = isCapture ? frames.size() : 2 * Fewest;
    QList<double> times;
    for (qsizetype i = 0; i < count; i += 1 + count / Most)
        times.append(isCapture ? frames[i] : clip.length() * double(i) / double(count));
    const double first = options.from.value_or(0);
    const double last = options.to.value_or(clip.length());
    times.removeIf([=](double time) { return time < first + 1e-4 || time > last - 1e-4; });
    times.erase(std::unique(times.begin(), times.end()), times.end());
    return QList{first} + times + QList{last};
}

double squaredGap(const std::vector<double> &a, const std::vector<double> &b,
                  double enough = qInf())
{
    double sum = 0;
    for (size_t i = 0; i < a.size() && sum < enough; ++i)
        sum += (a[i] - b[i]) * (a[i] - b[i]);
    return sum;
}

/// Adds them centred, and scaled to that variance, unless they only vary by rounding.
void addTraits(Traits &traits, const Traits &more, double variance)
{
    std::vector<double> mean(more[0].size());
    for (const auto &row : more) {
        for (size_t i = 0; i < row.size(); ++i)
            mean[i] += row[i] / double(more.size());
    }
    double spread = 0;
    for (const auto &row : more)
        spread += squaredGap(row, mean) / double(more.size());
    if (spread <= 1e-10 * std::inner_product(mean.begin(), mean.end(), mean.begin(), 0.0))
        return;
    for (size_t time = 0; time < more.size(); ++time) {
        for (size_t i = 0; i < mean.size(); ++i)
            traits[time].push_back((more[time][i] - mean[i]) * std::sqrt(variance / spread));
    }
}

/// Where the nodes at and below `top` are, as seen from those places.
Traits nodeTraits(const PoseBinding &binding, int top, const QList<double> &times,
                  const QList<Traveller::Place> &places)
{
    const Rig &rig = binding.rig();
    QList<int> nodes = top < 0 ? rig.parts().roots : QList{top};
    for (qsizetype i = 0; i < nodes.size(); ++i)
        nodes += rig.nodes()[nodes[i]].children;
    Traits traits;
    std::vector<Affine> world(size_t(rig.nodeCount()));
    for (qsizetype i = 0; i < times.size(); ++i) {
        computeWorld(binding.poseAt(times[i]), world);
        std::vector<double> &row = traits.emplace_back();
        const Traveller::Place place = places.value(i);
        const GroundPoint back = std::polar(1.0, -place.heading());
        for (const int node : std::as_const(nodes)) {
            const QVector3D at = world[size_t(node)].translation();
            const GroundPoint seen = (GroundPoint(at.z(), at.x()) - place.point) * back;
            row.insert(row.end(), {seen.real(), seen.imag(), at.y()});
        }
    }
    return traits;
}

Traits channelTraits(const Channel &channel, const QList<double> &times)
{
    Traits traits;
    for (const double time : times) {
        const ChannelValue value = channel.valueAt(time);
        std::vector<double> &row = traits.emplace_back();
        if (channel.type() == ChannelType::Quaternion) { // whatever its sign
            const QMatrix3x3 matrix = value.toQuaternion().toRotationMatrix();
            row.assign(matrix.constData(), matrix.constData() + 6);
        } else {
            row.assign(value.numbers().begin(), value.numbers().end());
        }
    }
    return traits;
}

Traits speedsOf(Traits traits, const QList<double> &times)
{
    const Traits values = traits;
    const size_t reach = 1 + traits.size() / 250; // which evens out a capture's noise
    for (size_t time = 0; time < traits.size(); ++time) {
        const size_t before = time - std::min(time, reach);
        const size_t after = std::min(time + reach, traits.size() - 1);
        for (size_t i = 0; i < traits[time].size(); ++i)
            traits[time][i] = (values[after][i] - values[before][i])
                / (times[qsizetype(after)] - times[qsizetype(before)]);
    }
    return traits;
}

/// Tells how much the traits vary in any stretch.
class Liveliness
{
public:
    explicit Liveliness(const Traits &traits) : m_sums(1, std::vector<double>(traits[0].size()))
    {
        for (std::vector<double> row : traits) {
            m_squares.push_back(
                std::inner_product(row.begin(), row.end(), row.begin(), m_squares.back()));
            std::ranges::transform(row, m_sums.back(), row.begin(), std::plus());
            m_sums.push_back(std::move(row));
        }
    }

    double between(size_t first, size_t last) const
    {
        const auto count = double(last + 1 - first);
        return (m_squares[last + 1] - m_squares[first]) / count
            - squaredGap(m_sums[last + 1], m_sums[first]) / (count * count);
    }

private:
    Traits m_sums;
    std::vector<double> m_squares = {0};
};

std::pair<double, double> searchForCycle(const AnimationClip &clip, const LoopOptions &options)
{
    const QList<double> times = cycleCandidates(clip, options);
    const PoseBinding binding(clip, clip.rig());
    const std::optional<Traveller> traveller = Traveller::of(binding);
    QList<Traveller::Place> places;
    for (qsizetype i = 0; traveller && i < times.size(); ++i)
        places.append(traveller->at(times[i]));

    Traits traits(size_t(times.size()));
    if (!clip.rig().isNull())
        addTraits(traits, nodeTraits(binding, traveller ? traveller->node : -1, times, places), 10);
    for (qsizetype i = 0; i < clip.channels().size(); ++i) {
        if (!traveller || (i != traveller->location && i != traveller->rotation))
            addTraits(traits, channelTraits(clip.channels()[i], times),
                      1.0 / double(clip.channels().size()));
    }
    std::pair best{times.first(), times.last()};
    if (traits[0].empty())
        return best;
    const size_t last = traits.size() - 1;
    addTraits(traits, speedsOf(traits, times), Liveliness(traits).between(0, last) / 4);
    const Liveliness liveliness(traits);
    const double whole = liveliness.between(0, last);

    // The gap counts against all that happens in between, or standing still would be the best
    // cycle. Of two that close about as well, the shorter wins.
    double lowest = qInf();
    for (size_t from = 0; from < (options.from ? 1 : last); ++from) {
        for (size_t to = options.to ? last : from + 1; to <= last; ++to) {
            const auto [start, end] = std::pair(qsizetype(from), qsizetype(to));
            const double length = std::sqrt(times[end] - times[start]);
            const double gap = squaredGap(traits[from], traits[to], lowest * whole / length);
            if (gap / whole * length >= lowest)
                continue;
            double cost = 0.002
                + (gap + 1e-6 * whole)
                    / std::clamp(liveliness.between(from, to), 1e-9 * whole, whole);
            if (traveller && options.straight) { // what is straightened makes the feet slide
                const Traveller::Place &place = places.at(start);
                const double skew = traveller->skewOf(places.at(end).point - place.point, place);
                const double turn = std::remainder(places.at(end).heading() - place.heading(),
                                                   2 * std::numbers::pi);
                cost += std::min(10 * skew * skew + turn * turn, 0.2);
            }
            if (cost * length < lowest) {
                lowest = cost * length;
                best = {times[start], times[end]};
            }
        }
    }
    return best;
}

} // namespace

Result<std::pair<double, double>> bestCycle(const AnimationClip &clip, const LoopOptions &options)
{
    if (const Diagnostics faults = clip.validate(); hasErrors(faults))
        return faults;
    const double from = options.from.value_or(0);
    const double to = options.to.value_or(clip.length());
    if (!(from >= 0 && from < to && float(to) <= float(clip.length()))) {
        return Diagnostic::error(QStringLiteral("cannot loop from %1 s to %2 s; the times must be "
                                                "in order, and within the clip's %3 s")
                                     .arg(from)
                                     .arg(to)
                                     .arg(clip.length()));
    }
    return options.from && options.to ? std::pair(from, to) : searchForCycle(clip, options);
}

} // namespace ClipKit
