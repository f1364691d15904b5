#include "clip/nearestname.h"

#include <algorithm>
#include <numeric>
#include <vector>

namespace ClipKit::Internal {
namespace {

/// Swapping two neighbours is one edit.
qsizetype editDistance(const QString &a, const QString &b)
{
    std::vector<qsizetype> row(size_t(b.size()) + 1);
    std::iota(row.begin(), row.end(), 0);
    std::vector<qsizetype> above = row;
    std::vector<qsizetype> twoAbove = row;
    for (qsizetype i = 0; i < a.size(); ++i) {
        twoAbove.swap(above);
        above.swap(row);
        row[0] = i + 1;
        for (qsizetype j = 0; j < b.size(); ++j) {
            row[j + 1] =
                std::min({above[j] + (a[i] == b[j] ? 0 : 1), above[j + 1] + 1, row[j] + 1});
            if (i > 0 && j > 0 && a[i] == b[j - 1] && a[i - 1] == b[j])
                row[j + 1] = std::min(row[j + 1], twoAbove[j - 1] + 1);
        }
    }
    return row.back();
}

/// As with "Hips" and "mixamorig:Hips".
bool isEndOf(const QString &part, const QString &whole)
{
    constexpr qsizetype ShortestWord = 4;
    return part.size() >= ShortestWord && (whole.startsWith(part) || whole.endsWith(part));
}

} // namespace

QString suggestion(const QString &name, QStringList candidates)
{
    candidates.removeAll(name);
    candidates.sort(); // so that ties do not depend on a hash's order
    QString nearest;
    qsizetype least = std::numeric_limits<qsizetype>::max();
    const QString typed = name.toLower();
    for (const QString &candidate : std::as_const(candidates)) {
        const QString known = candidate.toLower();
        const qsizetype distance = editDistance(typed, known);
        const bool isNear = distance <= std::max<qsizetype>(1, typed.size() / 3)
            || isEndOf(typed, known) || isEndOf(known, typed);
        if (isNear && distance < least) {
            least = distance;
            nearest = candidate;
        }
    }
    return nearest.isEmpty() ? QString() : QStringLiteral("; did you mean \"%1\"?").arg(nearest);
}

} // namespace ClipKit::Internal
