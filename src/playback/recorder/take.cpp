#include "playback/recorder/take.h"

#include <algorithm>

namespace ClipKit::Internal {
namespace {

/// Few, since a live player compiles them again in each frame.
constexpr size_t KeysAhead = 8;

} // namespace

std::optional<Diagnostic> Take::append(const QString &name, double time, const ChannelValue &value)
{
    const size_t place = m_places.value(name, m_traces.size());
    const bool isNew = place == m_traces.size();
    const QString fault = name.isEmpty() ? QStringLiteral("it has no name")
        : isNew                          ? Trace(name, value.type()).faultOf(time, value)
                                         : m_traces[place].faultOf(time, value);
    if (!fault.isNull()) {
        return Diagnostic::error(QStringLiteral(R"(the sample of "%1" at %2 s is refused: %3)")
                                     .arg(name, QString::number(time, 'g', 15), fault));
    }
    m_first = isEmpty() ? time : std::min(m_first, time);
    m_last = isEmpty() ? time : std::max(m_last, time);
    if (isNew) {
        m_places.insert(name, place);
        m_traces.emplace_back(name, value.type());
    }
    m_traces[place].append(time, value, tolerance);
    m_traces[place].forgetBefore(origin());
    ++m_revision;
    return checkPrecision(m_traces[place], value);
}

std::optional<Diagnostic> Take::checkPrecision(const Trace &trace, const ChannelValue &value)
{
    // The range is not known yet, so short of a distance only a coarse rounding is a sure fault.
    const double allowed = tolerance.absolute > 0 ? tolerance.absolute
                                                  : std::max(tolerance.value * trace.range(), 0.01);
    for (const double number : value.numbers()) {
        if (std::abs(number - double(float(number))) > allowed
            && !m_imprecise.contains(trace.name())) {
            m_imprecise.append(trace.name());
            return Diagnostic::warning(
                QStringLiteral(
                    R"(a float cannot hold "%1" to the tolerance; subtract an origin of %2)")
                    .arg(trace.name(), QString::number(std::round(number), 'f', 0)));
        }
    }
    return {};
}

void Take::clear()
{
    m_traces.clear();
    m_places.clear();
    m_imprecise.clear();
    m_first = m_last = 0;
    ++m_revision;
}

void Take::setWindow(double seconds)
{
    m_first = origin(); // a wider one does not bring back what is gone
    m_window = seconds;
    ++m_revision;
}

std::pair<AnimationClip, double> Take::excerpt(double first, double last) const
{
    AnimationClip clip;
    clip.setTolerance(tolerance);
    clip.setLength(length());
    double reach = qInf();
    for (const Trace &trace : m_traces) {
        const auto [channel, until] = trace.excerpt(origin(), first, last, KeysAhead);
        clip.appendChannel(channel);
        reach = std::min(reach, until);
    }
    return {clip, reach};
}

bool Take::cover(Stretch &stretch, double time) const
{
    const double now = origin() + time;
    if (stretch.revision == m_revision && now >= stretch.first && now < stretch.last)
        return false;
    const auto [clip, reach] = excerpt(now, now);
    stretch = {*CompiledClip::compile(clip), m_revision, now, reach};
    return true;
}

} // namespace ClipKit::Internal
