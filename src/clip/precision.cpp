#include "clip/precision.h"

#include "clip/tracks.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace ClipKit::Internal {
namespace {

std::pair<double, double> finiteBoundsOf(const QList<double> &numbers)
{
    std::pair bounds{qInf(), -qInf()};
    for (const double number : numbers) {
        if (std::isfinite(number))
            bounds = {std::min(bounds.first, number), std::max(bounds.second, number)};
    }
    return bounds;
}

double roundingErrorOf(double number)
{
    return std::abs(float(std::clamp(number, -1e30, 1e30)) - number);
}

/// A float that prints as the number does is what the number was written from.
bool isPrintedFloat(double number)
{
    std::array<char, 40> text;
    const char *end = std::to_chars(text.data(), text.data() + text.size(), float(number)).ptr;
    return QByteArrayView(text.data(), end).toDouble() == number;
}

} // namespace

std::optional<RoundingLoss> roundingLossOf(const QList<QList<double>> &components,
                                           Tolerance tolerance)
{
    constexpr double RoundingOfSmallNumbers = 5e-7; // those below 16, where no origin would help
    double range = 0;
    for (const QList<double> &numbers : components) {
        const auto [low, high] = finiteBoundsOf(numbers);
        range = std::max(range, high - low);
    }
    const double allowed =
        std::max(RoundingOfSmallNumbers,
                 absoluteTolerance(ChannelType::Number, range > 0 ? range : 1, 0, tolerance));
    for (qsizetype component = 0; component < components.size(); ++component) {
        for (qsizetype key = 0; key < components[component].size(); ++key) {
            const double number = components[component][key];
            if (std::abs(number) > 1e30)
                return {{component, key, QStringLiteral("no key holds %1; remove it").arg(number)}};
            if (!(roundingErrorOf(number) > allowed) || isPrintedFloat(number))
                continue;
            const auto [low, high] = finiteBoundsOf(components[component]);
            const double step = std::pow(10, std::floor(std::log10(high > low ? high - low : 1)));
            return {{component, key,
                     QStringLiteral("a key would hold %1 only to within %2, where the tolerance is "
                                    "%3; subtract an origin of %4")
                         .arg(QString::number(number, 'g', 15),
                              QString::number(roundingErrorOf(number), 'g', 2),
                              QString::number(allowed, 'g', 2),
                              QString::number(std::floor(low / step) * step, 'g', 15))}};
        }
    }
    return {};
}

std::optional<RoundingLoss> roundingLossOfTimes(const QList<double> &times)
{
    constexpr double Unnoticed = 1e-4; // so that a jump may be written as two close times
    for (qsizetype key = 1; key < times.size(); ++key) {
        const double gap = std::abs(times[key] - times[key - 1]);
        const double error = std::max(roundingErrorOf(times[key]), roundingErrorOf(times[key - 1]));
        if (gap > 0 && error > std::max(gap / 10, Unnoticed)) {
            return {
                {0, key,
                 QStringLiteral("keys that are %1 s apart at %2 s are held only to within %3 s; "
                                "count from a later start, or split the recording")
                     .arg(QString::number(gap, 'g', 2), QString::number(times[key], 'g', 12),
                          QString::number(error, 'g', 2))}};
        }
    }
    return {};
}

} // namespace ClipKit::Internal
