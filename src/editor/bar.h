#pragma once

#include <QtCore/QString>

#include <array>
#include <cmath>

namespace ClipKit::Internal::Editing {

/// A NestedClip, as the editor shows it.
struct Bar
{
    enum Number : quint8 { At, From, To };
    static constexpr std::array Names{"at", "from", "to"};

    double start() const { return numbers[At]; }
    double end() const { return start() + (numbers[To] - numbers[From]) * stretch + tail; }

    QString label;
    /// In seconds.
    std::array<double, 3> numbers = {};
    /// The binding, or the marker's name, that gives each number. Empty where it can be edited.
    std::array<QString, 3> locks = {};
    /// Of the clip inside.
    double length = 0;
    /// How long it lasts for each second of that clip, which follows from its rate and its loops.
    double stretch = 1;
    bool isBackwards = false;
    /// What its stagger adds.
    double tail = 0;

    bool operator==(const Bar &) const = default;
};

} // namespace ClipKit::Internal::Editing
