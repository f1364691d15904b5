#pragma once

#include "editor/editorglobal.h"

#include <QtCore/QList>
#include <QtCore/QMap>

#include <QtCore/QString>
#include <compare>

namespace ClipKit::Internal::Editing {

/// A curve of the current clip. A rotation has three components while it is shown as angles.
struct CurveId
{
    qsizetype channel = -1;
    qsizetype component = -1;

    auto operator<=>(const CurveId &) const = default;
};

struct KeyId
{
    CurveId curve;
    qsizetype index = -1;

    bool operator==(const KeyId &) const = default;
};

/// Ascending, and each once.
using KeyIndices = QList<qsizetype>;
/// No curve stands in it with an empty list.
using Selection = QMap<CurveId, KeyIndices>;

/// The bindings that give a key its time and its value, as they are written. Empty where none does.
struct KeyLock
{
    QString time;
    QString value;
};
using Locks = QMap<CurveId, QMap<qsizetype, KeyLock>>;

CLIPKIT_EDITOR_EXPORT KeyIndices united(const KeyIndices &a, const KeyIndices &b);
CLIPKIT_EDITOR_EXPORT Selection united(Selection a, const Selection &b);
CLIPKIT_EDITOR_EXPORT Selection without(Selection a, const Selection &b);
CLIPKIT_EDITOR_EXPORT bool includes(const Selection &whole, const Selection &part);
/// From `first` up to, but not including, `end`.
CLIPKIT_EDITOR_EXPORT KeyIndices indicesBetween(qsizetype first, qsizetype end);

} // namespace ClipKit::Internal::Editing
