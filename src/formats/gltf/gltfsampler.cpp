#include "formats/gltf/gltfsampler.h"

#include "curve/bake.h"
#include "curve/fit.h"
#include "curve/lines.h"
#include "curve/rotation.h"
#include "formats/curves.h"
#include "formats/gltf/gltftables.h"

#include <algorithm>

namespace ClipKit::Internal {
namespace {

// How the tolerance is shared out.
constexpr double WalkShare = 0.1;
constexpr double FitShare = 0.75;
constexpr double UnevenShare = 0.1; // of a rotation, for importers that do not slerp
constexpr double NegligibleShare = 0.05;

bool isStill(const Span &span)
{
    return std::ranges::all_of(span.parts, &Segment::isFlat);
}

bool isCurved(const Span &span)
{
    return std::ranges::any_of(span.parts, [](const Segment &part) {
        return part.shape == Segment::Shape::Bezier && !part.isFlat();
    });
}

class SamplerBuilder
{
public:
    explicit SamplerBuilder(const SamplerSettings &settings) : m_settings(settings) { }

    std::optional<GltfSampler> build(const Tracks &tracks)
    {
        std::vector<Span> spans;
        if (!walkTogether(tracks, m_settings.start, m_settings.end,
                          WalkShare * m_settings.tolerance,
                          [&spans](const Span &span) { spans.push_back(span); }))
            return {};
        m_type = spans.front().isRotation() ? ChannelType::Quaternion : ChannelType::List;
        m_isCubic = !m_settings.linearOnly && std::ranges::any_of(spans, isCurved);
        for (const Span &span : spans)
            translate(span);

        const auto steps = [](const Span &span) { return span.has(Segment::Shape::Constant); };
        if (std::ranges::all_of(spans, isStill)
            && (std::ranges::all_of(spans, steps) || firstJump() != m_pieces.end())) {
            writeSteps();
        } else {
            makeRoomForJumps();
            m_isCubic ? writeCubics() : writeLines();
        }
        return m_sampler;
    }

private:
    bool isRotation() const { return m_type == ChannelType::Quaternion; }

    /// Into pieces that a cubic sampler can say, or that lines can follow.
    void translate(const Span &span)
    {
        if (isStill(span)) {
            keep(
                Span::constant(span.start(), span.end(), span.valueAt(span.start()), isRotation()));
        } else if (!m_isCubic || (span.blend != Span::Blend::Slerp && isHermite(span))) {
            keep(withUnitEnds(span));
        } else if (span.blend == Span::Blend::Slerp) {
            m_sampler.isApproximate = true;
            bakeSlerp(span, FitShare * m_settings.tolerance,
                      [this](const Span &piece) { keep(piece); });
        } else {
            m_sampler.isApproximate = true;
            // An error e in each of a rotation's four numbers turns it by at most 4e.
            fit([&span](double time) { return span.valueAt(time); }, span.start(), span.end(),
                {.tolerance = FitShare * m_settings.tolerance / (isRotation() ? 4 : 1),
                 .resolution = (span.end() - span.start()) / 32},
                [this](const Span &piece) { keep(piece); });
        }
    }

    /// Handles that were rounded to floats are only near their thirds.
    bool isHermite(const Span &span) const
    {
        const auto isUnit = [](const Numbers &n) {
            return std::abs(Rotation::of(n).length() - 1) < 1e-5;
        };
        if (isRotation() && !(isUnit(span.from()) && isUnit(span.to())))
            return false;
        Span even = span;
        double offset = 0;
        for (Segment &part : even.parts) {
            part = part.asBezier();
            offset = std::max({offset, std::abs(part.outWeight - Segment::Third),
                               std::abs(part.inWeight - Segment::Third)});
            part.outWeight = part.inWeight = Segment::Third;
        }
        constexpr int Samples = 12;
        for (int i = 1; offset > 0 && i < Samples; ++i) {
            const double time = std::lerp(span.start(), span.end(), double(i) / Samples);
            if (distanceBetween(even.valueAt(time), span.valueAt(time), isRotation())
                > FitShare * m_settings.tolerance / 2)
                return false;
        }
        return offset < 0.01;
    }

    void keep(Span piece)
    {
        // A piece of no duration only matters as the very last.
        if (!m_pieces.empty() && m_pieces.back().end() <= m_pieces.back().start())
            m_pieces.pop_back();
        const bool flips = isRotation() && !m_pieces.empty()
            && Rotation::of(m_pieces.back().to()).dot(Rotation::of(piece.from())) < 0;
        for (Segment &part : piece.parts) {
            if (m_isCubic) {
                part = part.asBezier();
                part.outWeight = part.inWeight = Segment::Third;
            }
        }
        m_pieces.push_back(flips ? piece.negated() : piece);
    }

    bool jumps(const Span &before, const Span &after) const
    {
        return distanceBetween(before.to(), after.from(), isRotation())
            > NegligibleShare * m_settings.tolerance;
    }

    std::vector<Span>::iterator firstJump()
    {
        return std::ranges::adjacent_find(
            m_pieces, [this](const Span &a, const Span &b) { return jumps(a, b); });
    }

    /// glTF has no two keys at one time, so what comes before a jump ends one float early.
    void makeRoomForJumps()
    {
        for (size_t i = 0; i + 1 < m_pieces.size(); ++i) {
            Span &piece = m_pieces[i];
            if (!jumps(piece, m_pieces[i + 1]))
                continue;
            m_sampler.hasJumps = true;
            const double end = std::nextafter(float(piece.end()), 0.0F);
            piece = end > piece.start()
                ? piece.between(piece.start(), end)
                : Span::constant(piece.start(), piece.start(), piece.from(), isRotation());
        }
    }

    void appendKey(double time, const Numbers &value)
    {
        if (!m_sampler.times.isEmpty() && m_sampler.times.last() >= float(time))
            return;
        m_sampler.times.append(float(time));
        m_sampler.output.resize(m_sampler.output.size() + value.size() * (m_isCubic ? 3 : 1));
        setOfLastKey(m_isCubic ? 1 : 0, value);
    }

    /// `element` counts back from the last: in a cubic key 0 is the out tangent and 2 the in.
    void setOfLastKey(qsizetype element, const Numbers &numbers)
    {
        const qsizetype first = m_sampler.output.size() - (element + 1) * numbers.size();
        for (qsizetype i = 0; i < numbers.size(); ++i)
            m_sampler.output[first + gltfSlot(m_type, i)] =
                float(std::clamp(numbers[i], -1e30, 1e30));
    }

    void writeSteps()
    {
        m_sampler.interpolation = Interpolation::Constant;
        for (const Span &piece : m_pieces)
            appendKey(piece.start(), piece.from());
        appendKey(m_pieces.back().end(), m_pieces.back().to());
    }

    void writeLines()
    {
        m_sampler.interpolation = Interpolation::Linear;
        // Blender blends the numbers and normalises. Short steps also leave no half turn, where
        // rounding would pick the way round.
        const auto widest = [this](double share) {
            return m_settings.linearOnly
                ? std::max(widestChord(share * m_settings.tolerance), 0.005)
                : 3.14;
        };
        const double ofSlerp = widest(FitShare);
        const double ofCurve = widestChord(UnevenShare * m_settings.tolerance);
        const LineSink append = [this](double time, const Numbers &to) { appendKey(time, to); };
        for (const Span &piece : m_pieces) {
            const bool slerps = piece.blend == Span::Blend::Slerp;
            appendKey(piece.start(), slerps ? piece.from() : piece.valueAt(piece.start()));
            const qsizetype before = m_sampler.times.size();
            followWithLines(piece, FitShare * m_settings.tolerance, append,
                            slerps ? ofSlerp : ofCurve);
            m_sampler.isApproximate |= isCurved(piece) || m_sampler.times.size() > before + 1;
        }
    }

    void writeCubics()
    {
        m_sampler.interpolation = Interpolation::Bezier;
        for (const Span &piece : m_pieces) {
            appendKey(piece.start(), piece.from());
            if (piece.end() <= piece.start())
                continue;
            Numbers out;
            Numbers in;
            for (const Segment &part : piece.parts) {
                out.append(3 * (part.outValue - part.from) / part.duration());
                in.append(3 * (part.to - part.inValue) / part.duration());
            }
            setOfLastKey(0, out);
            appendKey(piece.end(), piece.to());
            setOfLastKey(2, in);
        }
    }

    SamplerSettings m_settings;
    ChannelType m_type = ChannelType::List;
    bool m_isCubic = false;
    std::vector<Span> m_pieces;
    GltfSampler m_sampler;
};

} // namespace

std::optional<GltfSampler> gltfSamplerOf(const Tracks &tracks, const SamplerSettings &settings)
{
    return SamplerBuilder(settings).build(tracks);
}

} // namespace ClipKit::Internal
