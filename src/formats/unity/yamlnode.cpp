#include "formats/unity/yamlnode.h"

#include "formats/reading.h"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <cmath>
#include <sstream>

namespace ClipKit::Internal {
namespace {

constexpr size_t DeepestYaml = 64;

[[noreturn]] void refuseAsTooDeep(qsizetype line)
{
    refuse(QStringLiteral("line %1: it is nested deeper than the limit of %2 levels")
               .arg(line)
               .arg(DeepestYaml));
}

/// yaml-cpp reads to the end of a bracket before it reports the start, keeping every token.
void refuseDeepBrackets(const QByteArray &text)
{
    size_t depth = 0;
    qsizetype line = 1;
    bool inBrackets = false;
    char previous = '\n';
    for (const char c : text) {
        if (c == '[' || c == '{') {
            // A bracket in the middle of a name opens nothing.
            inBrackets = inBrackets || std::string_view(":-\n").find(previous) != std::string::npos;
            depth += inBrackets;
        } else if ((c == ']' || c == '}') && depth > 0) {
            inBrackets = --depth > 0;
        }
        if (depth > DeepestYaml)
            refuseAsTooDeep(line);
        line += c == '\n';
        previous = c == ' ' ? previous : c;
    }
}

/// YAML::Node would take several times the memory, and would follow aliases.
class TreeBuilder : public YAML::EventHandler
{
public:
    TreeBuilder(const QByteArray &text, const YamlItemTaker &take,
                std::function<void(int position)> progress)
        : m_text(text), m_take(take), m_progress(std::move(progress))
    {
    }

    std::vector<YamlNode> documents;

    void OnDocumentStart(const YAML::Mark &mark) override
    {
        // At some stray characters yaml-cpp starts empty documents for ever.
        if (std::exchange(m_documentStart, mark.pos) == mark.pos)
            start(YamlNode::Kind::Scalar, mark).refuse("it is not YAML");
    }
    void OnDocumentEnd() override { }
    void OnNull(const YAML::Mark &mark, YAML::anchor_t) override
    {
        // To Unity these are text like any other. A blank is reported at whatever comes next.
        YamlNode node = start(YamlNode::Kind::Scalar, mark);
        for (const QByteArrayView word : {"null", "Null", "NULL", "~"}) {
            if (m_key && m_key->line == node.line && m_text.mid(mark.pos, word.size()) == word)
                node.scalar = word.data();
        }
        finish(std::move(node));
    }
    void OnAlias(const YAML::Mark &mark, YAML::anchor_t) override
    {
        start(YamlNode::Kind::Scalar, mark)
            .refuse("it has a YAML alias, which Unity never writes and which is not followed");
    }
    void OnScalar(const YAML::Mark &mark, const std::string &, YAML::anchor_t,
                  const std::string &value) override
    {
        YamlNode node = start(YamlNode::Kind::Scalar, mark);
        node.scalar = value;
        finish(std::move(node));
    }
    void OnSequenceStart(const YAML::Mark &mark, const std::string &, YAML::anchor_t,
                         YAML::EmitterStyle::value) override
    {
        open(start(YamlNode::Kind::List, mark));
    }
    void OnSequenceEnd() override { close(); }
    void OnMapStart(const YAML::Mark &mark, const std::string &, YAML::anchor_t,
                    YAML::EmitterStyle::value) override
    {
        open(start(YamlNode::Kind::Map, mark));
    }
    void OnMapEnd() override { close(); }

private:
    bool isInMap() const { return !m_open.empty() && m_open.back().kind == YamlNode::Kind::Map; }

    YamlNode start(YamlNode::Kind kind, const YAML::Mark &mark)
    {
        if (++m_count % 65536 == 0)
            m_progress(mark.pos);
        return {kind, mark.line + 1, m_count};
    }

    void open(YamlNode node)
    {
        if (m_open.size() >= DeepestYaml)
            refuseAsTooDeep(node.line);
        if (isInMap() && !m_key)
            node.refuse("a name is needed here");
        if (m_key)
            node.key = std::exchange(m_key, std::nullopt)->scalar;
        m_open.push_back(std::move(node));
    }

    void close()
    {
        YamlNode node = std::move(m_open.back());
        m_open.pop_back();
        m_key.reset();
        keep(std::move(node));
    }

    void finish(YamlNode scalar)
    {
        if (isInMap() && !m_key) {
            m_key = std::move(scalar);
            return;
        }
        if (m_key) {
            // A blank value is reported at whatever comes next.
            scalar.line = m_key->line;
            scalar.key = std::exchange(m_key, std::nullopt)->scalar;
        }
        keep(std::move(scalar));
    }

    void keep(YamlNode node)
    {
        if (m_open.empty())
            documents.push_back(std::move(node));
        else if (isInMap() || !m_take(node, m_open))
            m_open.back().children.push_back(std::move(node));
    }

    const QByteArray &m_text;
    const YamlItemTaker &m_take;
    std::function<void(int)> m_progress;
    std::vector<YamlNode> m_open;
    std::optional<YamlNode> m_key; // of the member whose value comes next
    qsizetype m_count = 0;
    int m_documentStart = -1;
};

} // namespace

const YamlNode *YamlNode::find(std::string_view name) const
{
    const auto found = std::ranges::find(children, name, &YamlNode::key);
    return kind != Kind::Map || found == children.end() ? nullptr : &*found;
}

const YamlNode &YamlNode::operator[](std::string_view name) const
{
    const YamlNode *member = find(name);
    if (!member)
        refuse(QLatin1String(name.data(), qsizetype(name.size())) + QStringLiteral(" is missing"));
    return *member;
}

const std::vector<YamlNode> &YamlNode::items(std::string_view name) const
{
    static const std::vector<YamlNode> none;
    const YamlNode *member = find(name);
    if (member && (member->kind == Kind::Map || !member->scalar.empty()))
        member->refuse(QString::fromStdString(member->key) + " must be a list");
    return member ? member->children : none;
}

double YamlNode::number() const
{
    if (scalar == "Infinity" || scalar == "-Infinity")
        return scalar[0] == '-' ? -qInf() : qInf();
    bool ok = false;
    const double value = QByteArrayView(scalar).toDouble(&ok);
    if (!ok || std::isnan(value)) {
        refuse(QStringLiteral("%1 must be a number, but is \"%2\"")
                   .arg(QString::fromStdString(key), QString::fromStdString(scalar).left(40)));
    }
    return value;
}

double YamlNode::numberOr(std::string_view name, double fallback) const
{
    const YamlNode *member = find(name);
    return member ? member->number() : fallback;
}

QString YamlNode::text() const
{
    if (kind != Kind::Scalar)
        refuse(QString::fromStdString(key) + " must be text");
    return QString::fromStdString(scalar);
}

void YamlNode::refuse(const QString &cause) const
{
    Internal::refuse(place() + cause);
}

std::vector<YamlNode> parseYaml(const QByteArray &utf8, const YamlItemTaker &take,
                                const std::function<void(double)> &progress)
{
    refuseDeepBrackets(utf8);
    // yaml-cpp does not know a carriage return alone as the end of a line.
    std::istringstream stream(
        (utf8.contains('\n') ? utf8 : QByteArray(utf8).replace('\r', '\n')).toStdString());
    TreeBuilder builder(utf8, take,
                        [&](int position) { progress(position / double(utf8.size())); });
    try {
        YAML::Parser parser(stream);
        while (parser.HandleNextDocument(builder)) { }
    } catch (const YAML::Exception &error) {
        refuse(QStringLiteral("line %1, column %2: it is not YAML: ")
                   .arg(error.mark.line + 1)
                   .arg(error.mark.column + 1)
               + QString::fromStdString(error.msg));
    }
    return std::move(builder.documents);
}

} // namespace ClipKit::Internal
