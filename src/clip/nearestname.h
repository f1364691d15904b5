#pragma once

#include <ClipKit/Global>

#include <QtCore/QStringList>

namespace ClipKit::Internal {

/// `; did you mean "x"?` for the candidate that is fewest edits from `name`. Empty if none is
/// near: within one edit in three letters, or the same but for a prefix or a suffix.
CLIPKIT_CORE_EXPORT QString suggestion(const QString &name, QStringList candidates);

} // namespace ClipKit::Internal
