#include "motion/timeline/score.h"

#include <algorithm>

namespace ClipKit::Internal {
namespace {

std::optional<Ticks> durationOfAllLoops(const Step &step)
{
    if (step.isEndless())
        return Never;
    if (step.loops == 0 || step.duration == 0)
        return 0;
    if (!step.duration)
        return {};
    return *step.duration > Never / step.loops ? Never : *step.duration * step.loops;
}

void measureGroup(Step &group, const std::vector<Step> &steps)
{
    group.duration = 0;
    group.loopIsEndless = false;
    for (const int child : group.children) {
        const std::optional<Ticks> own = durationOfAllLoops(steps[child]);
        group.loopIsEndless = group.loopIsEndless || steps[child].isEndless();
        if (!own || !group.duration)
            group.duration.reset();
        else if (group.kind == Step::Kind::Sequence)
            group.duration = std::min(*group.duration + *own, Never);
        else
            group.duration = std::max(*group.duration, *own);
    }
}

} // namespace

CellGroup Score::addCells(const ChannelValue &value)
{
    const QList<Numbers> values = cellValues(value);
    const CellGroup cellGroup{value.type(), int(initial.size()), int(values.size())};
    initial.insert(initial.end(), values.begin(), values.end());
    return cellGroup;
}

int Score::add(Step step, const std::vector<Write> &own)
{
    const int index = int(steps.size());
    step.firstWrite =
        step.children.empty() ? int(writes.size()) : steps[step.children.front()].firstWrite;
    for (const Write &write : own) {
        writes.push_back(write);
        writes.back().step = index;
    }
    step.endWrite = int(writes.size());
    if (!step.children.empty())
        measureGroup(step, steps);
    steps.push_back(std::move(step));
    return index;
}

Score Score::playedOnce() const
{
    Score once = *this;
    for (Step &step : once.steps) {
        if (step.loops < 0 || &step == &once.steps.back())
            step.loops = 1;
        if (!step.children.empty())
            measureGroup(step, once.steps);
    }
    return once;
}

QList<Numbers> cellValues(const ChannelValue &value)
{
    if (value.type() == ChannelType::Quaternion)
        return {value.numbers()};
    QList<Numbers> values;
    for (const double number : value.numbers())
        values.append(Numbers{number});
    return values;
}

std::vector<Write> writesFor(const CellGroup &cellGroup, const std::optional<ChannelValue> &from,
                             const ChannelValue &to, Write pattern)
{
    const QList<Numbers> starts = from ? cellValues(*from) : QList<Numbers>();
    const QList<Numbers> ends = cellValues(to);
    std::vector<Write> writes;
    for (int i = 0; i < cellGroup.cellCount; ++i) {
        pattern.cell = cellGroup.firstCell + i;
        pattern.to = ends[i];
        if (from)
            pattern.from = starts[i];
        writes.push_back(pattern);
    }
    return writes;
}

} // namespace ClipKit::Internal
