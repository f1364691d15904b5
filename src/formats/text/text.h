#pragma once

#include "formats/reading.h"

namespace ClipKit::Internal {

/// A text file's bytes as UTF-8 without a byte-order mark, however an editor saved them.
QByteArray asUtf8(const QByteArray &data, Reading &reading);

/// The fewest digits that read back as the same number, in any locale.
CLIPKIT_FORMATS_EXPORT QByteArray numberText(float number);
CLIPKIT_FORMATS_EXPORT QByteArray numberText(double number);

/// A string literal that means the same in JSON and in QML.
CLIPKIT_FORMATS_EXPORT QByteArray stringLiteral(const QString &text);

} // namespace ClipKit::Internal
