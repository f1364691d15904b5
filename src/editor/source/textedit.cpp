#include "editor/source/textedit.h"

#include <QtCore/QRegularExpression>

namespace ClipKit::Internal::Editing {

QString spliced(const QString &source, QList<Splice> splices)
{
    std::ranges::stable_sort(splices, {}, [](const Splice &splice) {
        return std::pair(splice.range.start, splice.range.end);
    });
    QString result;
    qsizetype done = 0;
    for (const auto &[range, text] : std::as_const(splices)) {
        result += QStringView(source).sliced(done, std::max(range.start, done) - done);
        result += text;
        done = std::max(done, range.end);
    }
    return result + source.sliced(done);
}

qsizetype TextEdit::skipBlanks(qsizetype offset, int direction) const
{
    const auto isBlank = [this](qsizetype at) {
        return at >= 0 && at < m_text.source().size()
            && QStringView(u" \t").contains(m_text.source()[at]);
    };
    while (isBlank(direction < 0 ? offset - 1 : offset))
        offset += direction;
    return offset;
}

/// `end` itself if no separator follows.
qsizetype TextEdit::afterSeparator(qsizetype end, QChar separator) const
{
    const QStringView rest = QStringView(m_text.code()).sliced(end);
    const QChar *next =
        std::ranges::find_if_not(rest, [](QChar letter) { return letter.isSpace(); });
    return next != rest.end() && *next == separator ? end + (next - rest.begin()) + 1 : end;
}

qsizetype TextEdit::lineEndAfter(qsizetype offset) const
{
    const qsizetype end = m_text.source().indexOf(u'\n', offset);
    return end < 0 ? m_text.source().size()
                   : end - (end > offset && m_text.source()[end - 1] == u'\r' ? 1 : 0);
}

bool TextEdit::startsLine(qsizetype offset) const
{
    return skipBlanks(offset, -1) == m_text.offsetOf(m_text.lineOf(offset), 1);
}

/// But for a comment.
bool TextEdit::endsLine(qsizetype offset) const
{
    const qsizetype end = lineEndAfter(offset);
    return QStringView(m_text.code()).sliced(offset, end - offset).trimmed().isEmpty()
        && m_text.at({offset, end}).count("/*") <= m_text.at({offset, end}).count("*/");
}

bool TextEdit::isAloneOnItsLines(TextRange range, QChar separator) const
{
    return startsLine(range.start) && endsLine(afterSeparator(range.end, separator));
}

QString TextEdit::lineBreakAt(qsizetype offset) const
{
    const qsizetype start = m_text.offsetOf(m_text.lineOf(offset), 1);
    const bool hasReturn =
        QStringView(m_text.source()).sliced(lineEndAfter(offset)).startsWith(u'\r');
    return (hasReturn ? "\r\n" : "\n") + m_text.at({start, skipBlanks(start, 1)});
}

QString TextEdit::colonOf(const QmlBinding &binding) const
{
    const QString between = m_text.at({binding.start + binding.name.size(), binding.value.start});
    return between.trimmed() == u":" && !between.contains(u'\n') ? between : QStringLiteral(": ");
}

void TextEdit::replace(TextRange range, QString text)
{
    if (m_text.source()[range.start] == u'\'' && text.startsWith(u'"') && !text.contains(u'\''))
        text = u'\'' + text.sliced(1, text.size() - 2) + u'\'';
    if (text != m_text.at(range))
        m_splices.append({range, text});
}

/// With the space on one side of it, or with its lines if they would be empty.
void TextEdit::remove(TextRange range)
{
    const TextRange wide{skipBlanks(range.start, -1), skipBlanks(range.end, 1)};
    const bool isLast = wide.end == lineEndAfter(range.end);
    if (startsLine(range.start) && isLast)
        range = {wide.start, m_text.offsetOf(m_text.lineOf(range.end) + 1, 1)};
    else if (startsLine(range.start) || (wide.start == range.start && !isLast))
        range.end = wide.end;
    else
        range.start = wide.start;
    m_splices.append({range, {}});
}

void TextEdit::changeBindings(const QmlObject &object, const QStringList &removed,
                              const Bindings &added)
{
    const QmlBinding *last = nullptr;
    for (const QmlBinding &binding : object.bindings) {
        const qsizetype before = skipBlanks(binding.start, -1) - 1;
        if (!removed.contains(binding.name)) {
            const bool isEarly =
                object.children.empty() || binding.start < object.children.front().start;
            last = isEarly && !binding.isInGroup && binding.objects.empty() ? &binding : last;
        } else if (m_text.code()[before] == u';') {
            m_splices.append(Splice{{before, binding.end}, {}});
        } else {
            remove({binding.start, afterSeparator(binding.end, u';')});
        }
    }
    for (const auto &[name, value] : added) {
        const QString binding = name + (last ? colonOf(*last) : QStringLiteral(": ")) + value;
        const qsizetype inside = object.brace + 1;
        if (last && isAloneOnItsLines(*last, u';')) {
            const bool isClosed = afterSeparator(last->end, u';') != last->end;
            insert(lineEndAfter(last->end),
                   lineBreakAt(last->start) + binding + (isClosed ? ";" : ""));
        } else if (last) {
            insert(last->end, "; " + binding);
        } else if (endsLine(inside)) {
            insert(lineEndAfter(inside),
                   lineBreakAt(m_text.offsetOf(m_text.lineOf(inside) + 1, 1)) + binding);
        } else {
            insert(inside, u' ' + binding + (value.endsWith(u'}') ? "" : ";"));
        }
    }
}

void TextEdit::changeList(const QList<TextRange> &items, bool hasCommas, QSet<qsizetype> removed,
                          QMap<qsizetype, QStringList> added)
{
    const QString comma = hasCommas ? QStringLiteral(",") : QString();
    const auto withComma = [&](qsizetype index) { return afterSeparator(items[index].end, u','); };
    if (removed.size() == items.size() && added.contains(-1)) {
        removed.remove(0);
        added[0] = added.take(-1);
        m_splices.append({items[0], added[0].takeFirst()});
    }
    QList<qsizetype> kept;
    for (qsizetype i = 0; i < items.size(); ++i) {
        if (!removed.contains(i)) {
            kept.append(i);
            continue;
        }
        const qsizetype start = items[i].start;
        while (removed.contains(i + 1)
               && m_text.at({withComma(i), items[i + 1].start}).trimmed().isEmpty()
               && (startsLine(start) || m_text.lineOf(start) == m_text.lineOf(items[i + 1].start)))
            ++i;
        remove({start, withComma(i)});
    }

    const bool endsInComma = withComma(items.size() - 1) != items.last().end;
    const bool isTight = items.size() > 1 && withComma(0) == items[1].start;
    for (const qsizetype index : std::as_const(kept)) {
        const TextRange item = items[index];
        const bool isAlone = isAloneOnItsLines(item, u',');
        const QString gap = isAlone ? lineBreakAt(item.start)
            : isTight               ? QString()
                                    : QStringLiteral(" ");
        const QStringList after = added.value(index);
        for (const QString &text : index == kept.first() ? added.value(-1) : QStringList())
            insert(item.start, text + comma + gap);

        const bool isFollowed = index != kept.last() || endsInComma;
        const bool hasComma = withComma(index) != item.end;
        const bool needsComma = isFollowed || (isAlone && !after.isEmpty());
        if (!after.isEmpty() && !isAlone)
            insert(item.end, comma + gap + after.join(comma + gap));
        if (hasComma && !needsComma)
            m_splices.append(Splice{{withComma(index) - 1, withComma(index)}, {}});
        else if (hasCommas && needsComma && !hasComma)
            insert(item.end, comma);
        if (!after.isEmpty() && isAlone)
            insert(lineEndAfter(withComma(index)),
                   gap + after.join(comma + gap) + (isFollowed ? comma : QString()));
    }
}

void TextEdit::appendLines(const QmlObject &object, const QStringList &lines)
{
    const qsizetype brace = object.end - 1;
    const QString outer = lineBreakAt(object.start);
    const QString second = lineBreakAt(m_text.offsetOf(m_text.lineOf(object.brace) + 1, 1));
    const QString step = startsLine(brace) && second.size() > outer.size()
        ? second.sliced(outer.size())
        : outer.contains(u'\t') ? QStringLiteral("\t")
                                : QStringLiteral("    ");
    QString text;
    for (const QString &line : lines) {
        const qsizetype blanks = line.size() - line.trimmed().size();
        text += outer + step.repeated(1 + blanks / 4) + line.trimmed();
    }
    if (startsLine(brace)) // whole lines, since those above may be going
        insert(skipBlanks(brace, -1),
               text.sliced(text.indexOf(u'\n') + 1) + outer.first(outer.indexOf(u'\n') + 1));
    else
        m_splices.append(Splice{{skipBlanks(brace, -1), brace}, text + outer});
}

QString TextEdit::objectLike(const QmlObject &model, const Bindings &bindings) const
{
    const auto gapAt = [this](TextRange range) {
        const QString code = m_text.code().sliced(range.start, range.end - range.start);
        const QString mark = code.contains(u';') ? QStringLiteral(";") : QString();
        return code.contains(u'\n') ? mark + lineBreakAt(range.end)
            : code.size() > 3       ? mark + u' '
                                    : code;
    };
    std::vector<QmlBinding> own = model.bindings;
    std::erase_if(own, [](const QmlBinding &binding) { return binding.isInGroup; });
    const bool isPlain = !own.empty() && own.size() == model.bindings.size();
    const QString opening =
        own.empty() ? QStringLiteral(" ") : gapAt({model.brace + 1, own.front().start});
    const QString between = isPlain && own.size() > 1 ? gapAt({own[0].end, own[1].start})
        : opening.contains(u'\n')                     ? opening
                                                      : QStringLiteral("; ");
    QStringList texts;
    for (const auto &[name, value] : bindings)
        texts.append(name + (own.empty() ? QStringLiteral(": ") : colonOf(own.front())) + value);
    const QString closing = isPlain ? gapAt({own.back().end, model.end - 1})
        : startsLine(model.end - 1) ? lineBreakAt(model.end - 1)
                                    : QStringLiteral(" ");
    return m_text.at({model.start, model.brace + 1}) + opening + texts.join(between) + closing
        + u'}';
}

} // namespace ClipKit::Internal::Editing
