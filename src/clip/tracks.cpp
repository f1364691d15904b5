#include "clip/tracks.h"

#include "clip/channeldata.h"
#include "clip/extent.h"
#include "curve/fit.h"

#include <QtCore/QtMath>

#include <algorithm>

namespace ClipKit::Internal {
namespace {

// What a few float operations on a value can lose, relative to its size.
constexpr double FloatPrecision = 16.0 / (1 << 24);

std::span<const KeyFrame> viewOf(const QList<KeyFrame> &keys)
{
    return {keys.constData(), size_t(keys.size())};
}

bool mayOvershoot(const Track &track, qsizetype index)
{
    const KeyFrame &head = track.key(0, index);
    const KeyFrame &tail = track.key(0, index + 1);
    return head.time() < tail.time() && (!head.isRightAutomatic() || !tail.isLeftAutomatic());
}

/// A key that a jump leaves at once counts only if a curve leads up to it.
bool everShows(const Track &track, qsizetype index)
{
    if (index + 1 == track.keyCount() || track.keyTime(index) < track.keyTime(index + 1))
        return true;
    if (index == 0)
        return !isCyclic(track.before);
    return track.keyTime(index - 1) < track.keyTime(index)
        && !track.span(index - 1).has(Segment::Shape::Constant);
}

} // namespace

Tracks tracksOf(const Channel &channel)
{
    const ChannelData &data = ChannelData::of(channel);
    Track track{{}, data.interpolation, data.before, data.after};
    if (data.type == ChannelType::Quaternion) {
        for (const QList<KeyFrame> &keys : data.keys().rotationKeys)
            track.components.append(viewOf(keys));
        return track.isRotation() ? Tracks{track} : Tracks();
    }
    Tracks tracks;
    for (const ChannelComponent &component : channel.components()) {
        if (component.keyFrames().isEmpty())
            return {};
        track.components = {viewOf(component.keyFrames())};
        tracks.append(track);
    }
    return tracks;
}

double absoluteTolerance(ChannelType type, double range, double magnitude, Tolerance tolerance)
{
    if (type == ChannelType::Quaternion)
        return std::max(qDegreesToRadians(tolerance.angle), 8 * FloatPrecision);
    return std::max({tolerance.absolute > 0 ? tolerance.absolute : tolerance.value * range,
                     FloatPrecision * magnitude, 1e-30});
}

double absoluteTolerance(const Channel &channel, Tolerance tolerance)
{
    if (channel.isDiscrete())
        return 1e-3;
    // A colour's range is what shows of it, but its precision is that of the whole curve.
    Extent extent;
    double magnitude = 0;
    const Tracks tracks = channel.type() == ChannelType::Quaternion ? Tracks() : tracksOf(channel);
    for (qsizetype component = 0; component < tracks.size(); ++component) {
        const Track &track = tracks[component];
        const auto include = [&](double value) {
            extent.include(component,
                           channel.type() == ChannelType::Color ? std::clamp(value, 0.0, 1.0)
                                                                : value);
            magnitude = std::max(magnitude, std::abs(value));
        };
        for (qsizetype i = 0; i < track.keyCount(); ++i) {
            if (everShows(track, i))
                include(track.key(0, i).value());
            if (i + 1 == track.keyCount() || !mayOvershoot(track, i))
                continue;
            // A few samples may understate a bulge, which only makes the tolerance stricter.
            const Segment segment = track.span(i).parts[0];
            for (const double fraction : {0.25, 0.5, 0.75})
                include(segment.valueAt(std::lerp(segment.start, segment.end, fraction)));
        }
    }
    return absoluteTolerance(channel.type(), extent.range(), magnitude, tolerance);
}

QString describe(const Channel &channel)
{
    QString text = channel.name().isEmpty() ? QStringLiteral("unnamed channel")
                                            : QStringLiteral("channel \"%1\"").arg(channel.name());
    if (!channel.node().isEmpty())
        text += QStringLiteral(" of node \"%1\"").arg(channel.node());
    else if (channel.jointIndex() >= 0)
        text += QStringLiteral(" of joint %1").arg(channel.jointIndex());
    return text;
}

Diagnostic notPlayed(const Channel &channel, const QString &cause, qsizetype index)
{
    return {Diagnostic::Severity::Warning, describe(channel) + " is not played: " + cause, index};
}

Diagnostic tooManyKeys(const Channel &channel)
{
    return Diagnostic::error(
        QStringLiteral("%1: its extrapolation would take more than %2 keys to fill the clip; "
                       "shorten the clip and loop it instead")
            .arg(describe(channel), QString::number(MaximumKeyCount)));
}

} // namespace ClipKit::Internal
