#include "editor/selection.h"

#include <algorithm>
#include <numeric>

namespace ClipKit::Internal::Editing {

KeyIndices united(const KeyIndices &a, const KeyIndices &b)
{
    if (a.isEmpty())
        return b;
    KeyIndices both;
    std::set_union(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(both));
    return both;
}

Selection united(Selection a, const Selection &b)
{
    for (const auto &[id, indices] : b.asKeyValueRange())
        a[id] = united(a[id], indices);
    return a;
}

Selection without(Selection a, const Selection &b)
{
    for (const auto &[id, indices] : b.asKeyValueRange()) {
        const KeyIndices all = a.take(id);
        KeyIndices rest;
        std::set_difference(all.begin(), all.end(), indices.begin(), indices.end(),
                            std::back_inserter(rest));
        if (!rest.isEmpty())
            a.insert(id, rest);
    }
    return a;
}

bool includes(const Selection &whole, const Selection &part)
{
    return without(part, whole).isEmpty();
}

KeyIndices indicesBetween(qsizetype first, qsizetype end)
{
    KeyIndices indices(std::max<qsizetype>(0, end - first));
    std::iota(indices.begin(), indices.end(), first);
    return indices;
}

} // namespace ClipKit::Internal::Editing
