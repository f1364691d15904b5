#include "playback/packing/frames.h"

#include "clip/plainkeys.h"
#include "clip/tracks.h"
#include "curve/fit.h"
#include "curve/rotation.h"
#include "curve/walk.h"

#include <algorithm>
#include <numeric>

namespace ClipKit::Internal {
namespace {

/// In radians. Near half a turn, rounding would choose the way round.
constexpr double WidestFrameTurn = 0.75;
/// A channel takes on others' times if the frames that this adds cost about what its own list
/// would.
constexpr qsizetype MostFramesPerOwn = 4;
/// How many of the lists so far it tries, so that many unrelated channels take linear time.
constexpr qsizetype MostListsTried = 8;

/// Halves the gaps between times until lines will do. Channels whose keys share their times then
/// share many of these too.
class GapSplitter
{
public:
    GapSplitter(const Channel &channel, double tolerance, bool isStraight)
        : m_channel(channel), m_tolerance(tolerance), m_probeCount(isStraight ? 0 : 7)
    {
    }

    void reach(float time)
    {
        const Numbers value = m_channel.valueAt(time).numbers();
        if (times.isEmpty())
            m_first = value;
        else if (const float middle = std::midpoint(times.last(), time);
                 middle != times.last() && middle != time && !isOverLimit() && strays(time, value))
            return reach(middle), reach(time);
        times.append(time);
        m_latest = value;
        motion = std::max(motion, distanceBetween(m_first, value, turns()));
    }

    bool isOverLimit() const { return m_probeCount > 0 && times.size() > MaximumKeyCount; }

    QList<float> times;
    /// The furthest that it gets from its first value.
    double motion = 0;

private:
    bool turns() const { return m_channel.type() == ChannelType::Quaternion; }

    bool strays(float end, const Numbers &to) const
    {
        if (turns() && distanceBetween(m_latest, to, true) > WidestFrameTurn)
            return true;
        const Span line = Span::linear(times.last(), end, m_latest, to, turns());
        for (int probe = 1; probe <= m_probeCount; ++probe) {
            const double time =
                float(std::lerp(line.start(), line.end(), probe / (m_probeCount + 1.0)));
            if (distanceBetween(line.valueAt(time), m_channel.valueAt(time).numbers(), turns())
                > m_tolerance)
                return true;
        }
        return false;
    }

    const Channel &m_channel;
    double m_tolerance;
    int m_probeCount;
    Numbers m_first;
    Numbers m_latest;
};

QList<float> unionOfTimes(const QList<float> &a, const QList<float> &b)
{
    QList<float> both;
    std::set_union(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(both));
    both.squeeze();
    return both;
}

} // namespace

Result<QList<float>> frameTimesOf(const Channel &channel, double length, double tolerance)
{
    const Channel keyed = withOwnKeys(channel);
    std::vector<float> corners{0};
    for (const Track &track : tracksOf(keyed)) {
        Numbers reached;
        walk(track, 0, std::min(length, channel.endTime()), {tolerance / 2}, [&](const Span &span) {
            if (!reached.isEmpty()
                && distanceBetween(reached, span.from(), track.isRotation()) > tolerance / 16)
                corners.push_back(std::nextafter(float(span.start()), 0.0F));
            corners.push_back(float(span.end()));
            reached = span.to();
        });
    }
    std::ranges::sort(corners);
    corners.erase(std::unique(corners.begin(), corners.end()), corners.end());

    // A colour has a corner where it is clamped.
    const bool isStraight = PlainKeys::of(channel)
        && channel.interpolation() != Interpolation::Bezier && channel.type() != ChannelType::Color;
    GapSplitter splitter(keyed, tolerance, isStraight);
    for (const float corner : corners)
        splitter.reach(corner);
    if (splitter.isOverLimit())
        return Diagnostic::error(
            describe(channel)
            + ": it would take too many frames to follow; give a wider tolerance");
    splitter.times.squeeze();
    return splitter.motion <= tolerance / 4 ? QList<float>{0} : splitter.times;
}

SharedFrames::SharedFrames(const std::vector<QList<float>> &timesOfChannels)
    : listOf(timesOfChannels.size(), -1)
{
    std::vector<size_t> order(timesOfChannels.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(),
                             [&](size_t i) { return timesOfChannels[i].size(); });
    std::vector<qsizetype> users;
    for (const size_t channel : order) {
        const QList<float> &own = timesOfChannels[channel];
        if (own.size() < 2)
            break;
        qsizetype &list = listOf[channel];
        for (qsizetype i = 0; i < std::min(lists.size(), MostListsTried) && list < 0; ++i) {
            const QList<float> both = unionOfTimes(lists[i], own);
            const qsizetype channels = users[size_t(i)];
            const qsizetype added = both.size() * (channels + 1) - lists[i].size() * channels;
            if (added <= MostFramesPerOwn * (own.size() + 16))
                lists[list = i] = both;
        }
        if (list < 0) {
            list = lists.size();
            lists.append(own);
            users.push_back(0);
        }
        ++users[size_t(list)];
    }
}

} // namespace ClipKit::Internal
