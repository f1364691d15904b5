#pragma once

#include "editor/bar.h"
#include "editor/editorglobal.h"
#include "editor/source/textedit.h"

#include <QtCore/QUrl>

namespace ClipKit::Internal::Editing {

/// Where an object was written. The line is 0 if no QML has made it.
struct SourcePlace
{
    QUrl url;
    int line = 0;
    int column = 0;

    bool operator==(const SourcePlace &) const = default;
};

CLIPKIT_EDITOR_EXPORT SourcePlace placeOf(const QObject *object);
/// That of a clip's first channel, which for an instance of a component is not the clip's own.
CLIPKIT_EDITOR_EXPORT SourcePlace placeOfKeys(QObject *clip);
CLIPKIT_EDITOR_EXPORT QObjectList nestedClipsOf(QObject *clip);
/// Without its locks.
CLIPKIT_EDITOR_EXPORT Bar barOf(const QObject *nested);

/// QML that gives this value.
QByteArray literalOf(QVariant value);

/// A clip as a running program had it, and where its parts stand in the text of its file.
struct CLIPKIT_EDITOR_EXPORT Declaration
{
    /// `clip` is a Clip or an AnimationClip, and `text` is that of `url`.
    static Declaration of(QObject *clip, const QmlText &text, const QUrl &url);
    /// Whether a channel of this type has its keys spelt out.
    static bool holdsKeys(const QString &type);
    /// Whether this property of a channel, a key or a marker has a say in the curves.
    static bool shapes(const QString &property);

    /// The binding that a change of this range would touch, or null.
    const Splice *bindingIn(TextRange range) const;

    AnimationClip clip;
    QList<Bar> bars = {};
    /// Why none of it can be written back.
    QString fault = {};

    // Offsets of objects, which are -1 for one that is not written there.
    qsizetype start = -1;
    QList<qsizetype> channelStarts = {};
    QList<qsizetype> barStarts = {};

    /// Whatever is worked out, in order, each with a literal for the value that it had.
    QList<Splice> bindings = {};
};

// Without the clip.
CLIPKIT_EDITOR_EXPORT QDataStream &operator<<(QDataStream &stream, const Declaration &declaration);
CLIPKIT_EDITOR_EXPORT QDataStream &operator>>(QDataStream &stream, Declaration &declaration);

} // namespace ClipKit::Internal::Editing
