#include "formats/qml/qmltext.h"

#include <QtCore/QRegularExpression>

namespace ClipKit::Internal {

namespace {

constexpr int DeepestObject = 64;

QString codeOf(const QString &source)
{
    static const QRegularExpression inert(
        R"(//[^\n]*+|/\*[\s\S]*?\*/|"(?:[^"\\\n]++|\\.)*+"|'(?:[^'\\\n]++|\\.)*+'|`(?:[^`\\]++|\\.)*+`)");
    QString code = source;
    for (const QRegularExpressionMatch &match : inert.globalMatch(source)) {
        const qsizetype quote = match.capturedView().startsWith(u'/') ? 0 : 1;
        for (qsizetype i = match.capturedStart() + quote; i < match.capturedEnd() - quote; ++i) {
            if (quote || code[i] != u'\n')
                code[i] = quote ? u'_' : u' ';
        }
    }
    return code;
}

int depthChangeOf(QChar letter)
{
    return QStringView(u"{[(").contains(letter) - QStringView(u"}])").contains(letter);
}

/// Just after the bracket that closes the one at `open`, or -1.
qsizetype endOfBlock(const QString &code, qsizetype open)
{
    int depth = 0;
    for (qsizetype i = open; i < code.size(); ++i) {
        depth += depthChangeOf(code[i]);
        if (depth == 0)
            return i + 1;
    }
    return -1;
}

qsizetype endOfExpression(const QString &code, qsizetype start)
{
    const auto goesOn = [&](qsizetype lineEnd) {
        const QStringView operators = u"+-*/?:&|.";
        return operators.contains(QStringView(code).first(lineEnd).trimmed().back())
            || operators.contains(QStringView(code).sliced(lineEnd).trimmed().left(1));
    };
    int depth = 0;
    for (qsizetype i = start; i < code.size(); ++i) {
        depth += depthChangeOf(code[i]);
        if (depth < 0 || (depth == 0 && (code[i] == u';' || (code[i] == u'\n' && !goesOn(i)))))
            return i;
    }
    return code.size();
}

QRegularExpressionMatch matchAt(const QRegularExpression &pattern, const QString &code,
                                qsizetype start)
{
    return pattern.match(code, start, QRegularExpression::NormalMatch,
                         QRegularExpression::AnchorAtOffsetMatchOption
                             | QRegularExpression::DontCheckSubjectStringMatchOption);
}

} // namespace

QmlText::QmlText(const QString &text) : m_source(text), m_code(codeOf(text))
{
    for (qsizetype end = text.indexOf(u'\n'); end >= 0; end = text.indexOf(u'\n', end + 1))
        m_lineStarts.append(end + 1);
}

qsizetype QmlText::offsetOf(int line, int column) const
{
    return line >= 1 && line <= m_lineStarts.size() ? m_lineStarts[line - 1] + column - 1 : -1;
}

int QmlText::lineOf(qsizetype offset) const
{
    return int(std::ranges::upper_bound(m_lineStarts, offset) - m_lineStarts.begin());
}

QStringList QmlText::imports() const
{
    static const QRegularExpression importLine(R"((?<![\w.])import\s+[^;\n]+)");
    QStringList lines;
    for (const QRegularExpressionMatch &match :
         importLine.globalMatch(m_code.left(m_code.indexOf(u'{'))))
        lines.append(at(trimmed({match.capturedStart(), match.capturedEnd()})));
    return lines;
}

TextRange QmlText::trimmed(TextRange range) const
{
    while (range.start < range.end && m_code[range.start].isSpace())
        ++range.start;
    while (range.start < range.end && m_code[range.end - 1].isSpace())
        --range.end;
    return range;
}

QmlObject QmlText::parse(qsizetype start, int depth) const
{
    static const QRegularExpression head(R"((?:\w++\.)*+(\w++)\s*+(?:on\s++[\w.]++\s*+)?\{)");
    if (start < 0 || start >= m_code.size() || depth > DeepestObject)
        return {};
    const QRegularExpressionMatch match = matchAt(head, m_code, start);
    const qsizetype end = match.hasMatch() ? endOfBlock(m_code, match.capturedEnd() - 1) : -1;
    if (end < 0)
        return {};
    QmlObject object{{start, end}, match.captured(1), match.capturedEnd() - 1, {}, {}};
    for (qsizetype next = object.brace + 1; next < end - 1;) {
        const bool isGap = m_code[next].isSpace() || m_code[next] == u';';
        next = isGap ? next + 1 : std::max(next + 1, parseMember(object, next, depth + 1));
    }
    return object;
}

/// Returns where it ends.
qsizetype QmlText::parseMember(QmlObject &object, qsizetype start, int depth) const
{
    static const QRegularExpression head(
        R"(((?:(?:default|readonly|required)\s++)*+(?:property\s++[\w.<>]++\s++|component\s++)?[\w.]++)\s*+:\s*+)");
    if (QmlObject inner = parse(start, depth); !inner.type.isEmpty()) {
        const qsizetype end = inner.end;
        if (inner.type.front().isUpper()) {
            object.children.push_back(std::move(inner));
            return end;
        }
        for (QmlBinding &binding : inner.bindings) {
            binding.name.prepend(inner.type + u'.');
            binding.isInGroup = true;
            object.bindings.push_back(std::move(binding));
        }
        return end;
    }
    const QRegularExpressionMatch match = matchAt(head, m_code, start);
    if (!match.hasMatch())
        return endOfExpression(m_code, start);
    const TextRange value =
        trimmed({match.capturedEnd(), endOfExpression(m_code, match.capturedEnd())});
    QmlBinding binding{{start, value.end}, match.captured(1), value, {}};
    // Another member may follow an object, or a list of them, on the same line.
    const bool isList = m_code[value.start] == u'[';
    const TextRange list{value.start, isList ? endOfBlock(m_code, value.start) : value.end};
    for (const TextRange item :
         isList ? partsOf(list).value_or(QList<TextRange>()) : QList{value}) {
        if (QmlObject inner = parse(item.start, depth);
            !inner.type.isEmpty() && inner.type.front().isUpper()) {
            binding.end = binding.value.end = isList ? list.end : inner.end;
            binding.objects.push_back(std::move(inner));
        }
    }
    return object.bindings.emplace_back(std::move(binding)).end;
}

QmlObject QmlText::objectAround(qsizetype offset) const
{
    qsizetype start = std::min(offset, m_code.size());
    for (int depth = 0; start > 0 && depth <= 0;) {
        --start;
        depth += int(m_code[start] == u'{') - int(m_code[start] == u'}');
    }
    start = trimmed({0, std::max<qsizetype>(start, 0)}).end;
    while (
        start > 0
        && (m_code[start - 1].isLetterOrNumber() || QStringView(u"._").contains(m_code[start - 1])))
        --start;
    return objectAt(start);
}

std::optional<QList<TextRange>> QmlText::partsOf(TextRange expression) const
{
    static const QRegularExpression opening(
        R"(\[|Qt\.(?:vector[234]d|quaternion|rgba|point|size)\s*\()");
    const QRegularExpressionMatch match = matchAt(opening, m_code, expression.start);
    if (!match.hasMatch() || endOfBlock(m_code, match.capturedEnd() - 1) != expression.end)
        return {};
    QList<TextRange> parts;
    qsizetype start = match.capturedEnd();
    int depth = 0;
    for (qsizetype i = start; i < expression.end; ++i) {
        depth += depthChangeOf(m_code[i]);
        if (depth > 0 || (depth == 0 && m_code[i] != u','))
            continue;
        const TextRange part = trimmed({std::exchange(start, i + 1), i});
        if (QStringView(m_code).sliced(part.start).startsWith(u"..."))
            return {};
        if (part.start < part.end)
            parts.append(part);
    }
    return parts;
}

QList<TextRange> QmlText::computedIn(TextRange expression) const
{
    static const QRegularExpression literal(
        R"(["']_*["']|[-+]?\.?\d[\d.]*(?:[eE][-+]?\d+)?|true|false|null|-?Infinity)"
        R"(|(?:\w+\.)?(?:\w*KeyFrame|\w*Channel|Easing|NestedClip)\.[A-Z]\w*)");
    QList<TextRange> computed;
    QList<TextRange> open{expression};
    while (!open.isEmpty()) {
        const TextRange range = open.takeLast();
        if (const auto parts = partsOf(range))
            std::reverse_copy(parts->begin(), parts->end(), std::back_inserter(open));
        else if (matchAt(literal, m_code, range.start).capturedEnd() != range.end)
            computed.append(range);
    }
    return computed;
}

} // namespace ClipKit::Internal
