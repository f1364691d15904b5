#include "playback/mixing/blendnode.h"

#include "playback/mixing/assembly.h"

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

void BlendNode::bind(const Playable & /*playable*/, Assembly &assembly)
{
    m_watch = assembly.watch;
    // The point that has been leading keeps its phase, and the others fall in with it.
    const Point *leading = leader();
    const QPointer<BlendPoint> leadingPart = leading ? leading->guarded : nullptr;
    const double leadingPhase = leading ? leading->phaseAt(m_beat) : 0;

    std::vector<Point> earlier = std::exchange(m_points, {});
    MixPart *const owner = assembly.owner;
    for (BlendPoint *part : m_space.points()) {
        const auto found =
            std::ranges::find(earlier, part, [](Point &p) { return p.guarded.data(); });
        Point &point = m_points.emplace_back(Point{part});
        if (found != earlier.end())
            point.voice = std::move(found->voice);
        assembly.follow(*part);
        assembly.readsEachFrame(*part);
        assembly.owner = part;
        point.voice.bind(PartAccess::playableOf(*part), assembly);
        point.voice.node->setLoops(m_loops);
        point.isEmpty = !point.voice.isMix && point.voice.playable.clip.isNull();
    }
    assembly.owner = owner;
    assembly.readsEachFrame(this, &m_silence + 1);
    assembly.readsEachFrame(m_space);
    assembly.readsEachFrame(m_points.data(), m_points.data() + m_points.size());
    if (std::ranges::all_of(m_points, &Point::isEmpty))
        m_silence.bind({}, assembly);
    else
        m_silence = {};
    m_hiddenPoints = placePoints(&assembly);
    lineUpMarkers();

    cycle();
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
        const CompiledClip &clip = point.voice.playable.clip;
        if (!point.part->isSynchronized() || (!point.voice.isMix && clip.length() == 0))
            continue;
        if (!pattern)
            pattern = clip.markers();
        if (linedUp.emplace_back(&point, beatsLike(*pattern, clip)).second.empty())
            return;
    }
    for (auto &[point, beats] : linedUp)
        point->beats = SmallList<double, 3>(beats.begin(), beats.end());
}

int BlendNode::placePoints(Assembly *reportTo)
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
    m_heaviest = size_t(std::ranges::max_element(m_points, {}, &Point::weight) - m_points.begin());
}

const BlendNode::Point *BlendNode::leader() const
{
    const Point *heaviest = nullptr;
    for (const Point &point : m_points) {
        if (point.cycle > 0 && (!heaviest || point.weight > heaviest->weight))
            heaviest = &point;
    }
    return heaviest;
}

double BlendNode::cycle()
{
    updateWeights();
    double seconds = 0;
    double weight = 0;
    for (Point &point : m_points) {
        point.cycle = point.part->isSynchronized() ? point.voice.node->cycle() : 0;
        seconds += point.weight * point.cycle;
        weight += point.cycle > 0 ? point.weight : 0;
    }
    return weight > 0 ? seconds / weight : 0;
}

double BlendNode::phase()
{
    const Point *leading = leader();
    const double phase = leading ? leading->phaseAt(m_beat) : 0;
    return phase - std::floor(phase);
}

void BlendNode::setPhase(double phase)
{
    cycle();
    const Point *leading = leader();
    m_beat = leading ? leading->beatAt(phase) : 0;
    for (const Point &point : m_points) {
        if (point.cycle > 0)
            point.voice.node->setPhase(point.phaseAt(m_beat));
    }
}

void BlendNode::restart(Playhead::Direction direction)
{
    for (const Point &point : m_points)
        point.voice.node->restart(direction);
    setPhase(0);
}

void BlendNode::setLoops(int loops)
{
    m_loops = loops;
    for (const Point &point : m_points)
        point.voice.node->setLoops(loops);
}

bool BlendNode::hasEnded() const
{
    return m_silence.node ? m_loops >= 0 : m_points[m_heaviest].voice.node->hasEnded();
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

Stride BlendNode::advance(const Step &step)
{
    const double cycle = this->cycle();
    const double before = m_beat;
    const double cycles = cycle > 0 && step.seconds != 0 ? advanceBeat(step.seconds, cycle) : 0;
    Stride stride;
    for (const Point &point : m_points) {
        Step own = step;
        if (point.cycle > 0)
            own.seconds = (cycles + point.phaseAt(m_beat) - point.phaseAt(before)) * point.cycle;
        own.isHeard = step.isHeard && &point == &m_points[m_heaviest];
        own.counts = step.counts && point.weight > 0;
        stride = stride + point.voice.advance(own) * point.weight;
    }
    return stride;
}

void BlendNode::evaluate(Frame &frame)
{
    if (m_silence.node)
        m_silence.node->evaluate(frame);
    double total = 0;
    for (const Point &point : m_points) {
        if (point.weight == 0)
            continue;
        if (total == 0) {
            point.voice.node->evaluate(frame);
        } else {
            const ScratchFrame other;
            point.voice.node->evaluate(*other);
            blendInto(frame, *other, point.weight / (total + point.weight));
        }
        total += point.weight;
    }
}

} // namespace ClipKit::Internal
