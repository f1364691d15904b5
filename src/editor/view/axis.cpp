#include "editor/view/axis.h"

#include <QtCore/QLocale>

#include <algorithm>

namespace ClipKit::Internal::Editing {

void Axis::setPixels(double low, double high)
{
    m_lowPixel = low;
    m_length = std::abs(high - low) >= 1 ? high - low : 1;
}

double Axis::allowedSize(double size, double around) const
{
    // Any closer, and the steps between floats would fill the view.
    return std::clamp(size, std::min(std::max(1e-4, std::abs(around) * 1e-5), m_limit),
                      2 * m_limit);
}

void Axis::place(double low, double size)
{
    if (!std::isfinite(low) || !std::isfinite(size))
        return;
    size = allowedSize(size, low + size / 2);
    low = std::max(-m_limit, std::min(low, m_limit - size));
    m_range = {low, low + size};
}

void Axis::pan(double pixels)
{
    place(m_range.low - pixels / scale(), m_range.size());
}

bool Axis::reveal(Interval wanted)
{
    const double size = m_range.size();
    const bool isInside = wanted.low >= m_range.low && wanted.high <= m_range.high;
    const bool overlaps = wanted.high >= m_range.low && wanted.low <= m_range.high;
    if (wanted.isEmpty() || isInside || (overlaps && wanted.size() > size))
        return false;
    const double margin = std::clamp((size - wanted.size()) / 2, 0.0, size / 4);
    place(wanted.low < m_range.low || wanted.size() > size ? wanted.low - margin
                                                           : wanted.high + margin - size,
          size);
    return true;
}

void Axis::zoom(double factor, double pixel)
{
    const double anchor = fromPixel(pixel);
    const double size = allowedSize(m_range.size() / factor, anchor);
    place(anchor - (anchor - m_range.low) * size / m_range.size(), size);
}

void Axis::frame(Interval wanted, double margin, double fallback)
{
    if (wanted.isEmpty())
        return;
    const double share = std::max(0.5, 1 - 2 * margin / std::abs(m_length));
    const bool single = wanted.size() <= 1e-6 * std::max(1.0, std::abs(wanted.middle()));
    const double size = allowedSize(single ? fallback : wanted.size() / share, wanted.middle());
    place(wanted.middle() - size / 2, size);
}

Ticks::Ticks(Interval range, double gap)
{
    const double power = std::pow(10, std::floor(std::log10(gap)));
    for (const int multiple : {1, 2, 5, 10}) {
        step = multiple * power;
        divisions = multiple == 2 ? 4 : 5;
        if (step >= gap)
            break;
    }
    const double first = std::floor(range.low / step);
    const double count = std::min(std::ceil(range.high / step) - first, 1000.0);
    for (int i = 0; i <= count; ++i)
        numbers.append((first + i) * step + 0.0); // adding 0 drops the sign of -0
}

QString Ticks::label(double number) const
{
    QLocale locale;
    locale.setNumberOptions(QLocale::OmitGroupSeparator);
    const int exponent = int(std::floor(std::log10(step) + 1e-9));
    if (exponent < 6)
        return locale.toString(number, 'f', std::max(0, -exponent));
    return locale.toString(number, 'g', 7);
}

} // namespace ClipKit::Internal::Editing
