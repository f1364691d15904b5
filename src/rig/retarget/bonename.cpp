#include "rig/retarget/bonename.h"

#include <QtCore/QRegularExpression>

#include <array>
#include <map>

namespace ClipKit::Internal {

BoneName::BoneName(const QString &name)
{
    static const QRegularExpression space(".*[:|]");
    static const QRegularExpression word("[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+");
    // Sides that run into the next word: "Lefthand", "rfoot".
    static const QRegularExpression sided(
        "^(left|right|[lr](?=$|hand|wrist|foot|ankle|thumb|toe|femur|tibia|humerus|radius))(.*)");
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
    std::map<std::pair<QString, QString>, std::array<QList<int>, 2>> sided;
    for (int i = 0; i < names.size(); ++i) {
        twins.append(i);
        if (const BoneName name(names[i]); name.side != BoneName::Side::Centre)
            sided[{name.part, name.digits}][size_t(name.side)].append(i);
    }
    for (const auto &[name, sides] : sided) {
        for (qsizetype i = 0; sides[0].size() == sides[1].size() && i < sides[0].size(); ++i)
            std::swap(twins[sides[0][i]], twins[sides[1][i]]);
    }
    return twins;
}

} // namespace ClipKit::Internal
