#include "clip/componentnames.h"
#include "clip/tracks.h"
#include "formats/codecs.h"
#include "formats/csv/csvtable.h"
#include "formats/text/text.h"

#include <QtCore/QFileInfo>
#include <QtCore/QRegularExpression>

#include <algorithm>
#include <cmath>

namespace ClipKit::Internal {
namespace {

/// The columns of one channel, and the letter or number that each has after the label.
struct ColumnGroup
{
    QString label;
    QList<const CsvTable::Column *> columns = {};
    QStringList suffixes = {};

    /// Nothing unless the suffixes are just those of a type.
    std::optional<ChannelType> type() const
    {
        QStringList sorted = suffixes;
        sorted.sort();
        const QString letters = sorted.join(QString());
        if (letters == u"wxyz") {
            static const QRegularExpression turns("rot|orient|quat|(^|/)q$",
                                                  QRegularExpression::CaseInsensitiveOption);
            return suffixes.first() == u"w" || label.contains(turns) ? ChannelType::Quaternion
                                                                     : ChannelType::Vector4D;
        }
        if (letters == u"xy" || letters == u"xyz")
            return ChannelType(suffixes.size() - 1);
        if (letters == u"bgr" || letters == u"abgr")
            return ChannelType::Color;
        for (qsizetype i = 0; i < suffixes.size(); ++i) {
            if (suffixes[i] != QString::number(i))
                return {};
        }
        return ChannelType::List;
    }
};

/// `clipkit sample` puts an apostrophe before what a spreadsheet would run.
QString unguarded(const QString &heading)
{
    static const QRegularExpression guard(QStringLiteral(R"(^'(?=\s*[=+@-]))"));
    return QString(heading).remove(guard);
}

QList<ColumnGroup> groupsOf(const CsvTable &table)
{
    static const QRegularExpression component(
        QStringLiteral(R"(^(.+?)(?|[._ ]([xyzwrgba])|\.(\d+))(?: *[(\[].*[)\]])?$)"),
        QRegularExpression::CaseInsensitiveOption);
    QList<ColumnGroup> candidates;
    QHash<QString, qsizetype> indices;
    for (const CsvTable::Column &column : table.columns) {
        const QRegularExpressionMatch match = component.match(unguarded(column.heading));
        const QString label = match.captured(1);
        if (!match.hasMatch() || !indices.contains(label)) {
            indices.insert(label, candidates.size());
            candidates.append({label});
        }
        candidates[indices[label]].columns.append(&column);
        candidates[indices[label]].suffixes.append(match.captured(2).toLower());
    }
    QList<ColumnGroup> groups;
    for (const ColumnGroup &group : std::as_const(candidates)) {
        if (group.type()) {
            groups.append(group);
            continue;
        }
        for (const CsvTable::Column *column : group.columns)
            groups.append({unguarded(column->heading), {column}, {QString()}});
    }
    return groups;
}

/// "Arm/Location" has a node and "#3/Location" a joint, but "speed (m/s)" and a pointer have none.
Channel channelNamed(const QString &label)
{
    static const QRegularExpression form(QStringLiteral(R"(^(?:#(\d{1,9})|([^/].*))/([^/)\]]+)$)"));
    const QRegularExpressionMatch match = form.match(label);
    Channel channel(match.hasMatch() ? match.captured(3) : label);
    channel.setNode(match.captured(2));
    if (!match.captured(1).isEmpty())
        channel.setJointIndex(match.captured(1).toInt());
    channel.setInterpolation(Interpolation::Linear);
    return channel;
}

std::pair<double, double> boundsOf(const CsvTable::Column &column)
{
    std::pair bounds{qInf(), -qInf()};
    for (const double value : column.values)
        bounds = {std::fmin(bounds.first, value), std::fmax(bounds.second, value)};
    return bounds;
}

/// Keys are floats, which hold about seven digits.
void checkPrecision(const ColumnGroup &group, const CsvTable &table, Tolerance tolerance)
{
    constexpr double RoundingOfSmallNumbers = 5e-7; // those below 16, where no origin would help
    double range = 0;
    for (const CsvTable::Column *column : group.columns)
        range = std::max(range, boundsOf(*column).second - boundsOf(*column).first);
    const double allowed =
        std::max(RoundingOfSmallNumbers,
                 absoluteTolerance(ChannelType::Number, range > 0 ? range : 1, 0, tolerance));
    for (const CsvTable::Column *column : group.columns) {
        for (qsizetype row = 0; row < table.times.size(); ++row) {
            const double value = column->values[row];
            const auto held = float(std::clamp(value, -1e38, 1e38));
            // A float that prints as the cell does is what the cell was written from.
            if (!(std::abs(held - value) > allowed) || numberText(held).toDouble() == value)
                continue;
            const auto [low, high] = boundsOf(*column);
            const double step = std::pow(10, std::floor(std::log10(high > low ? high - low : 1)));
            refuse(
                QStringLiteral("line %1: a key would hold %2 only to within %3, where the "
                               "tolerance is %4; subtract an origin of %5 from the column \"%6\"")
                    .arg(QString::number(table.lines[row]), QString::number(value, 'g', 15),
                         QString::number(std::abs(held - value), 'g', 2),
                         QString::number(allowed, 'g', 2),
                         QString::number(std::floor(low / step) * step, 'g', 15), column->heading));
        }
    }
}

Channel channelOf(const ColumnGroup &group, const CsvTable &table)
{
    const ChannelType type = group.type().value_or(ChannelType::Number);
    QList<ChannelComponent> components;
    for (qsizetype i = 0; i < group.columns.size(); ++i) {
        QList<KeyFrame> keys;
        keys.reserve(table.times.size());
        for (qsizetype row = 0; row < table.times.size(); ++row) {
            const double value = group.columns[i]->values[row];
            if (type == ChannelType::Quaternion
                && std::isnan(value) != std::isnan(group.columns[0]->values[row])) {
                refuse(QStringLiteral("line %1: the rotation \"%2\" needs all four numbers or none")
                           .arg(table.lines[row])
                           .arg(group.label));
            }
            if (!std::isnan(value))
                keys.emplace_back(std::min(table.times[row], 1e38), std::clamp(value, -1e38, 1e38));
        }
        components.append(ChannelComponent(
            type == ChannelType::List ? QString() : group.suffixes[i].toUpper(), keys));
    }
    Channel channel = channelNamed(group.label);
    channel.setType(type);
    channel.setComponents(components);
    return channel;
}

} // namespace

ClipFile readCsv(const QByteArray &data, Reading &reading)
{
    const CsvTable table = readCsvTable(asUtf8(data), reading);
    AnimationClip clip;
    clip.setName(QFileInfo(reading.path()).completeBaseName());
    clip.setTolerance(reading.options().tolerance);
    for (const ColumnGroup &group : groupsOf(table)) {
        checkPrecision(group, table, clip.tolerance());
        clip.appendChannel(channelOf(group, table));
    }
    reading.check(clip, 0);
    return {{clip}};
}

} // namespace ClipKit::Internal
