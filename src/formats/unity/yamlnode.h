#pragma once

#include <QtCore/QString>

#include <functional>
#include <string>
#include <vector>

namespace ClipKit::Internal {

/// A YAML value and its line. Asking it for what it is not refuses the file, with that line.
struct YamlNode
{
    enum class Kind : quint8 { Scalar, List, Map };

    Kind kind = Kind::Scalar;
    int line = 0;
    /// No two nodes of a file have the same.
    qsizetype id = 0;
    /// Its name in the map that holds it.
    std::string key = {};
    std::string scalar = {};
    std::vector<YamlNode> children = {};

    /// Null if this map has no such member.
    const YamlNode *find(std::string_view name) const;
    const YamlNode &operator[](std::string_view name) const;
    /// The items of a member that is a list; none if it is missing or blank.
    const std::vector<YamlNode> &items(std::string_view name) const;

    /// May be infinite, but is never NaN.
    double number() const;
    double numberOr(std::string_view name, double fallback) const;
    QString text() const;

    QString place() const { return QStringLiteral("line %1: ").arg(line); }
    [[noreturn]] void refuse(const QString &cause) const;
};

/// Gets each finished item of a list, with the nodes that are open around it, outermost first.
/// If it returns true the item is not kept, so a long list need never be in memory as a tree.
using YamlItemTaker = std::function<bool(const YamlNode &item, const std::vector<YamlNode> &open)>;

/// The documents of a file. Aliases and deep nesting are refused.
std::vector<YamlNode> parseYaml(const QByteArray &utf8, const YamlItemTaker &take,
                                const std::function<void(double fraction)> &progress);

} // namespace ClipKit::Internal
