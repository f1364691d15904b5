#pragma once

#include "editor/source/patch.h"

namespace ClipKit::Internal::Editing {

/// A QML file that edits are written back into. Every save patches the text as it was first read,
/// so that the places in it stay good.
class CLIPKIT_EDITOR_EXPORT QmlFile
{
public:
    /// The path may be empty for a file that cannot be written.
    QmlFile(QString path, const QByteArray &content);

    const QString &path() const { return m_path; }
    const QmlText &text() const { return m_text; }

    struct Edit
    {
        const Declaration *declaration;
        AnimationClip clip;
        QList<Bar> bars;
    };
    /// Returns why nothing was written, if it was not. The paths are where QML finds its modules.
    QString save(const QList<Edit> &edits, const QStringList &importPaths);

private:
    QString m_path;
    QByteArray m_onDisk;
    QmlText m_text;
    QByteArray m_byteOrderMark;
    bool m_isUtf8;
    /// By the start of their declaration.
    QMap<qsizetype, QList<Splice>> m_saved;
};

/// The clips of a document that were written in QML, by their names there.
struct QmlOrigin
{
    std::shared_ptr<QmlFile> file;
    QMap<QString, Declaration> declarations;
};

} // namespace ClipKit::Internal::Editing
