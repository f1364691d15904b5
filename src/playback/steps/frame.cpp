#include "playback/steps/frame.h"

#include <algorithm>

namespace ClipKit::Internal {

uint32_t Layout::addPose(uint32_t nodeCount, uint32_t floatCount)
{
    m_turns.append({m_size, 4 * nodeCount});
    m_numbers.append({m_size + 4 * nodeCount, floatCount - 4 * nodeCount});
    m_spareTurns = m_spareNumbers = m_spareChoices = 0;
    return std::exchange(m_size, m_size + floatCount);
}

uint32_t Layout::take(Runs &runs, uint32_t &spare, uint32_t count)
{
    if (spare < count) {
        spare = std::max(count, runs.isEmpty() ? 0 : 2 * runs.back().count);
        runs.append({std::exchange(m_size, m_size + spare), 0});
    }
    spare -= count;
    return runs.back().first + std::exchange(runs.back().count, runs.back().count + count);
}

Frame Layout::noDifference() const
{
    Frame frame(m_size);
    for (const auto [first, count] : m_turns) {
        for (uint32_t i = first; i < first + count; i += 4)
            frame[i] = 1;
    }
    return frame;
}

uint32_t Layout::maskIndex(uint32_t index) const
{
    for (const auto [first, count] : m_turns) {
        if (index >= first && index < first + count)
            return first + (index - first) / 4;
    }
    return index;
}

} // namespace ClipKit::Internal
