#pragma once

#include <ClipKit/Global>

#include <QtCore/QStringList>

namespace ClipKit::Internal {

/// What the text of a QML file says about its clips, without being run.
struct CLIPKIT_FORMATS_EXPORT QmlOutline
{
    struct Declaration
    {
        /// Its `name` if that is a literal, or else its id.
        QString name;
        QString text;
        int line = 1;
        int column = 1;
        /// Each property whose value is worked out, as "line 4: value: 2 * height".
        QStringList bindings = {};
        /// It is in an inline component that the file does not use.
        bool isUnused = false;
    };

    explicit QmlOutline(const QString &source);

    QStringList imports;
    /// Without those that stand inside another clip.
    QList<Declaration> clips;
};

} // namespace ClipKit::Internal
