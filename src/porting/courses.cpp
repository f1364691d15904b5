#include "porting/courses.h"

#include "clip/extent.h"

#include <algorithm>

namespace ClipKit::Internal {

double courseTolerance(const QList<Numbers> &values, Tolerance tolerance)
{
    Extent extent;
    for (const Numbers &value : values)
        extent.include(0, value[0]);
    const ChannelType type =
        values.first().size() > 1 ? ChannelType::Quaternion : ChannelType::Number;
    // The rest is left for lowering, and for the legs that start where this one ends.
    return extent.absolute(type, tolerance) / 4;
}

std::vector<Span> fittedSpans(const Function &function, Ticks duration, double resolution,
                              double tolerance)
{
    const double end = secondsOf(duration);
    const Numbers last = function(end);
    const bool rotation = last.size() > 1;
    std::vector<Span> spans;
    fit(function, 0, end, {.tolerance = tolerance, .rotation = rotation, .resolution = resolution},
        [&spans](const Span &span) {
            if (span.start() < span.end())
                spans.push_back(span);
        });
    if (!spans.empty())
        spans.back() = spans.back().retimed(spans.back().start(), end);
    spans.push_back(Span::constant(end, end, last, rotation));
    return spans;
}

std::vector<Span> spansThroughSamples(const QList<double> &samples, Ticks duration, double jump,
                                      Tolerance tolerance)
{
    const qsizetype gaps = samples.size() - 1;
    const double gap = gaps > 0 ? secondsOf(duration) / double(gaps) : 1;
    const auto valueAt = [&](double time) {
        const double place = std::clamp(time / gap, 0.0, double(gaps));
        const auto index = qsizetype(place);
        const double head = samples[index];
        const double tail = samples[std::min(index + 1, gaps)];
        const double fraction = place - double(index);
        return Numbers{
            std::lerp(head, tail, std::abs(tail - head) > jump ? std::round(fraction) : fraction)};
    };
    const auto [low, high] = std::minmax_element(samples.begin(), samples.end());
    return fittedSpans(valueAt, duration, gap, courseTolerance({{*low}, {*high}}, tolerance));
}

Planner remembering(Planner planner)
{
    struct Answer
    {
        QList<Numbers> from;
        bool again;
        std::shared_ptr<const Course> course;
    };
    constexpr qsizetype Remembered = 4;
    return [planner = std::move(planner),
            answers = std::make_shared<QList<Answer>>()](const QList<Numbers> &from, bool again) {
        for (const Answer &answer : std::as_const(*answers)) {
            if (answer.from == from && answer.again == again)
                return answer.course;
        }
        if (answers->size() == Remembered)
            answers->removeFirst();
        answers->append({from, again, planner(from, again)});
        return answers->constLast().course;
    };
}

} // namespace ClipKit::Internal
