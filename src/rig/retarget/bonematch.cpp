#include "rig/retarget/bonematch.h"

#include "rig/nodefinder.h"

namespace ClipKit::Internal {
namespace {

/// Target by source; -1 leaves a bone out.
Result<QMap<int, int>> correctedNodes(const Rig &source, const Rig &target,
                                      const BoneNames &corrections)
{
    const auto find = [](const Rig &rig, const QString &name) {
        return rig.indexOf(name) >= 0 ? Result<int>(rig.indexOf(name))
                                      : NodeFinder::findIn(rig, name);
    };
    QMap<int, int> nodes;
    for (auto pair = corrections.begin(); pair != corrections.end(); ++pair) {
        const Result<int> from = find(source, pair.key());
        const Result<int> to =
            pair.value().isEmpty() ? Result<int>(-1) : find(target, pair.value());
        if (!from || !to) {
            return Diagnostic::error(
                QStringLiteral("bones: in the %1, %2")
                    .arg(from ? "target" : "source", (from ? to : from).errorString()));
        }
        nodes.insert(*from, *to);
    }
    return nodes;
}

/// Where a rig's own names say too little, corrections lend it the other's.
Result<Humanoid> humanoidOf(const Rig &rig, const Rig &other, const QMap<int, int> &toOther)
{
    Result<Humanoid> body = Humanoid::of(rig);
    if (body || toOther.isEmpty())
        return body;
    QMap<int, QString> lent;
    for (auto pair = toOther.begin(); pair != toOther.end(); ++pair) {
        if (pair.value() >= 0)
            lent.insert(pair.key(),
                        other.parts().humanoid.key(pair.value(), other.nodes()[pair.value()].name));
    }
    return Humanoid::of(rig, lent);
}

} // namespace

Result<BoneMatch> BoneMatch::of(const Rig &source, const Rig &target, const BoneNames &corrections)
{
    if (source.isNull() || target.isNull()) {
        return Diagnostic::error(source.isNull() ? "the clip has no rig; read it from glTF or BVH"
                                                 : "the target has no rig");
    }
    const auto corrected = correctedNodes(source, target, corrections);
    if (!corrected)
        return corrected.diagnostics();
    QMap<int, int> inverse;
    for (auto pair = corrected->begin(); pair != corrected->end(); ++pair) {
        if (pair.value() >= 0)
            inverse.insert(pair.value(), pair.key());
    }

    BoneMatch match;
    const Result<Humanoid> from = humanoidOf(source, target, *corrected);
    const Result<Humanoid> to = humanoidOf(target, source, inverse);
    QStringList strangers;
    if (from && to) {
        match.bodies = {*from, *to};
        match.sources = from->counterpartsOf(*to);
        // A source without a root bone may have had its whole armature moved.
        if (const int root = from->root >= 0 ? from->root : source.parentOf(from->hips);
            root >= 0 && to->root >= 0)
            match.sources.insert(to->root, root);
    } else {
        for (int node = 0; node < source.nodeCount(); ++node) {
            const QString name = source.channelNode(node);
            const bool isBone = source.skins().isEmpty() || source.isJoint(node);
            if (const int twin = target.indexOf(name);
                twin >= 0 && !source.nodes()[node].name.isEmpty())
                match.sources.insert(twin, node);
            else if (isBone && !corrected->contains(node))
                strangers.append(name);
        }
    }
    match.sources.removeIf(
        [&](QMap<int, int>::iterator pair) { return corrected->contains(pair.value()); });
    match.sources.insert(inverse);
    match.declined = corrected->keys(-1);
    if (strangers.isEmpty())
        return match;

    const QString missing =
        strangers.mid(0, 10).join(", ") + (strangers.size() > 10 ? " and more" : "");
    if (match.sources.size() >= strangers.size())
        return {match, {Diagnostic::warning("the target has no bones called " + missing)}};
    return Diagnostic::error(
        QStringLiteral("the %1 is no humanoid, as %2; and the target has no bones called %3")
            .arg(from ? "target" : "source", (from ? to : from).errorString(), missing));
}

} // namespace ClipKit::Internal
