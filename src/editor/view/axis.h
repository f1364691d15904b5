#pragma once

#include "editor/curve.h"

namespace ClipKit::Internal::Editing {

/// Maps seconds or values to pixels. It never zooms or pans beyond what keys can hold.
class CLIPKIT_EDITOR_EXPORT Axis
{
public:
    /// `limit` is the farthest from 0 that it goes.
    Axis(Interval range, double limit) : m_range(range), m_limit(limit) { }

    /// Where the low and the high end are drawn, in either order.
    void setPixels(double low, double high);
    Interval range() const { return m_range; }
    double toPixel(double number) const { return m_lowPixel + (number - m_range.low) * scale(); }
    double fromPixel(double pixel) const { return m_range.low + (pixel - m_lowPixel) / scale(); }
    /// Pixels per unit; negative if the axis runs upwards.
    double scale() const { return m_length / m_range.size(); }

    void pan(double pixels);
    /// Pans until some of `wanted` is in view, and if it can all of it. Returns whether it has.
    bool reveal(Interval wanted);
    /// A factor above 1 zooms in. What is at `pixel` stays there.
    void zoom(double factor, double pixel);
    /// Shows `wanted` with `margin` pixels round it. A single number keeps `fallback` units in
    /// view.
    void frame(Interval wanted, double margin, double fallback);

private:
    double allowedSize(double size, double around) const;
    void place(double low, double size);

    Interval m_range;
    double m_limit;
    double m_lowPixel = 0;
    double m_length = 1;
};

/// Round numbers within a range, at least `gap` apart.
struct CLIPKIT_EDITOR_EXPORT Ticks
{
    Ticks(Interval range, double gap);
    QString label(double number) const;

    double step = 1;
    /// How many minor steps make one.
    int divisions = 5;
    /// From the last one below the range to the first one above it.
    QList<double> numbers;
};

} // namespace ClipKit::Internal::Editing
