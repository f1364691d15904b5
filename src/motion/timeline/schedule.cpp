#include "motion/timeline/schedule.h"

#include <algorithm>

namespace ClipKit::Internal {

Schedule::Schedule(std::shared_ptr<const Score> score, ScheduleListener *listener)
    : m_score(std::move(score)),
      m_listener(listener),
      m_steps(m_score->steps.size()),
      m_rootLoops(m_score->root().loops)
{
    m_cells.reserve(m_score->initial.size());
    for (const Numbers &value : m_score->initial)
        m_cells.push_back({value});
    m_pieces.reserve(m_score->writes.size());
    for (const Write &write : m_score->writes)
        m_pieces.push_back(
            {0, write.from.value_or(m_score->initial[write.cell]), int(m_pieces.size())});
}

Ticks Schedule::nextEvent() const
{
    return isFinished() ? Never : m_steps.back().next;
}

void Schedule::advanceTo(Ticks time)
{
    const int root = int(m_steps.size()) - 1;
    m_now = time;
    if (!std::exchange(m_started, true))
        start(root, 0);
    if (nextEvent() <= time)
        advance(root);
    m_cursor = int(m_pieces.size());
    for (const int cell : m_touched) {
        m_cells[cell].touched = false;
        announce(cell);
    }
    m_touched.clear();
}

void Schedule::start(int index, Ticks time)
{
    const Step &step = m_score->steps[index];
    StepState &state = m_steps[index];
    state.loop = 0;
    state.startsChildrenLate = false;
    if (m_score->rules == Score::Rules::Plain)
        state.readInRound = -1;
    // Qt Quick waits for ever for an endless group, even one that it skips.
    const bool blocks = step.loops == 0 && step.loopIsEndless;
    state.running = step.loops != 0 || blocks;
    state.next = blocks ? Never : time;
    if (step.loops != 0)
        startLoop(index, time);
}

void Schedule::startLoop(int index, Ticks time)
{
    const Step &step = m_score->steps[index];
    StepState &state = m_steps[index];
    state.loopStart = time;
    state.next = time;
    state.loopIsNew = true;
    state.child = 0;
    m_legsPlayed += step.children.empty();
    m_cursor = step.firstWrite;
    switch (step.kind) {
    case Step::Kind::Leg:
        break;
    case Step::Kind::Set:
        for (int write = step.firstWrite; write < step.endWrite; ++write)
            put(write, m_score->writes[write].to);
        break;
    case Step::Kind::Marker:
        m_listener->markerReached(step.marker);
        break;
    case Step::Kind::Sequence:
        if (!step.children.empty())
            start(step.children.front(), time);
        break;
    case Step::Kind::Parallel:
        // In its first loop, a parallel runs its children's opening actions before any leg.
        state.startsChildrenLate = state.loop > 0;
        if (!state.startsChildrenLate) {
            for (const int child : step.children)
                start(child, time);
        }
        break;
    }
}

bool Schedule::isLastLoop(int index) const
{
    const bool root = index + 1 == int(m_steps.size());
    const qint64 loops = root ? m_rootLoops : m_score->steps[index].loops;
    return loops >= 0 && m_steps[index].loop + 1 >= loops;
}

void Schedule::advance(int index)
{
    const Step &step = m_score->steps[index];
    StepState &state = m_steps[index];
    const bool root = index + 1 == int(m_steps.size());
    while (state.running && state.next <= m_now) {
        // The new round starts before the old loop's last legs end, so they count as read in it.
        if (root && step.duration && state.loopStart + *step.duration <= m_now
            && !isLastLoop(index))
            ++m_round;
        const bool ended = step.kind == Step::Kind::Leg ? advanceLeg(index)
            : step.kind == Step::Kind::Sequence         ? advanceSequence(index)
            : step.kind == Step::Kind::Parallel         ? advanceParallel(index)
                                                        : true;
        state.loopIsNew = false;
        if (!ended)
            return;
        if (isLastLoop(index) || state.next == state.loopStart) {
            state.running = false;
            return;
        }

        const Ticks period = step.duration.value_or(state.next - state.loopStart);
        const qint64 loops = root ? m_rootLoops : step.loops;
        qint64 skipped = (m_now - state.next) / period;
        if (loops >= 0)
            skipped = std::min(skipped, loops - state.loop - 2);
        state.loop += 1 + skipped;
        if (root && !step.duration)
            ++m_round;
        const Ticks time = state.next + skipped * period;
        startLoop(index, time);
    }
}

bool Schedule::advanceSequence(int index)
{
    const std::vector<int> &children = m_score->steps[index].children;
    StepState &state = m_steps[index];
    while (state.child < children.size()) {
        const int child = children[state.child];
        advance(child);
        state.next = m_steps[child].next;
        if (m_steps[child].running)
            return false;
        if (++state.child < children.size())
            start(children[state.child], state.next);
    }
    return true;
}

bool Schedule::advanceParallel(int index)
{
    StepState &state = m_steps[index];
    std::vector<int> children;
    if (state.loopIsNew)
        children = m_score->steps[index].children;
    while (!state.due.empty() && state.due.front().first <= m_now) {
        children.push_back(state.due.front().second);
        std::pop_heap(state.due.begin(), state.due.end(), std::greater());
        state.due.pop_back();
    }
    std::sort(children.begin(), children.end());

    for (const int child : children) {
        if (state.loopIsNew && state.startsChildrenLate)
            start(child, state.loopStart);
        advance(child);
        if (m_steps[child].running) {
            state.due.emplace_back(m_steps[child].next, child);
            std::push_heap(state.due.begin(), state.due.end(), std::greater());
        } else {
            state.next = std::max(state.next, m_steps[child].next);
        }
    }
    if (!state.due.empty())
        state.next = state.due.front().first;
    return state.due.empty();
}

bool Schedule::hasArrivedEarly(int index) const
{
    return std::ranges::binary_search(m_score->steps[index].arrivals,
                                      m_now - m_steps[index].loopStart);
}

void Schedule::readOrigins(int index)
{
    const Step &step = m_score->steps[index];
    StepState &state = m_steps[index];
    const bool perRound = m_score->rules == Score::Rules::QtQuick && step.loops == 1;
    const bool stale = perRound ? state.readInRound != m_round : state.readInRound < 0;
    state.readInRound = m_round;

    // At a progress of exactly 1 there is no use for `from`. Some easings end a hair short of it.
    const bool atEnd = step.duration && state.loopStart + *step.duration <= m_now;
    if (atEnd && (step.planner ? !state.loopIsNew : step.easing.valueForProgress(1) == 1))
        return;
    for (int i = step.firstWrite; i < step.endWrite; ++i) {
        const Write &write = m_score->writes[i];
        if (!write.from && (stale || (write.rereads && state.loopIsNew))) {
            m_listener->aboutToRead(write.cell);
            m_pieces[i].from = valueOf(write.cell);
        }
    }
}

bool Schedule::advanceLeg(int index)
{
    const Step &step = m_score->steps[index];
    StepState &state = m_steps[index];
    m_cursor = step.firstWrite;
    readOrigins(index);

    if (state.loopIsNew) {
        std::shared_ptr<const Course> course;
        if (step.planner) {
            QList<Numbers> origins;
            for (int i = step.firstWrite; i < step.endWrite; ++i)
                origins.append(m_pieces[i].from);
            course = step.planner(origins, std::exchange(state.hasPlayed, true));
        }
        const Ticks duration = course ? course->duration : step.duration.value_or(0);
        state.legEnd = std::min(state.loopStart + duration, Never);
        for (int i = step.firstWrite; i < step.endWrite; ++i) {
            m_pieces[i].legStart = state.loopStart;
            m_pieces[i].legDuration = duration;
            m_pieces[i].course = course;
        }
    }

    const bool ended = state.legEnd <= m_now;
    const auto arrival = std::ranges::upper_bound(step.arrivals, m_now - state.loopStart);
    state.next = arrival == step.arrivals.end() ? state.legEnd : state.loopStart + *arrival;
    for (int i = step.firstWrite; i < step.endWrite; ++i) {
        const Write &write = m_score->writes[i];
        if (write.route == Write::Route::AtEnd) {
            if (ended ? (isLastLoop(index) || step.duration == 0)
                        && step.easing.valueForProgress(1) == 1
                      : hasArrivedEarly(index))
                put(i, write.to);
            continue;
        }
        if (ended)
            m_cells[write.cell].running.erase(i);
        else
            m_cells[write.cell].running.insert(i);
        put(i, writtenValueAt(*m_score, m_pieces[i], std::min(m_now, state.legEnd)));
    }
    return ended;
}

void Schedule::put(int write, const Numbers &value)
{
    const int cell = m_score->writes[write].cell;
    CellState &state = m_cells[cell];
    state.value = value;
    state.writtenAt = m_now;
    state.writtenBy = write;
    if (!std::exchange(state.touched, true))
        m_touched.push_back(cell);
    m_listener->cellWritten(cell);
}

void Schedule::assign(int cell, const Numbers &value)
{
    m_cells[cell].value = value;
}

Numbers Schedule::valueOf(int cell) const
{
    const CellState &state = m_cells[cell];
    const auto isLatest = [&state](int write, Ticks time) {
        return std::pair(time, write) > std::pair(state.writtenAt, state.writtenBy);
    };
    const auto after = state.running.lower_bound(m_cursor);
    if (after != state.running.begin() && isLatest(*std::prev(after), m_now))
        return writtenValueAt(*m_score, m_pieces[*std::prev(after)], m_now);
    const Ticks before = m_now - m_score->tick();
    if (after != state.running.end() && isLatest(*state.running.rbegin(), before))
        return writtenValueAt(*m_score, m_pieces[*state.running.rbegin()], before);
    return state.value;
}

void Schedule::announce(int cell)
{
    const CellState &state = m_cells[cell];
    const int winner = state.running.empty() ? -1 : *state.running.rbegin();
    // A leg that has just ended keeps the cell for this tick, if it was written later.
    const bool held = winner < 0
        || (state.writtenAt == m_now
            && (state.writtenBy > winner
                || (state.writtenBy == winner && hasArrivedEarly(m_score->writes[winner].step))));
    if (held)
        m_listener->pieceBegins(cell, {m_now, state.value});
    if (winner >= 0) {
        Piece piece = m_pieces[winner];
        piece.start = held ? m_now + m_score->tick() : m_now;
        m_listener->pieceBegins(cell, piece);
    }
}

void Schedule::announceAll()
{
    for (int cell = 0; cell < int(m_cells.size()); ++cell)
        announce(cell);
}

} // namespace ClipKit::Internal
