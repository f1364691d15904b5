#include "formats/csv/csvgroups.h"

#include <QtCore/QRegularExpression>

#include <algorithm>
#include <cmath>

namespace ClipKit::Internal {
namespace {

/// One way to write a component into a heading.
struct ComponentSpelling
{
    /// With the groups "label" and "part".
    QRegularExpression pattern;
    /// Two that run into their label may be properties of their own, as contentX and contentY are.
    qsizetype fewest;
    /// Numbered without brackets or a point, they may as well be a robot's joints.
    bool isOnlyForRotations = false;
};

const QList<ComponentSpelling> &componentSpellings()
{
    const auto form = [](const char *pattern) {
        return QRegularExpression(u'^' + QLatin1String(pattern) + R"((?: *[(\[].*[)\]])?$)",
                                  QRegularExpression::CaseInsensitiveOption);
    };
    static const QList<ComponentSpelling> spellings{
        {form("(?<label>.+?)[._ ](?<part>[xyzw])"), 2},
        {form("(?<label>.+?)[._ ](?<part>[rgba]|red|green|blue|alpha)"), 3},
        {form(R"((?<label>.+?)(?|\.(?<part>\d+)|\[(?<part>\d+)\]))"), 1},
        {form("(?<label>.+?) ?[-/:[](?<part>[xyzw])]?"), 3},
        {form("(?<part>[xyzw])[._ ](?<label>[^([]+?)"), 3},
        {form("(?<label>.*?)(?<part>[xyzw])"), 3},
        {form("(?<label>.*?)(?<part>red|green|blue|alpha|[rgba])"), 3},
        {form("(?<label>.+?)[_ ]?(?<part>[0-3])"), 4, true}};
    return spellings;
}

/// `clipkit sample` puts an apostrophe before what a spreadsheet would run.
QString unguarded(const QString &heading)
{
    static const QRegularExpression guard(QStringLiteral(R"(^'(?=\s*[=+@-]))"));
    return QString(heading).remove(guard);
}

bool namesRotation(const QString &label)
{
    static const QRegularExpression turns("rot|orient|quat|(^|[/._ ])q($|[._ ])",
                                          QRegularExpression::CaseInsensitiveOption);
    return label.contains(turns);
}

/// Rows that are empty or all 0, as where tracking was lost, do not count.
bool hasUnitLength(const ColumnGroup &group)
{
    bool hasAny = false;
    for (qsizetype row = 0; row < group.columns[0].values.size(); ++row) {
        double squares = 0;
        for (const CsvTable::Column &column : group.columns)
            squares += column.values[row] * column.values[row];
        if (squares > 0 && std::abs(squares - 1) > 0.02)
            return false;
        hasAny = hasAny || squares > 0;
    }
    return hasAny;
}

/// False if they are neither shares nor bytes.
bool scaleColor(ColumnGroup &group)
{
    QList<double> largest;
    bool areWhole = true;
    for (qsizetype i = 0; i < group.columns.size(); ++i) {
        largest.append(0);
        for (const double value : std::as_const(group.columns[i].values)) {
            largest.last() = std::fmax(largest.last(), value);
            areWhole = areWhole && (group.letters[i] == u"a" || !(value > std::floor(value)));
        }
    }
    const double most = std::ranges::max(largest);
    if (most <= 1.001)
        return true;
    // Light may be a few times brighter than white, and bytes that were sampled have fractions.
    if (most > 255 || (!areWhole && most < 32))
        return false;
    for (qsizetype i = 0; i < group.columns.size(); ++i) {
        // CSS has bytes for all but alpha.
        for (double &value : group.columns[i].values)
            value /= group.letters[i] == u"a" && largest[i] <= 1 ? 1 : 255;
    }
    return true;
}

bool settleNumbered(ColumnGroup &group, const ComponentSpelling &spelling, Reading &reading)
{
    for (qsizetype i = 0; i < group.letters.size(); ++i) {
        if (std::exchange(group.letters[i], QString()) != QString::number(i))
            return false;
    }
    group.type = ChannelType::List;
    if (group.columns.size() != 4 || !namesRotation(group.label) || !hasUnitLength(group))
        return !spelling.isOnlyForRotations;
    group.type = ChannelType::Quaternion;
    group.letters = {"w", "x", "y", "z"};
    reading.warn("\"" + group.columns[0].heading
                 + "\" is taken for a quaternion's w; if it is x, end the headings in x, y, z, w");
    return true;
}

/// Gives the group its type. False if its columns are better left apart.
bool settle(ColumnGroup &group, const ComponentSpelling &spelling, Reading &reading)
{
    QStringList sorted = group.letters;
    sorted.sort();
    const QString letters = sorted.join(QString());
    if (group.columns.size() < spelling.fewest)
        return false;
    if (letters[0].isDigit())
        return settleNumbered(group, spelling, reading);
    if (letters == u"bgr" || letters == u"abgr") {
        group.type = ChannelType::Color;
        group.label = group.label.isEmpty() ? QStringLiteral("color") : group.label;
        if (scaleColor(group))
            return true;
        reading.warn("\"" + group.label
                     + "\" is read as separate numbers, since a colour's go up to 1 or to 255");
        return false;
    }
    if (letters == u"wxyz") {
        const bool turns = hasUnitLength(group)
            || (!group.label.isEmpty() && (group.letters[0] == u"w" || namesRotation(group.label)));
        group.type = turns ? ChannelType::Quaternion : ChannelType::Vector4D;
        if (turns && group.label.isEmpty())
            group.label = QStringLiteral("Rotation");
        return !group.label.isEmpty();
    }
    // x, y and z, and Qt 3D's rotationX, rotationY and rotationZ, each play as they are.
    static const QRegularExpression plays("(^|/)(rotation)?$");
    group.type = ChannelType(group.columns.size() - 1);
    return (letters == u"xy" || letters == u"xyz")
        && (spelling.fewest == 2 || !group.label.contains(plays));
}

} // namespace

QList<ColumnGroup> groupsOf(const CsvTable &table, Reading &reading)
{
    QMap<qsizetype, ColumnGroup> groups; // by their first columns
    QSet<QString> labels;
    for (qsizetype i = 0; i < table.columns.size(); ++i) {
        groups.insert(i,
                      {unguarded(table.columns[i].heading), {}, {table.columns[i]}, {QString()}});
        labels.insert(groups[i].label);
    }
    for (const ComponentSpelling &spelling : componentSpellings()) {
        QMap<QString, std::pair<ColumnGroup, QList<qsizetype>>> candidates;
        for (auto single = groups.cbegin(); single != groups.cend(); ++single) {
            const QRegularExpressionMatch match = spelling.pattern.match(single->label);
            if (single->type != ChannelType::Number || !match.hasMatch())
                continue;
            const QString part = match.captured(u"part").toLower();
            auto &[group, members] = candidates[match.captured(u"label")];
            group.label = match.captured(u"label");
            group.columns.append(single->columns);
            group.letters.append(part[0].isDigit() ? part : part.left(1));
            members.append(single.key());
        }
        for (auto &[group, members] : candidates) {
            if (labels.contains(group.label) || !settle(group, spelling, reading))
                continue;
            for (const qsizetype member : std::as_const(members))
                groups.remove(member);
            groups.insert(members[0], group);
            labels.insert(group.label);
        }
    }
    return groups.values();
}

} // namespace ClipKit::Internal
