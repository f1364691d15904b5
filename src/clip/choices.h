#pragma once

#include "clip/channel.h"

#include <functional>

// The values of discrete channels, whose keys are only indices.
namespace ClipKit::Internal {

/// As files keep it: a URL is a string, and an enum or a whole number is an int.
QVariant plainChoice(const QVariant &value);
bool isChoice(const QVariant &plain);

/// The one of `count` that a number stands for.
inline size_t choiceIndex(double number, size_t count)
{
    return number >= 0.5 ? size_t(std::min(number + 0.5, double(count - 1))) : 0;
}

/// It is appended if it is missing. A bool and a number are never the same.
CLIPKIT_CORE_EXPORT qsizetype indexAmong(QVariantList &choices, const QVariant &value);

/// Steps at the same times, to what `change` makes of each value.
QList<KeyFrame> heldKeys(QList<KeyFrame> keys, const std::function<double(double)> &change);

/// The discrete channel with that number in place of each value, and those choices.
CLIPKIT_CORE_EXPORT Channel renumbered(const Channel &channel,
                                       const std::function<double(const QVariant &)> &numberOf,
                                       const QVariantList &choices = {});

/// Gives two discrete channels one list, without changing the first one's keys. Others stay as they
/// are.
CLIPKIT_CORE_EXPORT void shareChoices(Channel &first, Channel &second);

} // namespace ClipKit::Internal
