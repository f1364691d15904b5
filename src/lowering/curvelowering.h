#pragma once

#include "curve/segment.h"
#include "lowering/loweredclip.h"

#include <span>

namespace ClipKit::Internal {

/// Writes one component's segments as keys that Qt 3D plays correctly on their own.
class CurveLowering
{
public:
    enum class Range : quint8 { Any, ZeroToOne, PartOfQuaternion };

    explicit CurveLowering(Range range, qsizetype expectedKeyCount);

    /// Takes constant, linear and Bezier segments, in order.
    void append(const Segment &segment, double tolerance);

    /// Whether append() would keep the segment's own keys.
    bool isSound(const Segment &segment, double tolerance) const
    {
        return soundHandleTimes(segment, tolerance).has_value();
    }

    /// `source` lends the handles that no segment uses, so that sound keys come out as they went
    /// in.
    QList<LoweredKey> finish(std::span<const KeyFrame> source, Interpolation channelInterpolation);

private:
    struct HandleTimes
    {
        float out;
        float in;
    };

    std::optional<HandleTimes> soundHandleTimes(const Segment &segment, double tolerance) const;
    bool writeIfSound(const Segment &segment, double tolerance);
    void writeAsLines(const Segment &segment, double tolerance);
    void writeClamped(const Segment &line);
    void write(const Segment &segment, float outTime = 0, float inTime = 0);
    void restoreUnusedFields(std::span<const KeyFrame> source, Interpolation channelInterpolation);
    void keepBelowOne();

    Range m_range;
    QList<LoweredKey> m_keys;
    bool m_endsInStep = false;
};

/// Makes the keys reach `time`, holding their last value.
void holdUntil(QList<LoweredKey> &keys, float time);

} // namespace ClipKit::Internal
