#include "formats/qml/qmloutline.h"

#include "formats/qml/qmltext.h"

#include <QtCore/QRegularExpression>

namespace ClipKit::Internal {

namespace {

void listBindings(const QmlText &text, const QmlObject &object, QMap<qsizetype, QString> &found)
{
    static const QRegularExpression handler(R"((^|\.)on[A-Z])");
    for (const QmlBinding &binding : object.bindings) {
        for (const QmlObject &inner : binding.objects)
            listBindings(text, inner, found);
        if (binding.objects.empty() && binding.name != u"id" && !binding.name.contains(handler)
            && !text.computedIn(binding.value).isEmpty()) {
            found[binding.start] = QStringLiteral("line %1: %2: %3")
                                       .arg(QString::number(text.lineOf(binding.start)),
                                            binding.name.section(u' ', -1),
                                            text.at(binding.value).simplified().left(60));
        }
    }
    for (const QmlObject &child : object.children)
        listBindings(text, child, found);
}

QString nameOfDeclared(const QmlText &text, const QmlObject &clip)
{
    if (const QmlBinding *name = clip.find(u"name"); name && text.computedIn(name->value).isEmpty())
        return text.at(name->value).mid(1, name->value.end - name->value.start - 2);
    return clip.find(u"id") ? text.at(clip.find(u"id")->value) : QString();
}

} // namespace

QmlOutline::QmlOutline(const QString &source)
{
    static const QRegularExpression component(R"(\bcomponent\s+(\w+)\s*:\s*([\w.]+)\s*\{)");
    static const QRegularExpression clip(R"((?<![\w.])(?:\w+\.)?(?:Animation)?Clip\s*\{)");
    const QmlText text(source);
    imports = text.imports();

    QList<TextRange> unused;
    for (const QRegularExpressionMatch &match : component.globalMatch(text.code())) {
        if (!text.code().contains(QRegularExpression("\\b" + match.captured(1) + "\\s*\\{")))
            unused.append(text.objectAt(match.capturedStart(2)));
    }

    qsizetype end = 0;
    for (const QRegularExpressionMatch &match : clip.globalMatch(text.code())) {
        const qsizetype start = match.capturedStart();
        if (start < end)
            continue;
        const QmlObject object = text.objectAt(start);
        if (object.type.isEmpty())
            return;
        end = object.end;
        QMap<qsizetype, QString> bindings;
        listBindings(text, object, bindings);
        const int line = text.lineOf(start);
        clips.append({nameOfDeclared(text, object), text.at(object), line,
                      int(start - text.offsetOf(line, 0)), bindings.values(),
                      std::ranges::any_of(unused, [start](TextRange range) {
                          return start >= range.start && start < range.end;
                      })});
    }
}

} // namespace ClipKit::Internal
