#pragma once

#include "motion/timeline/excerpt.h"

namespace ClipKit::Qml {

/// Runs a copy of a schedule ahead of time, and cuts each voice's future into windows.
///
/// A window ends where a loop that moves the voice does. So a loop is baked once however often it
/// plays, each voice keeps its own period, and float time never gets coarse.
class Lookahead : private Internal::Recording
{
public:
    struct Window
    {
        Internal::Ticks start = 0;
        Internal::Excerpt excerpt;
    };

    explicit Lookahead(std::shared_ptr<const Internal::Score> score);

    /// The present has taken a turn that was not foreseen.
    void invalidate() { m_ahead.reset(); }
    /// Drops what lies behind the present.
    void forgetBefore(Internal::Ticks time);
    /// The window that the present lies in.
    Window windowOf(size_t voice, const Internal::Schedule &present);

private:
    void loopBegins(const Internal::Step &step, Internal::Ticks time) override;
    void findPacemakers(int index, const std::vector<int> &voiceOfCell);

    std::shared_ptr<const Internal::Score> m_score;
    std::optional<Internal::Schedule> m_ahead;
    /// The voices of each outermost loop that is short enough for a window, by step.
    QHash<const Internal::Step *, std::set<int>> m_pacemakers;
    std::vector<std::deque<Internal::Ticks>> m_cuts; // for each voice; the first is in the past
};

/// -1 for a cell that no voice has.
std::vector<int> voicesOfCells(const Internal::Score &score);

} // namespace ClipKit::Qml
