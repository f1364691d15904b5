#pragma once

#include <QtCore/QLocale>

#include <cmath>
#include <optional>

namespace ClipKit::Internal::Editing {

/// Without group separators, so that "1,5" is never read as fifteen.
inline QLocale plainLocale(QLocale locale = {})
{
    locale.setNumberOptions(QLocale::OmitGroupSeparator | QLocale::RejectGroupSeparator);
    return locale;
}

inline QString displayText(double number)
{
    return plainLocale().toString(number + 0.0, 'g', 6);
}

/// As the user's language writes numbers, or as C does.
inline std::optional<double> typedNumber(const QString &text)
{
    for (const QLocale &locale : {plainLocale(), plainLocale(QLocale::c())}) {
        bool ok = false;
        if (const double number = locale.toDouble(text.trimmed(), &ok); ok && std::isfinite(number))
            return number;
    }
    return {};
}

} // namespace ClipKit::Internal::Editing
