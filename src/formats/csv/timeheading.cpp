#include "formats/csv/timeheading.h"

#include <QtCore/QRegularExpression>

#include <algorithm>
#include <array>

namespace ClipKit::Internal {
namespace {

QStringList wordsIn(const char *text)
{
    return QString::fromUtf8(text).split(u' ');
}

/// In lower case: "TimeUS", "time_us" and "timeus" all have two.
QStringList wordsOfHeading(const QString &heading)
{
    static const QRegularExpression word(QStringLiteral(
        R"((?i:(?:date)?time(?:stamp|code)?(?=[mun]?s(?:ecs?)?(?!\p{Ll})))|\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}]+|\d+)"));
    QStringList words;
    for (const QRegularExpressionMatch &match : word.globalMatch(heading))
        words.append(match.captured().toLower());
    return words;
}

bool hasAnyOf(const QStringList &words, const QStringList &wanted)
{
    return std::ranges::any_of(words, [&](const QString &word) { return wanted.contains(word); });
}

} // namespace

std::optional<double> unitsPerSecondOf(const QString &unit)
{
    static const QRegularExpression form(
        QStringLiteral("^(?:(s|secs?|seconds?)|(ms|msecs?|millis|millisec(?:ond)?s?)"
                       "|([uµμ]s|[uµμ]secs?|micros|microsec(?:ond)?s?)"
                       "|(ns|nsecs?|nanos|nanosec(?:ond)?s?)|(mins?|minutes?)|(h|hrs?|hours?)"
                       R"(|(d|days?)|(\d{1,9}(?:\.\d+)?) ?(?:fps|hz))$)"));
    constexpr std::array Units{1.0, 1e3, 1e6, 1e9, 1.0 / 60, 1.0 / 3600, 1.0 / 86400};
    const QRegularExpressionMatch match = form.match(unit.toLower());
    const auto group = size_t(match.lastCapturedIndex());
    if (!match.hasMatch())
        return {};
    const double units = group <= Units.size() ? Units[group - 1] : match.captured(8).toDouble();
    return units > 0 ? std::optional(units) : std::nullopt;
}

TimeHeading::TimeHeading(const QString &heading)
{
    static const QRegularExpression brackets(QStringLiteral(R"([(\[] *([^)\]]*?) *[)\]]$)"));
    static const QStringList clocks = wordsIn("timestamp timestamps stamp ts epoch uptime");
    static const QStringList times = clocks
        + wordsIn("time times datetime timecode elapsed runtime zeit temps tiempo tempo tijd czas "
                  "время 时间 時間 時刻 시간");
    static const QStringList scales = wordsIn("utc unix gmt local relative rel in");
    static const QStringList counts = wordsIn("frames ticks samples steps cycles");

    const QRegularExpressionMatch bracketed = brackets.match(heading);
    const QString given = bracketed.captured(1);
    stem = wordsOfHeading(heading.left(bracketed.capturedStart()));
    stem.removeIf([](const QString &word) { return scales.contains(word); });
    const bool isLetter = stem.size() == 1 && stem[0].size() == 1;
    // "s" or "min" may be a distance or a minimum, and "h" a height.
    const bool mayBeOther = stem.size() == 1 && (isLetter || stem[0] == u"min");
    if (!stem.isEmpty() && !mayBeOther && unitsPerSecondOf(stem.last()))
        unitsPerSecond = unitsPerSecondOf(stem.takeLast());
    else if (stem.size() > 1 && unitsPerSecondOf(stem.first()))
        unitsPerSecond = unitsPerSecondOf(stem.takeFirst());
    else if (stem.size() > 1 && counts.contains(stem.last()))
        unknownUnit = stem.takeLast();
    const std::optional<double> inBrackets = unitsPerSecondOf(given);
    if (const QStringList words = wordsOfHeading(given); inBrackets)
        unitsPerSecond = inBrackets;
    else if (const auto first = unitsPerSecondOf(given.section(u' ', 0, 0))) // "ms since boot"
        unitsPerSecond = first;
    else if (!words.isEmpty() && !hasAnyOf(words, scales + clocks))
        unknownUnit = given;

    isStamp = hasAnyOf(stem, clocks);
    const auto isTime = [](const QString &word) { return times.contains(word) || word == u"date"; };
    if (heading.endsWith(u':')) // the label of a value above the table
        return;
    if (stem == QStringList{"date"} || stem == QStringList{"datum"})
        rank = Rank::Date;
    else if (stem.isEmpty() ? unitsPerSecond.has_value() : std::ranges::all_of(stem, isTime))
        rank = Rank::Plain;
    else if (stem == QStringList{"t"} && unknownUnit.isEmpty())
        rank = Rank::Letter;
    else if (hasAnyOf(stem, times) || inBrackets || (stem == QStringList{"s"} && given.isEmpty()))
        rank = Rank::Qualified;
}

QList<qsizetype> timeColumnsAmong(const QStringList &headings, const QString &wanted)
{
    if (!wanted.isEmpty()) {
        for (const Qt::CaseSensitivity cases : {Qt::CaseSensitive, Qt::CaseInsensitive}) {
            for (qsizetype i = 0; i < headings.size(); ++i) {
                if (headings[i].compare(wanted, cases) == 0
                    || headings[i].startsWith(wanted + " (", cases))
                    return {i};
            }
        }
        const int number = wanted.toInt();
        return number > 0 && number <= headings.size() ? QList<qsizetype>{number - 1}
                                                       : QList<qsizetype>();
    }
    QList<qsizetype> best;
    auto bestRank = TimeHeading::Rank::Date;
    for (qsizetype i = 0; i < headings.size(); ++i) {
        const TimeHeading::Rank rank = TimeHeading(headings[i]).rank;
        if (rank > bestRank)
            best.clear();
        if (rank >= bestRank)
            best.append(i);
        bestRank = std::max(rank, bestRank);
    }
    return best;
}

} // namespace ClipKit::Internal
