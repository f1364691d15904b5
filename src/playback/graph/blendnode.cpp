#include "playback/graph/blendnode.h"

#include "playback/graph/binder.h"

#include <QtCore/QScopedValueRollback>

#include <algorithm>

namespace ClipKit::Internal {
namespace {

/// The phases of a clip's markers, turned round so that their names come as in `pattern`. Empty if
/// they do not, or two are at one time.
std::vector<double> beatsLike(const QList<Marker> &pattern, const CompiledClip &clip)
{
    const QList<Marker> markers = clip.markers();
    const qsizetype count = markers.size();
    for (qsizetype first = 0; count == pattern.size() && first < count; ++first) {
        std::vector<double> beats;
        for (qsizetype i = first; i <= first + count; ++i) {
            const Marker &marker = markers[i % count];
            const double phase = marker.time / clip.length() + (i >= count ? 1 : 0);
            if (marker.name != pattern[(i - first) % count].name
                || (!beats.empty() && phase <= beats.back()))
                break;
            beats.push_back(phase);
        }
        if (qsizetype(beats.size()) > count)
            return beats;
    }
    return {};
}

} // namespace

double BlendNode::Point::phaseAt(double beat) const
{
    const qsizetype index = std::min(qsizetype(beat), beats.size() - 2);
    return beats[index] + (beats[index + 1] - beats[index]) * (beat - double(index));
}

double BlendNode::Point::beatAt(double phase) const
{
    phase -= std::floor(phase - beats.front());
    const auto next = std::upper_bound(beats.begin() + 1, beats.end() - 1, phase);
    return double(next - beats.begin() - 1) + (phase - next[-1]) / (*next - next[-1]);
}

void BlendNode::bind(const Playable & /*playable*/, Binder &binder)
{
    m_watch = binder.watch;
    // The point that has been leading keeps its phase, and the others fall in with it.
    const Point *leading = leader();
    const QPointer<BlendPoint> leadingPart = leading ? leading->part : nullptr;
    const double leadingPhase = leading ? leading->phaseAt(m_beat) : 0;

    std::vector<Point> earlier = std::exchange(m_points, {});
    QHash<const BlendPoint *, Input *> inputs;
    for (Point &point : earlier)
        inputs.insert(point.part, &point.input);
    const QList<BlendPoint *> parts = m_space.points();
    // Each point that has weight may need a frame of its own.
    const QScopedValueRollback borrowing(binder.spareFrames,
                                         binder.spareFrames + size_t(parts.size()));
    for (BlendPoint *part : parts) {
        Point &point = m_points.emplace_back(Point{.part = part});
        if (Input *known = inputs.take(part))
            point.input = std::move(*known);
        binder.bind(point.input, part);
        point.input.node->setLoops(m_loops);
        point.isEmpty = !point.input.isMix && point.input.playable.clip.isNull();
    }
    if (std::ranges::all_of(m_points, &Point::isEmpty))
        m_silence.bind({}, binder);
    else
        m_silence = {};
    m_hiddenPoints = placePoints(&binder);
    lineUpMarkers();
    readValues();
    const auto kept = std::ranges::find_if(
        m_points, [&](const Point &point) { return point.part == leadingPart && point.cycle > 0; });
    leading = kept == m_points.end() ? leader() : &*kept;
    m_beat = leading ? leading->beatAt(leadingPhase) : 0;
    setPhase(phase());
}

void BlendNode::lineUpMarkers()
{
    std::optional<QList<Marker>> pattern;
    std::vector<std::pair<Point *, std::vector<double>>> linedUp;
    for (Point &point : m_points) {
        const CompiledClip &clip = point.input.playable.clip;
        if (!point.part->isSynchronized() || (!point.input.isMix && clip.length() == 0))
            continue;
        if (!pattern)
            pattern = clip.markers();
        if (linedUp.emplace_back(&point, beatsLike(*pattern, clip)).second.empty())
            return;
    }
    for (auto &[point, beats] : linedUp)
        point->beats = SmallList<double, 3>(beats.begin(), beats.end());
}

int BlendNode::placePoints(Binder *reportTo)
{
    int hidden = 0;
    for (auto point = m_points.begin(); point != m_points.end(); ++point) {
        point->x = point->part->x();
        point->y = point->part->y();
        const bool isHidden =
            !point->isEmpty && std::any_of(m_points.begin(), point, [&](const Point &other) {
                return other.takesPart
                    && std::hypot(other.x - point->x, other.y - point->y) < 1e-100;
            });
        point->takesPart = !point->isEmpty && !isHidden;
        hidden += isHidden ? 1 : 0;
        if (isHidden && reportTo) {
            reportTo->warn(
                point->part,
                QStringLiteral("an earlier point is at %1, %2 too, so this one is left out")
                    .arg(point->x)
                    .arg(point->y));
        }
    }
    m_hasWeights = false;
    return hidden;
}

void BlendNode::updateWeights()
{
    if (std::ranges::any_of(m_points, [](const Point &point) {
            return point.x != point.part->x() || point.y != point.part->y();
        })) {
        const int hidden = placePoints(nullptr);
        // Binding again is what reports it.
        if (const auto watch = m_watch.lock(); watch && hidden != m_hiddenPoints)
            (*watch)(PartChange::Structure);
    }
    if (std::exchange(m_hasWeights, true) && m_x == m_space.x() && m_y == m_space.y())
        return;
    m_x = m_space.x();
    m_y = m_space.y();

    double total = 0;
    for (Point &point : m_points) {
        std::optional<double> least;
        for (const Point &other : m_points) {
            if (&other == &point || !other.takesPart)
                continue;
            const double dx = other.x - point.x;
            const double dy = other.y - point.y;
            const double share =
                1 - ((m_x - point.x) * dx + (m_y - point.y) * dy) / (dx * dx + dy * dy);
            least = std::min(least.value_or(share), share);
        }
        // The bounds keep the sum finite, and drop what is not a number.
        point.weight =
            point.takesPart && least.value_or(1) > 0 ? std::min(least.value_or(1), 1e100) : 0;
        total += point.weight;
    }
    if (const auto first = std::ranges::find_if(m_points, &Point::takesPart);
        total == 0 && first != m_points.end())
        total = first->weight = 1;
    for (Point &point : m_points)
        point.weight = point.weight > 0 ? point.weight / total : 0;
    m_heaviest = size_t(std::ranges::max_element(m_points, {}, &Point::rank) - m_points.begin());
}

const BlendNode::Point *BlendNode::leader() const
{
    const Point *heaviest = nullptr;
    for (const Point &point : m_points) {
        if (point.cycle > 0 && (!heaviest || point.rank() > heaviest->rank()))
            heaviest = &point;
    }
    return heaviest;
}

void BlendNode::readValues()
{
    updateWeights();
    double seconds = 0;
    double weight = 0;
    for (Point &point : m_points) {
        point.cycle = point.part->isSynchronized() ? point.input.node->cycle() : 0;
        seconds += point.weight * point.cycle;
        weight += point.cycle > 0 ? point.weight : 0;
    }
    m_cycle = weight > 0 ? seconds / weight : 0;
}

double BlendNode::phase() const
{
    const Point *leading = leader();
    const double phase = leading ? leading->phaseAt(m_beat) : 0;
    return phase - std::floor(phase);
}

void BlendNode::setPhase(double phase)
{
    const Point *leading = leader();
    m_beat = leading ? leading->beatAt(phase) : 0;
    for (const Point &point : m_points) {
        if (point.cycle > 0)
            point.input.node->setPhase(point.phaseAt(m_beat));
    }
}

void BlendNode::restart(Playhead::Direction direction)
{
    for (const Point &point : m_points)
        point.input.node->restart(direction);
    setPhase(0);
}

void BlendNode::setLoops(int loops)
{
    m_loops = loops;
    for (const Point &point : m_points)
        point.input.node->setLoops(loops);
}

bool BlendNode::hasEnded() const
{
    return m_silence.node ? m_loops >= 0 : m_points[m_heaviest].input.node->hasEnded();
}

double BlendNode::advanceBeat(double seconds, double cycle)
{
    // The time from the first beat to any other, were the weights to stay as they are.
    const auto secondsTo = [this](double beat) {
        double sum = 0;
        double weight = 0;
        for (const Point &point : m_points) {
            if (point.cycle > 0) {
                sum += point.weight * point.cycle * (point.phaseAt(beat) - point.beats.front());
                weight += point.weight;
            }
        }
        return sum / weight;
    };
    double time = secondsTo(m_beat) + seconds;
    const double cycles = std::floor(time / cycle);
    time = std::clamp(time - cycles * cycle, 0.0, cycle);
    const qsizetype stretches = leader()->beats.size() - 1;
    qsizetype stretch = 0;
    while (stretch + 1 < stretches && secondsTo(double(stretch + 1)) <= time)
        ++stretch;
    const double start = secondsTo(double(stretch));
    m_beat = double(stretch) + (time - start) / (secondsTo(double(stretch + 1)) - start);
    return cycles;
}

Stride BlendNode::advance(const Tick &tick)
{
    const double before = m_beat;
    const double cycles = m_cycle > 0 && tick.seconds != 0 ? advanceBeat(tick.seconds, m_cycle) : 0;
    Stride stride;
    for (const Point &point : m_points) {
        Tick own = tick;
        if (point.cycle > 0)
            own.seconds = (cycles + point.phaseAt(m_beat) - point.phaseAt(before)) * point.cycle;
        own.isHeard = tick.isHeard && &point == &m_points[m_heaviest];
        own.counts = tick.counts && point.weight > 0;
        stride = stride + point.input.node->advance(own) * point.weight;
    }
    return stride;
}

void BlendNode::list(StepList &steps, float *frame, const float *below)
{
    const auto counts = [](const Point &point) { return point.weight > 0; };
    const auto count = size_t(std::ranges::count_if(m_points, counts));
    if (count == 0) {
        m_silence.node->list(steps, frame, below);
        return;
    }
    std::array<Steps::Average::Input, 2> pair{};
    const std::span inputs = count > 2 ? steps.inputs(count) : std::span(pair.data(), count);
    size_t next = 0;
    for (const Point &point : m_points) {
        if (!counts(point))
            continue;
        float *own = next == 0 ? frame : steps.borrow();
        point.input.node->list(steps, own, below);
        inputs[next++] = {own, float(point.weight)};
    }
    if (count == 2)
        steps.add(Steps::Blend{frame, inputs[1].frame, inputs[1].weight});
    else if (count > 2)
        steps.add(Steps::Average{frame, inputs});
    steps.giveBack(count - 1);
}

} // namespace ClipKit::Internal
