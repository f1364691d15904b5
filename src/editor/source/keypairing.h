#pragma once

#include "editor/source/textedit.h"

namespace ClipKit::Internal::Editing {

/// A key or a marker as QML would have it.
struct SpeltKey
{
    QString time;
    QString value;
    /// All that it says but its time.
    QString rest;
    /// Its value is a binding, so that no other key can be taken for it.
    bool isBound = false;
};

/// For each key of `after`, which of `before` it is, or -1 for a new one. Both are in order of
/// time, and so are the pairs, unless `mayPass` lets a key that has only moved overtake others.
QList<qsizetype> pairedKeys(const QList<SpeltKey> &before, const QList<SpeltKey> &after,
                            bool mayPass);

} // namespace ClipKit::Internal::Editing
