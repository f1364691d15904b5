#pragma once

#include <ClipKit/Global>

#include <QtCore/QStringList>

namespace ClipKit::Internal {

/// `; did you mean "x"?` for the candidate that is fewest edits from `name`. Empty if there are
/// none.
CLIPKIT_CORE_EXPORT QString suggestion(const QString &name, QStringList candidates);

} // namespace ClipKit::Internal
