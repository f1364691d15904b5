#include "formats/qml/qmloutline.h"

#include <QtCore/QRegularExpression>

namespace ClipKit::Internal {

namespace {

/// The same length, but with comments blank and strings full of underscores.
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

bool isLiteral(QString expression)
{
    static const QRegularExpression literals(
        R"(["']_*["']|(?<![\w)] )(?<![\w)])-?\.?\d[\d.]*(e[-+]?\d+)?|\b(true|false|null|Infinity)\b)"
        R"(|\bQt\.(vector[234]d|quaternion|rgba|point|size)\b|\b(?!Math\b)[A-Z]\w*(\.[A-Z]\w*)+|[][(),\s])");
    expression.remove(literals);
    return expression.remove(u'-').isEmpty();
}

/// `text` and `code` are the declaration's alone.
void readBindings(QmlOutline::Declaration &clip, const QString &code)
{
    static const QRegularExpression property(
        R"(([\w.]++)\s*+:\s*+(\[?\s*+(?:\w+\.)?[A-Z]\w*\s*\{)?)");
    static const QRegularExpression handler(R"((^|\.)on[A-Z])");
    QString id;
    int depth = 0;
    int line = clip.line;
    qsizetype counted = 0;
    for (auto match = property.match(code); match.hasMatch();) {
        for (; counted < match.capturedStart(); ++counted) {
            depth += depthChangeOf(code[counted]);
            line += code[counted] == u'\n';
        }
        const qsizetype start = match.capturedEnd();
        const qsizetype end = match.capturedLength(2) > 0 ? start : endOfExpression(code, start);
        const QString name = match.captured(1);
        const QString expression = code.sliced(start, end - start);
        const QString value = clip.text.sliced(start, expression.trimmed().size());
        if (name == u"id")
            id = depth == 1 ? value : id;
        else if (!isLiteral(expression) && !name.contains(handler))
            clip.bindings.append(
                QStringLiteral("line %1: %2: %3")
                    .arg(QString::number(line), name, value.simplified().left(60)));
        else if (name == u"name" && depth == 1)
            clip.name = value.mid(1, value.size() - 2);
        match = property.match(code, end, QRegularExpression::NormalMatch,
                               QRegularExpression::DontCheckSubjectStringMatchOption);
    }
    if (clip.name.isEmpty())
        clip.name = id;
}

} // namespace

QmlOutline::QmlOutline(const QString &source)
{
    static const QRegularExpression importLine(R"((?<![\w.])import\s+[^;\n]+)");
    static const QRegularExpression component(R"(\bcomponent\s+(\w+)\s*:\s*[\w.]+\s*\{)");
    static const QRegularExpression clip(R"((?<![\w.])(?:\w+\.)?(?:Animation)?Clip\s*\{)");
    const QString code = codeOf(source);
    for (const QRegularExpressionMatch &match :
         importLine.globalMatch(code.left(code.indexOf(u'{'))))
        imports.append(source.sliced(match.capturedStart(), match.captured().trimmed().size()));

    QList<std::pair<qsizetype, qsizetype>> unused;
    for (const QRegularExpressionMatch &match : component.globalMatch(code)) {
        if (!code.contains(QRegularExpression("\\b" + match.captured(1) + "\\s*\\{")))
            unused.append({match.capturedStart(), endOfBlock(code, match.capturedEnd() - 1)});
    }
    qsizetype end = 0;
    for (const QRegularExpressionMatch &match : clip.globalMatch(code)) {
        const qsizetype start = match.capturedStart();
        if (start < end)
            continue;
        end = endOfBlock(code, match.capturedEnd() - 1);
        if (end < 0)
            return;
        Declaration found{{},
                          source.sliced(start, end - start),
                          int(QStringView(source).first(start).count(u'\n')) + 1};
        found.isUnused = std::ranges::any_of(unused, [start](const auto &range) {
            return start > range.first && start < range.second;
        });
        readBindings(found, code.sliced(start, end - start));
        clips.append(found);
    }
}

} // namespace ClipKit::Internal
