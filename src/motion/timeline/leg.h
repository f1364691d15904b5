#pragma once

#include "clip/channel.h"
#include "motion/timeline/score.h"

namespace ClipKit::Internal {

/// One cell's way between two values. A cell of four numbers is a quaternion.
struct CLIPKIT_CORE_EXPORT Tween
{
    Numbers from;
    Numbers to;
    const QEasingCurve *easing = nullptr; // must outlive the spans
    bool nlerp = false;
    bool clampsRotation = false;

    /// `fraction` is of the time, before easing.
    Numbers valueAt(double fraction) const;

    /// The part from `first` to `last` of the tween played from `start` to `end`. It is one exact
    /// span where a key could hold it, and otherwise fitted.
    void spans(double start, double end, double first, double last, double tolerance,
               const SpanSink &sink) const;
};

/// What moves a cell from `start` until the next piece.
struct Piece
{
    Ticks start = 0;
    Numbers from = {};
    int write = -1; // none means that `from` is held, and the fields below are unused
    Ticks legStart = 0;
    Ticks legDuration = 0;
    std::shared_ptr<const Course> course = {};

    bool operator==(const Piece &) const = default;
};

/// On the curve, which runs between whole numbers too.
Numbers curveValueAt(const Score &score, const Piece &piece, Ticks time);
/// What the leg would write to its property.
Numbers writtenValueAt(const Score &score, const Piece &piece, Ticks time);
void spansOfPiece(const Score &score, const Piece &piece, Ticks end, double tolerance,
                  const SpanSink &sink);

/// For each cell of a valid channel, which must outlive them. None if they would be too many.
std::vector<std::vector<Span>> spansOfChannel(const Channel &channel, double start, double end,
                                              double tolerance);

/// The spans are in order and not empty; times outside them give their ends.
CLIPKIT_CORE_EXPORT Numbers valueOnSpans(const std::vector<Span> &spans, double time);
/// Exactly from `first` to `last`, holding the ends where the spans do not reach.
CLIPKIT_CORE_EXPORT void cutSpans(const std::vector<Span> &spans, double first, double last,
                                  const SpanSink &sink);

} // namespace ClipKit::Internal
