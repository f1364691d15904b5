#pragma once

#include "formats/reading.h"

#include <QtCore/QJsonValue>

namespace ClipKit::Internal {

/// A text file's bytes as UTF-8 without a byte-order mark. Without a mark they must be UTF-8.
QByteArray asUtf8(const QByteArray &data);

/// The fewest digits that read back as the same number, in any locale.
CLIPKIT_FORMATS_EXPORT QByteArray numberText(float number);
CLIPKIT_FORMATS_EXPORT QByteArray numberText(double number);

/// A string literal that means the same in JSON and in QML.
CLIPKIT_FORMATS_EXPORT QByteArray stringLiteral(const QString &text);
/// The same for any value.
CLIPKIT_FORMATS_EXPORT QByteArray literal(const QJsonValue &value);

} // namespace ClipKit::Internal
