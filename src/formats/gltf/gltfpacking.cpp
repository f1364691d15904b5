// How GltfBuilder takes out the data of animations that were replaced or dropped.
#include "formats/gltf/glb.h"
#include "formats/gltf/gltfaccessor.h"
#include "formats/gltf/gltfbuilder.h"

#include <algorithm>
#include <set>

namespace ClipKit::Internal {
namespace {

using Indices = std::set<int>;

/// Gathers the numbers at or below members of these names, wherever they are.
void gatherIndices(const QJsonValue &value, const QStringList &names, Indices &found,
                   bool counts = false)
{
    if (counts && value.isDouble())
        found.insert(value.toInt(-1));
    for (const auto &item : value.toArray())
        gatherIndices(item, names, found, counts);
    const QJsonObject object = value.toObject();
    for (auto member = object.begin(); member != object.end(); ++member) {
        if (member.key() != u"extras")
            gatherIndices(member.value(), names, found, counts || names.contains(member.key()));
    }
}

Indices indicesIn(const QJsonValue &value, const QStringList &names)
{
    Indices found;
    gatherIndices(value, names, found);
    return found;
}

/// The value with the members of these names given their new numbers.
QJsonValue renumbered(const QJsonValue &value, const QStringList &names,
                      const QHash<int, int> &moves)
{
    if (moves.isEmpty() || !(value.isArray() || value.isObject()))
        return value;
    QJsonArray array = value.toArray();
    for (auto &&item : array)
        item = renumbered(item, names, moves);
    QJsonObject object = value.toObject();
    for (auto member = object.begin(); member != object.end(); ++member) {
        if (names.contains(member.key()) && moves.contains(member->toInt(-1)))
            *member = moves[member->toInt()];
        else if (member.key() != u"extras")
            *member = renumbered(*member, names, moves);
    }
    return value.isArray() ? QJsonValue(array) : QJsonValue(object);
}

/// Fills the places of dead items with those from the end, as long as these may be renumbered.
/// Places that are left get the stub. Returns the new numbers by the old.
QHash<int, int> closeGaps(QJsonArray &list, Indices dead, const Indices &movable,
                          const QJsonObject &stub)
{
    QHash<int, int> moves;
    for (int last = int(list.size()) - 1; !dead.empty(); --last) {
        if (dead.erase(last) == 0) {
            if (!movable.contains(last))
                break;
            moves.insert(last, *dead.begin());
            list[*dead.begin()] = list.at(last);
            dead.erase(dead.begin());
        }
        list.removeLast();
    }
    for (const int index : dead)
        list[index] = stub;
    return moves;
}

} // namespace

/// Leaves a view only the bytes of these accessors, if that can be done and makes it shorter.
void GltfBuilder::shrinkView(int index, const QList<int> &accessors)
{
    QJsonObject view = list("bufferViews").at(index).toObject();
    if (view.contains(u"extensions") || view.contains(u"byteStride"))
        return;
    QByteArray content;
    QList<qsizetype> offsets;
    try {
        for (const int accessor : accessors) {
            const GltfTables::Accessor entry = m_model->tables().accessors.value(accessor);
            if (entry.sparseCount > 0 || entry.width == 9) // a MAT3 may have padding
                return;
            padToWord(content);
            offsets.append(content.size());
            content += GltfAccessor(*m_model, accessor).bytes();
            if (content.size() >= view.value(u"byteLength").toInteger())
                return;
        }
    } catch (const Refusal &) {
        return; // what cannot be read stays just as it is
    }
    for (qsizetype i = 0; i < accessors.size(); ++i) {
        QJsonObject accessor = list("accessors").at(accessors[i]).toObject();
        accessor.insert(u"byteOffset", offsets[i]);
        list("accessors").replace(accessors[i], accessor);
    }
    list("bufferViews").replace(index, withBytes(view, content));
}

void GltfBuilder::packAnimationData()
{
    const QStringList samplerParts{"input", "output"};
    const QStringList viewMember{"bufferView"};
    QJsonArray &accessors = list("accessors");
    QJsonArray &views = list("bufferViews");
    QJsonObject others = m_model ? m_model->json() : QJsonObject();
    others.remove(u"accessors");
    Indices animated = indicesIn(others.take(u"animations"), samplerParts);
    const Indices used = indicesIn(list("animations"), samplerParts);
    animated.insert(used.begin(), used.end());
    for (const int shared :
         indicesIn(others, {"attributes", "targets", "indices", "inverseBindMatrices"}))
        animated.erase(shared);

    Indices dead;
    Indices touchedViews;
    Indices movableViews{m_animationView};
    std::map<int, QList<int>> livingByView;
    for (int index = 0; index < accessors.size(); ++index) {
        const bool isDead = animated.contains(index) && !used.contains(index);
        if (isDead)
            dead.insert(index);
        for (const int view : indicesIn(accessors.at(index), viewMember)) {
            if (isDead)
                touchedViews.insert(view);
            else
                livingByView[view].append(index);
        }
    }
    const Indices foreignViews = indicesIn(others, viewMember);
    for (const auto &[view, living] : livingByView) {
        const auto isAnimated = [&animated](int index) { return animated.contains(index); };
        if (!foreignViews.contains(view) && std::ranges::all_of(living, isAnimated))
            movableViews.insert(view);
    }
    Indices deadViews;
    for (const int view : touchedViews) {
        if (view < 0 || view >= views.size() || foreignViews.contains(view))
            continue;
        if (livingByView.contains(view))
            shrinkView(view, livingByView[view]);
        else
            deadViews.insert(view);
    }

    const QHash<int, int> accessorMoves = closeGaps(
        accessors, dead, animated, {{"componentType", 5126}, {"count", 1}, {"type", "SCALAR"}});
    list("animations") = renumbered(list("animations"), samplerParts, accessorMoves).toArray();
    const QHash<int, int> viewMoves =
        closeGaps(views, deadViews, movableViews, {{"buffer", 0}, {"byteLength", 1}});
    accessors = renumbered(accessors, viewMember, viewMoves).toArray();
}

void GltfBuilder::dropUnusedBytes()
{
    const auto startOf = [](const QJsonObject &range) { return range[u"byteOffset"].toInteger(); };
    std::map<qint64, qint64> ends;
    forEachRange(list("bufferViews"), [&](const QJsonObject &range) {
        if (range[u"buffer"] == 0) {
            qint64 &end = ends[startOf(range)];
            end = std::max(end, startOf(range) + range[u"byteLength"].toInteger());
        }
    });

    constexpr qint64 Alignment = 8; // the most that any extension asks for
    QByteArray packed;
    QHash<qint64, qint64> newStarts;
    qint64 copied = 0;
    for (const auto &[start, end] : ends) {
        copied += std::max<qint64>(0, start - copied) / Alignment * Alignment;
        newStarts.insert(start, start - copied + packed.size());
        if (end > copied) {
            packed += m_data.mid(copied, end - copied);
            copied = end;
        }
    }
    m_data = packed;
    forEachRange(list("bufferViews"), [&](QJsonObject &range) {
        if (range.value(u"buffer") == 0 && startOf(range) > 0)
            range.insert(u"byteOffset", newStarts.value(startOf(range)));
    });
}

} // namespace ClipKit::Internal
