#include "clip/nearestname.h"

#include <algorithm>
#include <numeric>
#include <vector>

namespace ClipKit::Internal {
namespace {

qsizetype editDistance(const QString &a, const QString &b)
{
    std::vector<qsizetype> row(size_t(b.size()) + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const QChar letter : a) {
        qsizetype diagonal = row[0]++;
        for (size_t i = 1; i < row.size(); ++i) {
            const qsizetype replace =
                diagonal + (letter.toLower() == b[qsizetype(i) - 1].toLower() ? 0 : 1);
            diagonal = std::exchange(row[i], std::min({replace, row[i] + 1, row[i - 1] + 1}));
        }
    }
    return row.back();
}

} // namespace

QString suggestion(const QString &name, QStringList candidates)
{
    candidates.removeAll(name);
    candidates.sort(); // so that ties do not depend on a hash's order
    QString nearest;
    qsizetype least = std::numeric_limits<qsizetype>::max();
    for (const QString &candidate : std::as_const(candidates)) {
        if (const qsizetype distance = editDistance(name, candidate); distance < least) {
            least = distance;
            nearest = candidate;
        }
    }
    return nearest.isEmpty() ? QString() : QStringLiteral("; did you mean \"%1\"?").arg(nearest);
}

} // namespace ClipKit::Internal
