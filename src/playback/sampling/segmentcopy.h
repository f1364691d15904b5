#pragma once

#include "playback/sampling/program.h"

namespace ClipKit::Internal {

/// The present segment of a clip that is one channel of few keys. A player that has it among its
/// own members reads no other memory for as long as it stays there.
class SegmentCopy
{
public:
    using Values = std::array<float, 4 * WidestVector>;

    static bool suits(const Program &program)
    {
        constexpr double ShortestMean = 0.1;
        if (program.channels.size() != 1 || program.blocks.size() != 1 || !program.copies.empty()
            || !program.colors.empty() || !program.constants.empty())
            return false;
        const Block &block = program.blocks[0];
        return block.shared.count > 1 && !block.form.packed && block.result == program.channels[0]
            && size_t(2) * block.planeCount * block.stride <= MostFloats
            && program.length > ShortestMean * block.shared.count;
    }

    void clear() { m_start = m_end = 0; }

    /// The job must be aimed at rows of a program that suits.
    void take(const Block &block, const BlendJob &job, float start, float end)
    {
        m_blend = block.blend;
        m_start = start;
        m_end = end;
        m_endSlopeScale = job.endSlopeScale;
        m_stride = uint8_t(job.stride);
        m_lanes = uint8_t(job.lanes);
        m_slerpTerms = uint8_t(job.slerpTerms);
        m_to = uint8_t(job.to - job.from);
        m_endSlopes = uint8_t(job.endSlopes ? job.endSlopes - job.from : 0);
        std::copy_n(job.from, 2 * m_to, m_rows.data());
    }

    /// False unless the time is within it.
    bool sample(double seconds, Values &values) const
    {
        if (!(float(seconds) > m_start && float(seconds) < m_end))
            return false;
        m_blend({.from = m_rows.data(),
                 .to = &m_rows[m_to],
                 .endSlopes = &m_rows[m_endSlopes],
                 .stride = m_stride,
                 .lanes = m_lanes,
                 .endSlopeScale = m_endSlopeScale,
                 .slerpTerms = m_slerpTerms,
                 .fraction = float((seconds - m_start) / (double(m_end) - m_start)),
                 .result = values.data()});
        return true;
    }

private:
    static constexpr size_t MostFloats = 28;

    BlendFunction m_blend = nullptr;
    float m_start = 0;
    float m_end = 0;
    float m_endSlopeScale = 1;
    uint8_t m_stride = 0;
    uint8_t m_lanes = 0;
    uint8_t m_slerpTerms = 0;
    // Where those are in the rows.
    uint8_t m_to = 0;
    uint8_t m_endSlopes = 0;
    std::array<float, MostFloats + WidestVector> m_rows{};
};

} // namespace ClipKit::Internal
