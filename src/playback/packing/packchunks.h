#pragma once

#include <QtCore/QByteArray>
#include <QtCore/QList>

// The outside of a .clippack file: its version, and chunks that each have a checksum. The first
// chunk is the directory, which is compressed. Damage throws a PackFault.
namespace ClipKit::Internal {

/// Each with its checksum in front.
QList<QByteArrayView> chunksOf(const QByteArray &data);
QByteArrayView contentOf(QByteArrayView chunk);
/// The directory, from the first chunk's content.
QByteArray expanded(QByteArrayView frame);

QByteArray padded(QByteArray bytes, qsizetype size);

} // namespace ClipKit::Internal
