#include "editor/source/keypairing.h"

#include <QtCore/QHash>

#include <map>
#include <set>

namespace ClipKit::Internal::Editing {

QList<qsizetype> pairedKeys(const QList<SpeltKey> &before, const QList<SpeltKey> &after,
                            bool mayPass)
{
    QList<qsizetype> pairs(after.size(), -1);
    QList<bool> isTaken(before.size());
    // The pairs that are in order, between two that stand for the ends.
    std::map<qsizetype, qsizetype> ordered{{-1, -1}, {after.size(), before.size()}};

    enum Reach : quint8 { InOrder, Anywhere };
    const auto pairBy = [&](const auto &likeness, Reach reach, bool onlyBound = false) {
        QHash<QString, std::set<qsizetype>> free;
        for (qsizetype i = 0; i < before.size(); ++i) {
            if (!isTaken[i] && (before[i].isBound || !onlyBound))
                free[likeness(before[i])].insert(i);
        }
        for (qsizetype i = 0; i < after.size() && !free.isEmpty(); ++i) {
            const auto alike = pairs[i] < 0 ? free.find(likeness(after[i])) : free.end();
            if (alike == free.end() || alike->empty())
                continue;
            const auto next = ordered.upper_bound(i);
            auto found = alike->upper_bound(std::prev(next)->second);
            if (found != alike->end() && *found < next->second)
                ordered.emplace(i, *found);
            else if (reach == Anywhere && mayPass)
                found = alike->begin();
            else
                continue;
            pairs[i] = *found;
            isTaken[*found] = true;
            alike->erase(found);
        }
    };
    const auto timeAndValue = [](const SpeltKey &key) -> QString {
        return key.time + u' ' + key.value;
    };
    pairBy([](const SpeltKey &key) -> QString { return key.time + u' ' + key.rest; }, InOrder);
    pairBy(timeAndValue, InOrder);
    pairBy(std::mem_fn(&SpeltKey::value), Anywhere, true);
    pairBy(std::mem_fn(&SpeltKey::time), InOrder);
    pairBy(std::mem_fn(&SpeltKey::rest), InOrder);
    pairBy([](const SpeltKey &) { return QString(); }, InOrder);
    pairBy(std::mem_fn(&SpeltKey::rest), Anywhere);
    return pairs;
}

} // namespace ClipKit::Internal::Editing
