#pragma once

#include "formats/qml/qmltext.h"

#include <QtCore/QMap>
#include <QtCore/QSet>

namespace ClipKit::Internal::Editing {

struct Splice
{
    TextRange range;
    QString text;

    bool operator==(const Splice &) const = default;
};

/// Those at one place go in in the order given.
QString spliced(const QString &source, QList<Splice> splices);

/// Names and values, in the order in which they are written.
using Bindings = QList<std::pair<QString, QString>>;

/// Gathers changes to QML text, each laid out like the text round it.
class TextEdit
{
public:
    explicit TextEdit(const QmlText &text) : m_text(text) { }

    const QList<Splice> &splices() const { return m_splices; }

    /// A string keeps its kind of quotes.
    void replace(TextRange range, QString text);
    void changeBindings(const QmlObject &object, const QStringList &removed, const Bindings &added);
    /// `added` is by the index of the item that they follow, or -1.
    void changeList(const QList<TextRange> &items, bool hasCommas, QSet<qsizetype> removed,
                    QMap<qsizetype, QStringList> added);
    /// The lines come without the object's indentation.
    void appendLines(const QmlObject &object, const QStringList &lines);
    /// A new object that is spaced like this one.
    QString objectLike(const QmlObject &model, const Bindings &bindings) const;
    /// What ends a line here, and indents the next like this one.
    QString lineBreakAt(qsizetype offset) const;

private:
    void insert(qsizetype offset, const QString &text)
    {
        m_splices.append({{offset, offset}, text});
    }
    void remove(TextRange range);
    qsizetype skipBlanks(qsizetype offset, int direction) const;
    qsizetype afterSeparator(qsizetype end, QChar separator) const;
    qsizetype lineEndAfter(qsizetype offset) const;
    bool startsLine(qsizetype offset) const;
    bool endsLine(qsizetype offset) const;
    bool isAloneOnItsLines(TextRange range, QChar separator) const;
    QString colonOf(const QmlBinding &binding) const;

    const QmlText &m_text;
    QList<Splice> m_splices;
};

} // namespace ClipKit::Internal::Editing
