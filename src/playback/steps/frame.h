#pragma once

#include "curve/rotation.h"
#include "curve/smalllist.h"
#include "playback/sampling/floats.h"

#include <ClipKit/Global>

namespace ClipKit::Internal {

/// Every number that one player mixes. A pose lies in it just as in Pose::numbers().
using Frame = Floats;

/// Floats that lie side by side in a frame.
struct Run
{
    uint32_t first = 0;
    uint32_t count = 0;
};
using Runs = SmallList<Run, 1>;

/// The runs of the indices below `count` for which `holds` is true.
template<typename Predicate>
Runs runsWhere(uint32_t count, Predicate holds)
{
    Runs runs;
    for (uint32_t i = 0; i < count; ++i) {
        if (!holds(i))
            continue;
        if (runs.isEmpty() || runs.back().first + runs.back().count != i)
            runs.append({i, 0});
        ++runs.back().count;
    }
    return runs;
}

/// Which of a frame's floats are unit quaternions, as w, x, y, z, and which are plain numbers. It
/// only grows, so that frames outlast a change of clip.
class CLIPKIT_CORE_EXPORT Layout
{
public:
    uint32_t size() const { return m_size; }
    const Runs &turns() const { return m_turns; }
    const Runs &numbers() const { return m_numbers; }
    /// Indices, of which a blend takes the heaviest.
    const Runs &choices() const { return m_choices; }

    // These return where the new floats start.
    uint32_t addPose(uint32_t nodeCount, uint32_t floatCount);
    uint32_t addTurn() { return take(m_turns, m_spareTurns, 4); }
    uint32_t addNumbers(uint32_t count) { return take(m_numbers, m_spareNumbers, count); }

    uint32_t addChoice() { return take(m_choices, m_spareChoices, 1); }

    /// No rotation, and 0.
    Frame noDifference() const;

    /// A mask is as long as a frame, and has one float for each number or rotation. This is where.
    uint32_t maskIndex(uint32_t index) const;

private:
    /// Runs double in length, so that there are few of them however the two kinds take turns.
    uint32_t take(Runs &runs, uint32_t &spare, uint32_t count);

    uint32_t m_size = 0;
    Runs m_turns;
    Runs m_numbers;
    Runs m_choices;
    // How far the last run of each kind may yet grow.
    uint32_t m_spareTurns = 0;
    uint32_t m_spareNumbers = 0;
    uint32_t m_spareChoices = 0;
};

inline Rotation rotationAt(const float *numbers)
{
    return {numbers[0], numbers[1], numbers[2], numbers[3]};
}

inline void storeRotation(const Rotation &rotation, float *numbers)
{
    numbers[0] = float(rotation.w);
    numbers[1] = float(rotation.x);
    numbers[2] = float(rotation.y);
    numbers[3] = float(rotation.z);
}

} // namespace ClipKit::Internal
