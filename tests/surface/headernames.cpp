#include "surface/headernames.h"

#include "install/user.h"

namespace Testing {
namespace {

/// Not a C++ parser: it cuts a header into declarations at braces and semicolons.
class HeaderScanner
{
public:
    explicit HeaderScanner(QString source) : m_text(std::move(source))
    {
        for (const char *noise :
             {R"("(?:[^"\\\n]|\\.)*"|//.*|(?s:/\*.*?\*/))", R"((?m)^#(?:.*\\\n)*.*)",
              R"(\[\[.*?\]\])", R"(\b(?:QT?|CLIPKIT)_(?!SIGNALS)\w+(?:\([^)]*\))?)"})
            m_text.remove(QRegularExpression(noise));
        m_text.replace("Q_SIGNALS", "public");
        scanScope({}, false, false);
    }

    QList<HeaderName> names;

private:
    /// Up to the next brace or semicolon outside parentheses, which it returns.
    QChar readUntilDelimiter(QString &text)
    {
        for (int depth = 0; m_at < m_text.size(); text += m_text[m_at++]) {
            const QChar next = m_text[m_at];
            depth += int(next == '(') - int(next == ')');
            if (depth == 0 && QStringView(u"{};").contains(next))
                return m_text[m_at++];
        }
        return '}';
    }

    QString readBlock()
    {
        const qsizetype start = m_at;
        for (int depth = 1; depth > 0 && m_at < m_text.size(); ++m_at)
            depth += int(m_text[m_at] == '{') - int(m_text[m_at] == '}');
        return m_text.mid(start, m_at - start - 1);
    }

    static QString declaredName(QString head)
    {
        const QString name = captures(head, R"(\b(operator(?:\(\)|[^(]+))\()").value(0);
        if (!name.isEmpty())
            return name;
        head.remove(QRegularExpression("<(?:[^<>]|(?R))*>"));
        if (head.contains(QRegularExpression(R"(^(,|static_assert|(friend )?(class|struct) ))")))
            return {};
        return captures(head, R"((~?\w+) ?(?:[(=]|$))").value(0);
    }

    void scanScope(const QString &scope, bool isHidden, bool startsPrivate)
    {
        static const QRegularExpression access(R"(^.*\b(public|protected|private) ?: )");
        static const QRegularExpression opening(
            R"(^(?:template<.*> )?(namespace|class|struct|union|enum class|enum) ([\w:]+))");
        bool inPrivate = startsPrivate;
        for (;;) {
            QString head;
            const QChar delimiter = readUntilDelimiter(head);
            if (delimiter == '}')
                return;
            head = head.simplified();
            if (const auto label = access.match(head); label.hasMatch()) {
                inPrivate = label.captured(1) == "private";
                head.remove(0, label.capturedLength());
            }
            const bool isPrivate = isHidden || inPrivate;
            if (const auto type = opening.match(head); type.hasMatch() && delimiter == '{') {
                scanBody(type.captured(1), scope + type.captured(2), isPrivate);
                continue;
            }
            if (delimiter == '{')
                readBlock();
            if (const QString name = declaredName(head); !name.isEmpty())
                names.append(
                    {(head.startsWith("friend ") ? "ClipKit::" : scope) + name, isPrivate});
        }
    }

    void scanBody(const QString &keyword, const QString &name, bool isPrivate)
    {
        if (keyword != "namespace")
            names.append({name, isPrivate});
        if (!keyword.startsWith("enum")) {
            scanScope(
                name + "::", isPrivate || name.endsWith("::Internal") || name.endsWith("::Qml"),
                keyword == "class");
            return;
        }
        for (const QString &value : captures(readBlock().simplified(), R"((?:^|, )(\w+))"))
            names.append({name + "::" + value, isPrivate});
    }

    QString m_text;
    qsizetype m_at = 0;
};

} // namespace

QList<HeaderName> headerNames(const QString &source)
{
    return HeaderScanner(source).names;
}

} // namespace Testing
