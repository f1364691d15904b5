#pragma once

#include <QtCore/QString>

#include <functional>

namespace ClipKit::EditorApp {

using PathHandler = std::function<void(const QString &path)>;

// The platform's dialogs. They return at once, and call `chosen` only if a file is chosen.

void chooseFileToOpen(const QString &title, const QString &filters, const QString &folder,
                      const PathHandler &chosen);
/// The suggestion's extension is added to a name that has none.
void chooseFileToWrite(const QString &title, const QString &filter, const QString &suggestion,
                       const PathHandler &chosen);

} // namespace ClipKit::EditorApp
