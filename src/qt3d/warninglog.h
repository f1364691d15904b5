#pragma once

#include "clip/result.h"

#include <QtCore/QLoggingCategory>
#include <QtCore/QSet>

#include <functional>

namespace ClipKit::Internal {

/// Takes all that is wrong at present, and speaks of each fault once for as long as it lasts.
using WarningSink = std::function<void(const Diagnostics &)>;

inline WarningSink mapperLog()
{
    return [known = QSet<QString>()](const Diagnostics &warnings) mutable {
        static const QLoggingCategory category("clipkit.mapper");
        const QSet<QString> earlier = std::exchange(known, {});
        for (const Diagnostic &warning : warnings) {
            known.insert(warning.message);
            if (!earlier.contains(warning.message))
                qCWarning(category).noquote() << warning.message;
        }
    };
}

} // namespace ClipKit::Internal
