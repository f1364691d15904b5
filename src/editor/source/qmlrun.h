#pragma once

#include "editor/source/qmlfile.h"

#include <QtQml/QQmlEngine>

namespace ClipKit::Internal::Editing {

/// Keeps its warnings, and prints none.
class QuietEngine : public QQmlEngine
{
public:
    explicit QuietEngine(const QStringList &importPaths);

    QStringList said;
};

/// One line of imports for running a part of a file that has these.
QString headerForParts(const QStringList &imports);

/// The clips of a QML file in its order, each called by its name or else its id.
struct CLIPKIT_EDITOR_EXPORT QmlClips
{
    /// Runs the file, out of sight.
    static Result<QmlClips> of(const QString &path, const QStringList &importPaths);

    /// For a document: each clip as it is written, and also as it is played if that differs. Their
    /// names are made unique.
    QList<AnimationClip> editable() const;
    /// `clips` are the editable ones.
    QmlOrigin originOf(const QList<AnimationClip> &clips, const QString &path) const;

    QList<AnimationClip> played = {};
    QByteArray content = {};
    /// One for each of editable().
    QList<Declaration> declarations = {};
};

} // namespace ClipKit::Internal::Editing
