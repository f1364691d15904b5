#pragma once

#include "curve/keyframe.h"
#include "curve/span.h"

#include <QtCore/QList>

namespace ClipKit::Internal {

/// Turns spans back into keys that mean the same whatever their channel's defaults are.
/// All components get the same key times, and Beziers are written as tangents and weights,
/// which keep their precision however late in the clip they stand.
class CLIPKIT_CORE_EXPORT KeyWriter
{
public:
    /// `tolerance` is for the easings that no key can hold: cut, reversed or mixed ones.
    explicit KeyWriter(double tolerance) : m_tolerance(tolerance) { }

    /// Each span starts when the one before ended.
    void append(const Span &span);
    SpanSink sink()
    {
        return [this](const Span &span) { append(span); };
    }

    /// One list per component; none if no span came.
    const QList<QList<KeyFrame>> &keys() const { return m_keys; }

private:
    void appendWithinWeights(const Span &span, int depth);
    void write(const Span &span);

    double m_tolerance;
    QList<QList<KeyFrame>> m_keys; // the last key stands at the end of the latest span
    bool m_endsInStep = false;
};

} // namespace ClipKit::Internal
