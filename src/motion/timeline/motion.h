#pragma once

#include <ClipKit/NestedClip>

#include <memory>

namespace ClipKit {

namespace Internal {
struct MotionData;
}

/// Tweens, clips and pauses, put in sequence, in parallel and in loops. An immutable, shared value.
///
///     const Motion hop = Motion::sequence({
///         Motion::tween("Location", QVector3D(0, 2, 0), 0.4, QEasingCurve::OutQuad)
///             .from(QVector3D()),
///         Motion::tween("Location", QVector3D(), 0.6, QEasingCurve::OutBounce),
///         Motion::marker("landed"),
///     });
///     const Result<AnimationClip> clip = hop.looped(3).toClip();
///
/// Times are in seconds. Whatever is wrong with a motion is reported by toClip().
class CLIPKIT_CORE_EXPORT Motion
{
public:
    static constexpr int Endless = -1;

    /// Does nothing, and takes no time.
    Motion();

    /// Starts from wherever the channel is when its turn comes, unless from() says otherwise.
    static Motion tween(const QString &channel, const ChannelValue &to, double duration,
                        const QEasingCurve &easing = {});
    static Motion set(const QString &channel, const ChannelValue &value);
    static Motion pause(double duration);
    static Motion marker(const QString &name);
    /// Clips laid out in time. On one channel, the one that began last wins, over its fadeIn.
    /// Before the first it has that one's first value, and after each it holds the last.
    static Motion nested(const QList<NestedClip> &clips);
    static Motion sequence(const QList<Motion> &motions);
    /// Lasts as long as the longest. Where several move one channel, the last that is running wins.
    static Motion parallel(const QList<Motion> &motions);

    /// This tween with a start of its own. A channel's first tween needs one, or a set() before it.
    Motion from(const ChannelValue &value) const;
    /// Played `count` times: 0 skips it, and a negative count is endless.
    Motion looped(int count) const;
    /// With every tween that has no node yet belonging to this one, and every clip below it.
    Motion onNode(const QString &node) const;

    /// One channel for each name and node. An endless motion needs a `length`.
    Result<AnimationClip> toClip(std::optional<double> length = {}, Tolerance tolerance = {}) const;

private:
    friend struct Internal::MotionData;
    explicit Motion(Internal::MotionData data);

    std::shared_ptr<const Internal::MotionData> d;
};

} // namespace ClipKit
