#pragma once

#include <QtCore/QStringList>

namespace Testing {

/// A row for each of programs/ that this build can run, with the columns "name" and "ending".
void addProgramRows(bool withFormats, bool onlyQml = false);

/// The command has to succeed, and say `ending` and nothing else.
void verifyEnding(const QStringList &command, const QString &ending);

/// Of the present row.
void verifyEndingInQmlTool(const QString &modules);

} // namespace Testing
