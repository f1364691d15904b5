#include "ClipKit/Qt3D/quick/lookahead.h"

#include <algorithm>

namespace ClipKit::Qml {

using Internal::Ticks;

namespace {

constexpr Ticks LongestWindow = 20 * Internal::Second;
constexpr qint64 MostLegsAhead = 20'000;

} // namespace

std::vector<int> voicesOfCells(const Internal::Score &score)
{
    std::vector<int> voices(score.initial.size(), -1);
    for (size_t i = 0; i < score.voices.size(); ++i)
        std::fill_n(voices.begin() + score.voices[i].firstCell, score.voices[i].cellCount, int(i));
    return voices;
}

Lookahead::Lookahead(std::shared_ptr<const Internal::Score> score)
    : Recording(score->initial.size()), m_score(std::move(score)), m_cuts(m_score->voices.size())
{
    findPacemakers(int(m_score->steps.size()) - 1, voicesOfCells(*m_score));
}

void Lookahead::findPacemakers(int index, const std::vector<int> &voiceOfCell)
{
    const Internal::Step &step = m_score->steps[index];
    if (step.loops == 1 || step.loopIsEndless || step.duration.value_or(0) > LongestWindow) {
        for (const int child : step.children)
            findPacemakers(child, voiceOfCell);
        return;
    }
    for (int write = step.firstWrite; write < step.endWrite; ++write)
        m_pacemakers[&step].insert(voiceOfCell[m_score->writes[write].cell]);
}

void Lookahead::loopBegins(const Internal::Step &step, Ticks time)
{
    const auto voices = m_pacemakers.constFind(&step);
    if (voices == m_pacemakers.cend())
        return;
    for (const int voice : *voices)
        m_cuts[voice].push_back(time);
}

void Lookahead::forgetBefore(Ticks time)
{
    for (size_t voice = 0; m_ahead && voice < m_cuts.size(); ++voice) {
        std::deque<Ticks> &cuts = m_cuts[voice];
        while (cuts.size() > 1 && cuts[1] <= time)
            cuts.pop_front();
        if (time - cuts.front() >= LongestWindow)
            cuts.front() = time;
        Recording::forgetBefore(m_score->voices[voice], cuts.front());
    }
}

Lookahead::Window Lookahead::windowOf(size_t voice, const Internal::Schedule &present)
{
    const Ticks now = present.time();
    // After a short lag it is worth catching up, which keeps windows in step with their loops.
    if (!m_ahead || present.legsPlayed() - m_ahead->legsPlayed() > MostLegsAhead) {
        clear();
        std::fill(m_cuts.begin(), m_cuts.end(), std::deque{now});
        m_ahead = present;
        m_ahead->setListener(this);
        m_ahead->announceAll();
    }
    while (m_ahead->nextEvent() <= now)
        m_ahead->advanceTo(m_ahead->nextEvent());
    forgetBefore(now);

    std::deque<Ticks> &cuts = m_cuts[voice];
    const Ticks start = cuts.front();
    while (cuts.size() == 1 && m_ahead->nextEvent() <= start + LongestWindow
           && m_ahead->legsPlayed() - present.legsPlayed() < MostLegsAhead)
        m_ahead->advanceTo(m_ahead->nextEvent());

    Ticks end = m_ahead->isFinished() ? m_ahead->time() : m_ahead->nextEvent();
    end = std::min({end, start + LongestWindow, cuts.size() > 1 ? cuts[1] : Internal::Never});
    end = std::max(end, now + m_score->tick());
    if (cuts.size() == 1 || end < cuts[1])
        cuts.insert(cuts.begin() + 1, end);
    return {start, excerpt(m_score->voices[voice], start, end, End::Open)};
}

} // namespace ClipKit::Qml
