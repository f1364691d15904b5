#include "rig/retarget/bonename.h"

#include <QtCore/QRegularExpression>

#include <array>
#include <map>

namespace ClipKit::Internal {

BoneName::BoneName(const QString &name)
{
    static const QRegularExpression space(".*[:|]");
    static const QRegularExpression word("[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+|\\p{L}");
    // Sides that run into the next word: "Lefthand", "rfoot".
    static const QRegularExpression sided(
        "^(left|right|[lr](?=$|hand|wrist|foot|ankle|thumb|toe|femur|tibia|humerus|radius))(.*)");
    static const std::map<QString, Side> otherSides{
        {"lft", Side::Left}, {"rgt", Side::Right}, {"左", Side::Left}, {"右", Side::Right}};
    static const QStringList prefixes =
        QStringLiteral("def mixamorig bip j c cc f b base bone jnt joint bind").split(u' ');
    static const QStringList helpers =
        QStringLiteral("ik fk ctrl control mch org pole target twist roll tweak end nub tip top "
                       "socket metacarpal palm carpal")
            .split(u' ');

    bool followsPrefix = false;
    for (const QRegularExpressionMatch &match : word.globalMatch(QString(name).remove(space))) {
        QString token = match.captured().toLower();
        if (token.front().isDigit()) {
            digits += followsPrefix ? QString() : token; // not those of "Bip01"
            continue;
        }
        if (const auto foreign = otherSides.find(token); foreign != otherSides.end()) {
            side = foreign->second;
            continue;
        }
        if (const QRegularExpressionMatch split = sided.match(token); split.hasMatch()) {
            side = token.front() == u'l' ? Side::Left : Side::Right;
            token = split.captured(2);
        }
        followsPrefix = token == u"bip" || token == u"mixamorig";
        // VRM calls the first of the thumb's three bones that.
        if (helpers.contains(token) && !(token == u"metacarpal" && part == u"thumb"))
            isHelper = true;
        if (!prefixes.contains(token))
            part += token;
    }
}

bool BoneName::isOneOf(std::initializer_list<const char *> parts) const
{
    return !isHelper && std::ranges::any_of(parts, [this](const char *one) {
        return part == QLatin1String(one);
    });
}

QList<int> twinsOf(const QStringList &names)
{
    QList<int> twins;
    QStringList digits;
    std::map<QString, std::array<QList<int>, 2>> byPart;
    for (int i = 0; i < names.size(); ++i) {
        const BoneName name(names[i]);
        twins.append(i);
        digits.append(name.digits);
        if (name.side != BoneName::Side::Centre)
            byPart[name.part][size_t(name.side)].append(i);
    }
    const auto pairUp = [&twins](const std::array<QList<int>, 2> &sides) {
        for (qsizetype i = 0; sides[0].size() == sides[1].size() && i < sides[0].size(); ++i)
            std::swap(twins[sides[0][i]], twins[sides[1][i]]);
    };
    for (const auto &[part, sides] : byPart) {
        std::map<QString, std::array<QList<int>, 2>> byDigits;
        for (size_t side = 0; side < 2; ++side) {
            for (const int i : sides[side])
                byDigits[digits[i]][side].append(i);
        }
        // Some exporters number all the nodes in one run, and then only the order tells.
        const bool digitsDiffer = std::ranges::any_of(
            byDigits, [](const auto &one) { return one.second[0].size() != one.second[1].size(); });
        if (digitsDiffer && sides[0].size() == sides[1].size()) {
            pairUp(sides);
            continue;
        }
        for (const auto &[number, alike] : byDigits)
            pairUp(alike);
    }
    return twins;
}

} // namespace ClipKit::Internal
