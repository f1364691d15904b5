#pragma once

#include "curve/smalllist.h"
#include "playback/sampling/footprint.h"
#include "playback/sampling/program.h"
#include "playback/sampling/segmentcopy.h"

#include <span>

namespace ClipKit::Internal {

/// Runs a program: it holds the latest values, and where in the knots it found them.
/// The values stay at one address for as long as the cursor lives, even if it is moved.
class CLIPKIT_CORE_EXPORT Cursor
{
public:
    Cursor() = default;
    /// Starts with the values at time 0. The program may be null.
    explicit Cursor(std::shared_ptr<const Program> program);

    void sample(double seconds) { sampleInto(seconds, m_floats.data()); }
    /// The same into floats that stay in the cache from cursor to cursor, if the program allows.
    /// Only the channels that move are there, and only until this thread samples again.
    const float *sampleBriefly(double seconds);
    /// Its program too, if that is so small that it is unlikely to be shared.
    void addTo(Footprint &footprint) const;

    bool suitsSegmentCopy() const { return m_program && SegmentCopy::suits(*m_program); }
    void copySegment(double seconds, SegmentCopy &copy);

    const Program &program() const { return *m_program; }
    const float *floats() const { return m_floats.data(); }
    std::span<const float> values(size_t channel) const
    {
        const Program::Range range = m_program->rangeOf(channel);
        return {m_floats.data() + range.first, range.count};
    }

private:
    void sampleInto(double seconds, float *floats);
    void aimAtSharedRows(const Block &block, double seconds, BlendJob &job);
    void aimAtOwnRow(const Block &block, BlendJob &job);
    void unpack(double seconds, float *floats);

    std::shared_ptr<const Program> m_program;
    Floats m_floats;

    /// The knot in use for each run, and then room for a list of lanes.
    SmallList<uint32_t, 4> m_knots;
};

} // namespace ClipKit::Internal
