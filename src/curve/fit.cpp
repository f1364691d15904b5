#include "curve/fit.h"

#include "curve/rotation.h"

#include <algorithm>
#include <numbers>
#include <optional>
#include <vector>

namespace ClipKit::Internal {
namespace {

constexpr int CoarseSampleCount = 20;
constexpr int FineSampleCount = 61;
/// The rest of the tolerance is for what lies between the samples.
constexpr double SampledShare = 0.9;
constexpr double NoFit = std::numeric_limits<double>::infinity();

struct Attempt
{
    Span span;
    double error = NoFit;
};

/// Finds the best single span between two times, from samples of the function.
class SpanFitter
{
public:
    SpanFitter(const Function &function, const FitSettings &settings)
        : m_function(function), m_settings(settings)
    {
    }

    bool sawBadValue() const { return m_sawBadValue; }

    Numbers valueAt(double time, const Numbers *previous)
    {
        Numbers value = m_function(time);
        if (!fitInKeys(value))
            m_sawBadValue = true;
        if (!m_settings.rotation)
            return value;
        const Rotation unit = Rotation::of(value).normalized();
        return (previous ? unit.alignedTo(Rotation::of(*previous)) : unit).numbers();
    }

    Attempt attempt(double start, const Numbers &from, double end, double limit)
    {
        m_times.clear();
        addClusteredTimes(start, end, CoarseSampleCount);
        Attempt rough = bestSpan(start, from, end);
        if (rough.error > 2 * limit)
            return rough;

        // Between samples the error can be higher, so a close call gets a closer look.
        const size_t roughCount = m_times.size();
        if (rough.error > 0.6 * limit)
            addClusteredTimes(start, end, FineSampleCount);
        if (m_settings.resolution > 0) {
            const double step = std::max(m_settings.resolution, floatStep(end));
            for (auto i = qsizetype((end - start) / step); i > 0; --i)
                addTime(start + double(i) * step, start, end);
        }
        Attempt result = m_times.size() == roughCount ? rough : bestSpan(start, from, end);
        if (result.error <= limit && result.error > 0.6 * limit)
            result.error = std::max(result.error, errorAtPeaks(result.span, 0.6 * limit));
        return result;
    }

private:
    void addTime(double time, double start, double end)
    {
        time = keyTimeNear(time);
        if (time > start && time < end)
            m_times.push_back(time);
    }

    /// Denser towards the ends, where corners and steep tangents hide.
    void addClusteredTimes(double start, double end, int count)
    {
        for (int i = 1; i <= count; ++i) {
            const double fraction = (1 - std::cos(std::numbers::pi * i / (count + 1))) / 2;
            addTime(std::lerp(start, end, fraction), start, end);
        }
    }

    Attempt bestSpan(double start, const Numbers &from, double end)
    {
        std::sort(m_times.begin(), m_times.end());
        m_times.erase(std::unique(m_times.begin(), m_times.end()), m_times.end());
        m_values.clear();
        for (const double time : m_times)
            m_values.push_back(valueAt(time, m_values.empty() ? &from : &m_values.back()));
        const Numbers to = valueAt(end, m_values.empty() ? &from : &m_values.back());

        Attempt line{Span::linear(start, end, from, to, m_settings.rotation)};
        // Near half a turn, rounding could send a slerp the other way.
        if (!m_settings.rotation || Rotation::of(from).dot(Rotation::of(to)) > 0.05
            || m_times.empty())
            line.error = errorOf(line.span);
        const bool plainlyStraight = line.error <= 1e-3 * m_settings.tolerance;
        if (plainlyStraight || m_times.size() < 6)
            return line;

        Attempt cubic{m_settings.smooth ? cubicWithTrueSlopes(line.span) : closestCubic(line.span)};
        cubic.error = errorOf(cubic.span);
        return cubic.error < line.error || m_settings.smooth ? cubic : line;
    }

    double errorOf(const Span &span) const
    {
        double error = 0;
        for (size_t i = 0; i < m_times.size(); ++i) {
            error = std::max(
                error, distanceBetween(span.valueAt(m_times[i]), m_values[i], m_settings.rotation));
        }
        return error;
    }

    /// A corner or a small jump makes a peak of error that is sharper than the samples are dense.
    double errorAtPeaks(const Span &span, double threshold)
    {
        std::vector<double> errors;
        errors.reserve(m_times.size());
        for (size_t i = 0; i < m_times.size(); ++i)
            errors.push_back(
                distanceBetween(span.valueAt(m_times[i]), m_values[i], m_settings.rotation));

        double worst = 0;
        for (size_t i = 0; i < errors.size(); ++i) {
            const bool first = i == 0;
            const bool last = i + 1 == errors.size();
            if (errors[i] < threshold || (!first && errors[i - 1] > errors[i])
                || (!last && errors[i + 1] > errors[i]))
                continue;
            const double low = first ? span.start() : m_times[i - 1];
            const double high = last ? span.end() : m_times[i + 1];
            constexpr int Steps = 9;
            for (int step = 1; step < Steps; ++step) {
                const double time = keyTimeNear(std::lerp(low, high, double(step) / Steps));
                worst = std::max(worst,
                                 distanceBetween(span.valueAt(time), valueAt(time, nullptr),
                                                 m_settings.rotation));
            }
        }
        return worst;
    }

    static Span asCubic(Span line)
    {
        for (Segment &part : line.parts)
            part = part.asBezier();
        if (line.isRotation())
            line.blend = Span::Blend::Normalized;
        return line;
    }

    /// Least squares on the two inner control values, with the ends fixed.
    Span closestCubic(const Span &line) const
    {
        Span cubic = asCubic(line);
        for (qsizetype c = 0; c < cubic.parts.size(); ++c) {
            Segment &part = cubic.parts[c];
            double outOut = 0;
            double outIn = 0;
            double inIn = 0;
            double outMiss = 0;
            double inMiss = 0;
            for (size_t i = 0; i < m_times.size(); ++i) {
                const double u = (m_times[i] - part.start) / part.duration();
                const double out = 3 * u * (1 - u) * (1 - u);
                const double in = 3 * u * u * (1 - u);
                const double miss = m_values[i][c] - (part.from + (part.to - part.from) * u);
                outOut += out * out;
                outIn += out * in;
                inIn += in * in;
                outMiss += out * miss;
                inMiss += in * miss;
            }
            const double determinant = outOut * inIn - outIn * outIn;
            part.outValue += (outMiss * inIn - inMiss * outIn) / determinant;
            part.inValue += (inMiss * outOut - outMiss * outIn) / determinant;
        }
        return cubic;
    }

    /// One-sided differences, so that a corner at either end stays a corner.
    Span cubicWithTrueSlopes(const Span &line)
    {
        constexpr double Reach = 1.0 / 256;
        const auto controlValues = [this](double time, const Numbers &value, double duration) {
            const Numbers closer = valueAt(time + Reach * duration, &value);
            Numbers control = valueAt(time + 2 * Reach * duration, &value);
            for (qsizetype c = 0; c < control.size(); ++c)
                control[c] =
                    value[c] + (4 * (closer[c] - value[c]) - (control[c] - value[c])) / (6 * Reach);
            return control;
        };
        const double duration = line.end() - line.start();
        const Numbers out = controlValues(line.start(), line.from(), duration);
        const Numbers in = controlValues(line.end(), line.to(), -duration);
        Span cubic = asCubic(line);
        for (qsizetype c = 0; c < cubic.parts.size(); ++c) {
            cubic.parts[c].outValue = out[c];
            cubic.parts[c].inValue = in[c];
        }
        return cubic;
    }

    const Function &m_function;
    const FitSettings &m_settings;
    std::vector<double> m_times;
    std::vector<Numbers> m_values;
    bool m_sawBadValue = false;
};

/// Grows a span from `start` by doubling, then bisects. It is never shorter than `shortestEnd`.
Span longestSpan(SpanFitter &fitter, double start, const Numbers &from, double shortestEnd,
                 double end, double guess, double tolerance)
{
    double limit = SampledShare * tolerance;
    Attempt best;
    double good = start;
    double bad = NoFit;
    double next = std::clamp(keyTimeNear(start + guess), shortestEnd, end);
    bool huntingCorner = false;
    while (!fitter.sawBadValue()) {
        Attempt attempt = fitter.attempt(start, from, next, limit);
        if (attempt.error <= limit || (next == shortestEnd && good == start)) {
            best = std::move(attempt);
            good = next;
        } else {
            bad = next;
        }
        if (good == end)
            break;
        if (bad == NoFit) {
            next = std::min(keyTimeNear(good + (good - start)), end);
            if (next == good)
                next = std::min(good + floatStep(good), end);
            continue;
        }

        // A smooth function's error grows steadily. One that leaps from nothing has a corner.
        if (!huntingCorner && best.error < 1e-3 * limit && bad - good < 1.1 * (good - start)) {
            huntingCorner = true;
            limit *= 2e-3;
        }
        if (!huntingCorner && best.error > 0.3 * limit && bad - good < 0.03 * (good - start))
            break;
        next = std::max(keyTimeNear((good + bad) / 2), shortestEnd);
        if (next <= good || next >= bad || (good > start && bad - good < (shortestEnd - start) / 2))
            break;
    }
    return best.span;
}

} // namespace

FitStatus fit(const Function &function, double start, double end, const FitSettings &settings,
              const SpanSink &sink)
{
    start = keyTimeNear(start);
    end = keyTimeNear(end);
    SpanFitter fitter(function, settings);
    Numbers value = fitter.valueAt(start, nullptr);

    // Holds are gathered, so that a hold which ends in a jump is a single step.
    std::optional<Span> hold;
    const auto flushHold = [&] {
        if (hold)
            sink(*hold);
        hold.reset();
    };

    double guess = end - start;
    bool endsOnValue = false;
    for (qsizetype count = 0; start < end; ++count) {
        if (count >= settings.maximumSpans)
            return FitStatus::TooManySpans;
        // Floats crowd together near zero, far closer than any use.
        const double step = std::max(floatStep(start), floatStep(end) / 1024);
        const double shortestEnd = std::min(keyTimeNear(start + step), end);
        const Span span =
            longestSpan(fitter, start, value, shortestEnd, end, guess, settings.tolerance);
        if (fitter.sawBadValue())
            return FitStatus::NotFinite;

        const bool jumps = span.end() == shortestEnd
            && distanceBetween(value, span.to(), settings.rotation) > settings.tolerance;
        if (jumps || span.isFlat()) {
            hold =
                Span::constant(hold ? hold->start() : start, span.end(), value, settings.rotation);
            if (jumps)
                flushHold();
        } else {
            flushHold();
            sink(span);
        }
        guess = std::max(span.end() - start, guess / 4);
        start = span.end();
        value = span.to();
        endsOnValue = !jumps;
    }
    if (fitter.sawBadValue())
        return FitStatus::NotFinite;
    flushHold();
    if (!endsOnValue)
        sink(Span::constant(end, end, value, settings.rotation));
    return FitStatus::Done;
}

} // namespace ClipKit::Internal
