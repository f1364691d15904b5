#include "editor/saving.h"

#include "formats/writing.h"

#include <QtCore/QCryptographicHash>

namespace ClipKit::Internal::Editing {
namespace {

QByteArray stampFor(const QByteArray &body)
{
    return "// Exported by ClipKit's editor, which replaces this file only while it is unchanged ("
        + QCryptographicHash::hash(body, QCryptographicHash::Sha1).toHex().left(12) + ").\n";
}

bool isUntouchedExport(const QString &path)
{
    QFile file(path);
    // Version control may have changed the line ends, and an editor added a byte order mark.
    if (!file.open(QIODevice::ReadOnly | QIODevice::Text))
        return false;
    const QByteArray firstLine = file.readLine().replace("\xEF\xBB\xBF", "");
    return firstLine == stampFor(file.readAll());
}

} // namespace

Diagnostics saveClips(const QString &path, const ClipFile &file, int current,
                      const WriteOptions &options)
{
    if (clipFormatOf(path) != ClipFormat::Qml)
        return writeClipFile(path, file, options);

    const auto failure = [&path](const QString &cause) {
        return Diagnostics{Diagnostic::error(QDir::toNativeSeparators(path) + ": " + cause)};
    };
    if (QFileInfo(path).size() > 0 && !isUntouchedExport(path))
        return failure(
            "it was written or changed by hand, so it is not replaced; choose another name");
    const auto text = writeClipData({{file.clips.at(current)}}, ClipFormat::Qml, path, options);
    if (!text)
        return text.diagnostics();
    const QString fault = writeAtomically(path, stampFor(*text) + *text);
    return fault.isNull() ? text.diagnostics() : failure(fault);
}

} // namespace ClipKit::Internal::Editing
