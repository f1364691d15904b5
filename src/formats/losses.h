#pragma once

#include "formats/clipfile.h"

namespace ClipKit::Internal {

/// What new data is known to have from the file that it would replace.
enum class Kinship : quint8 {
    Unknown,
    /// Its clips were read from there.
    SameSource,
    /// It is that very model, with other animations.
    SameModel
};

/// What the file at `path` has and `data` lacks, as a clause. It is empty only if there is no file,
/// an empty one, or one that `data` is known to be an update of.
QString lossOfReplacing(const QString &path, const QByteArray &data, ClipFormat format,
                        ReadOptions options, Kinship kinship);

/// False for none, and for those that exporters give to every animation.
bool isTellingName(const QString &name);

/// The first line of QML that we write, which shows whether the rest has been changed.
QByteArray qmlSealOf(const QByteArray &body);

} // namespace ClipKit::Internal
