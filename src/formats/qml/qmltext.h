#pragma once

#include "formats/clipfile.h"

#include <vector>

namespace ClipKit::Internal {

struct TextRange
{
    qsizetype start = 0;
    qsizetype end = 0;

    bool operator==(const TextRange &) const = default;
};

struct QmlObject;

struct QmlBinding : TextRange
{
    /// "easing.type", also where that stands in a group.
    QString name;
    TextRange value;
    /// If the value is an object, or a list of them.
    std::vector<QmlObject> objects;
    bool isInGroup = false;
};

struct QmlObject : TextRange
{
    /// Without its qualifier. Empty if there is no object.
    QString type;
    qsizetype brace = 0;
    std::vector<QmlBinding> bindings;
    std::vector<QmlObject> children;

    const QmlBinding *find(QStringView name) const
    {
        const auto found = std::ranges::find(bindings, name, &QmlBinding::name);
        return found == bindings.end() ? nullptr : &*found;
    }
    /// What its default property, which has this name, holds in either spelling.
    const std::vector<QmlObject> &itemsOf(QStringView name) const
    {
        return find(name) ? find(name)->objects : children;
    }
};

/// QML source, and where its objects and their bindings stand. Scripts are only stepped over.
class CLIPKIT_FORMATS_EXPORT QmlText
{
public:
    explicit QmlText(const QString &text = {});

    const QString &source() const { return m_source; }
    /// The same length, but with comments blank and strings full of underscores.
    const QString &code() const { return m_code; }
    QString at(TextRange range) const
    {
        return m_source.sliced(range.start, range.end - range.start);
    }

    /// Both count from 1. -1 if there is no such line.
    qsizetype offsetOf(int line, int column) const;
    int lineOf(qsizetype offset) const;
    QStringList imports() const;

    /// The one whose type's name starts there.
    QmlObject objectAt(qsizetype start) const { return parse(start, 0); }
    QmlObject objectAround(qsizetype offset) const;

    /// The items of a list, or the arguments of a call such as Qt.vector3d(). Nothing for any other
    /// expression.
    std::optional<QList<TextRange>> partsOf(TextRange expression) const;
    /// Those of its parts, or else itself, that are worked out and not spelt out.
    QList<TextRange> computedIn(TextRange expression) const;

private:
    QmlObject parse(qsizetype start, int depth) const;
    qsizetype parseMember(QmlObject &object, qsizetype start, int depth) const;
    TextRange trimmed(TextRange range) const;

    QString m_source;
    QString m_code;
    QList<qsizetype> m_lineStarts{0};
};

} // namespace ClipKit::Internal
