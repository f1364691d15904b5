#pragma once

#include "clip/tracks.h"

#include <vector>

namespace ClipKit::Internal {

/// Tracks that share their key times, laid out so that a span over any of their knots, the distinct
/// times that have a key, is quick to fit and to judge.
///
/// The curve is cut into pieces, most often one from knot to knot, on each of which it is a cubic.
/// So is then its difference from a span, which four values give in full.
class KnottedCurve
{
public:
    /// No tolerance that is asked about is finer than `finest`. The tracks' keys must outlive it.
    KnottedCurve(const Tracks &tracks, double finest);

    const Tracks &tracks() const { return m_tracks; }
    bool isRotation() const { return m_tracks[0].isRotation(); }
    size_t lastKnot() const { return m_knots.size() - 1; }
    double time(size_t knot) const { return m_pieceStarts[m_knots[knot].firstPiece]; }
    /// From this knot's time on. A rotation's values are of unit length, and keep their sign.
    Numbers value(size_t knot) const { return numbersAt(4 * m_knots[knot].firstPiece); }
    Numbers valueBefore(size_t knot) const { return numbersAt(4 * m_knots[knot].firstPiece - 1); }
    bool isEasedFrom(size_t knot) const { return m_knots[knot].isEased; }
    /// A line, or a slerp well short of half a turn.
    bool isStraightFrom(size_t knot) const { return m_knots[knot].isStraight; }
    Span spanFrom(size_t knot) const;

    /// Whether the values before and from a knot are further apart than that.
    bool jumpsAt(size_t knot, double distance) const;
    /// How much the slope changes from the chord before a knot to the chord after it.
    double turnAt(size_t knot) const;

    /// The inner control values of the cubic from `from` to `to` that is closest by least squares.
    std::pair<Numbers, Numbers> closestCubic(size_t first, size_t last, const Numbers &from,
                                             const Numbers &to) const;
    /// Whether that cubic stays within `distance` between two knots, or with no inner control
    /// values the line or slerp.
    bool isFollowedBy(size_t first, size_t last, double distance, const Numbers &from,
                      const Numbers &to, const std::pair<Numbers, Numbers> *inner = nullptr) const;

private:
    struct Knot
    {
        qsizetype key;
        size_t firstPiece;
        bool isEased = false;
        bool isStraight = false;
    };

    const double *sample(size_t index) const { return &m_samples[index * m_width]; }
    Numbers numbersAt(size_t index) const { return {sample(index), sample(index) + m_width}; }
    void addSpan(Span span, double precision);
    void addPieces(const Span &span, double start, double end, double precision);
    template<size_t Width, typename ValueAt>
    bool staysNear(size_t first, size_t last, double distance, const ValueAt &valueAt) const;

    Tracks m_tracks;
    size_t m_width;
    std::vector<Knot> m_knots;
    /// The last piece has no duration and one sample.
    std::vector<double> m_pieceStarts;
    /// Four for each piece: at its ends and its thirds.
    std::vector<double> m_samples;
};

} // namespace ClipKit::Internal
