#include "clip/plainkeys.h"
#include "clip/precision.h"
#include "formats/codecs.h"
#include "formats/csv/csvgroups.h"
#include "formats/text/text.h"

#include <QtCore/QFileInfo>
#include <QtCore/QRegularExpression>

#include <algorithm>
#include <cmath>

namespace ClipKit::Internal {
namespace {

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

/// Why keys cannot hold the group's numbers, or a null string.
QString faultOfPrecision(const ColumnGroup &group, const CsvTable &table, Tolerance tolerance)
{
    QList<QList<double>> numbers;
    for (const CsvTable::Column &column : group.columns)
        numbers.append(column.values);
    const std::optional<RoundingLoss> loss = roundingLossOf(numbers, tolerance);
    if (!loss)
        return {};
    return QStringLiteral("line %1: ").arg(table.lines[loss->key]) + loss->cause
        + " from the column \"" + group.columns[loss->component].heading + u'"';
}

/// Trackers write zeros for what they have lost sight of.
void checkRotations(ColumnGroup &group, const CsvTable &table, Reading &reading)
{
    for (qsizetype row = 0; row < table.times.size(); ++row) {
        const auto count = [&](bool (*test)(double)) {
            return std::ranges::count_if(std::as_const(group.columns), [&](const auto &column) {
                return test(column.values[row]);
            });
        };
        if (count([](double value) { return std::isnan(value); }) % 4 != 0) {
            refuse(QStringLiteral("line %1: the rotation \"%2\" needs all four numbers or none")
                       .arg(table.lines[row])
                       .arg(group.label));
        }
        if (count([](double value) { return value == 0; }) < 4)
            continue;
        reading.warn("the rotation \"" + group.label + "\" has no key where all its numbers are 0");
        for (CsvTable::Column &column : group.columns)
            column.values[row] = qQNaN();
    }
}

Channel channelOf(const ColumnGroup &group, const CsvTable &table)
{
    QList<ChannelComponent> components;
    for (qsizetype i = 0; i < group.columns.size(); ++i) {
        QList<KeyFrame> keys;
        keys.reserve(table.times.size());
        for (qsizetype row = 0; row < table.times.size(); ++row) {
            if (const double value = group.columns[i].values[row]; !std::isnan(value))
                keys.emplace_back(std::min(table.times[row], 1e38), value);
        }
        components.append(ChannelComponent(group.letters[i].toUpper(), keys));
    }
    Channel channel = channelNamed(group.label);
    channel.setType(group.type);
    channel.setComponents(components);
    if (const SharedPlainKeys plain = asPlainKeys(channel))
        setPlainKeys(channel, plain.data());
    return channel;
}

void checkTimes(const CsvTable &table, Reading &reading)
{
    if (const std::optional<RoundingLoss> loss = roundingLossOfTimes(table.times))
        reading.warn(QStringLiteral("line %1: ").arg(table.lines[loss->key]) + loss->cause);
    // Two keys at one time are a jump, but a third is never seen.
    for (qsizetype row = 2; row < table.times.size(); ++row) {
        if (table.times[row] == table.times[row - 2]) {
            return reading.warn(
                QStringLiteral(
                    "line %1: three rows have one time, and the middle one is not "
                    "played; if they are about several things, give each its own columns")
                    .arg(table.lines[row]));
        }
    }
}

} // namespace

ClipFile readCsv(const QByteArray &data, Reading &reading)
{
    const CsvTable table = readCsvTable(asUtf8(data), reading);
    checkTimes(table, reading);
    AnimationClip clip;
    clip.setName(QFileInfo(reading.path()).completeBaseName());
    clip.setTolerance(reading.options().tolerance);
    QString firstFault;
    for (ColumnGroup &group : groupsOf(table, reading)) {
        if (group.type == ChannelType::Quaternion)
            checkRotations(group, table, reading);
        QString fault = faultOfPrecision(group, table, clip.tolerance());
        if (fault.isNull()) {
            const Channel channel = channelOf(group, table);
            if (channel.keyFrameCount() > 0) {
                clip.appendChannel(channel);
                continue;
            }
            fault = "\"" + group.label + "\" is 0 throughout";
        }
        reading.warn("dropped \"" + group.label + "\": " + fault);
        firstFault = firstFault.isNull() ? fault : firstFault;
    }
    if (clip.channels().isEmpty())
        refuse(firstFault);
    reading.check(clip, 0);
    return {{clip}};
}

} // namespace ClipKit::Internal
