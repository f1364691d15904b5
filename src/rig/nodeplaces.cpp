#include "rig/nodeplaces.h"

#include <QtCore/QHash>

namespace ClipKit::Internal {
namespace {

/// A tree without what is no node of a scene or, for a skeleton, no joint.
struct Outline
{
    /// Numbers the shapes, so that those of two trees can be compared.
    using Catalogue = QHash<QList<int>, int>;

    Outline(const NodeTree &tree, bool jointsOnly, Catalogue &catalogue)
        : tree(tree), children(tree.nodes.size()), shapes(tree.nodes.size(), -1)
    {
        for (auto node = tree.order.rbegin(); node != tree.order.rend(); ++node) {
            if (!(jointsOnly ? tree.nodes[*node].isJoint : tree.nodes[*node].hasPlace))
                continue;
            QList<int> shape;
            for (const int child : tree.nodes[*node].children) {
                if (shapes[child] >= 0) {
                    children[*node].append(child);
                    shape.append(shapes[child]);
                }
            }
            shapes[*node] = catalogue.value(shape, int(catalogue.size()));
            catalogue.insert(shape, shapes[*node]);
        }
    }

    const QString &nameOf(int node) const { return tree.nodes[node].name; }

    QHash<QString, QList<int>> byName(const QList<int> &nodes) const
    {
        QHash<QString, QList<int>> namesakes;
        for (const int node : nodes) {
            if (shapes[node] >= 0 && !nameOf(node).isEmpty())
                namesakes[nameOf(node)].append(node);
        }
        return namesakes;
    }

    const NodeTree &tree;
    QList<QList<int>> children;
    QList<int> shapes;
};

class Alignment
{
public:
    Alignment(const NodeTree &target, const NodeTree &source)
        : places(source.nodes.size(), -1),
          m_isTaken(target.nodes.size()),
          m_from(source, false, m_catalogue),
          m_to(target, false, m_catalogue)
    {
        const QList<int> &roots = m_from.children[source.root()];
        if (pairWholeTree(m_from, m_to, roots.size() == 1 ? roots.first() : source.root()))
            return;
        pairSkeletons();
        pairUniqueNames();
        for (QList<int> nodes = source.order; !nodes.isEmpty();)
            pairParentOf(nodes.takeLast());
        pair(source.root(), target.root());
        for (const int node : source.order) {
            if (places[node] >= 0)
                pairChildren(node, places[node]);
        }
    }

    QList<int> places;

private:
    using Pairs = QList<std::pair<int, int>>;

    void pair(int from, int to)
    {
        if (places[from] < 0 && !std::exchange(m_isTaken[to], true))
            places[from] = to;
    }

    /// Lays one tree on another of the same shape. Empty if two names contradict each other.
    static Pairs overlay(const Outline &from, const Outline &to, int top, int onto)
    {
        Pairs pairs{{top, onto}};
        for (qsizetype i = 0; i < pairs.size(); ++i) {
            const auto [a, b] = pairs[i];
            if (!from.nameOf(a).isEmpty() && !to.nameOf(b).isEmpty()
                && from.nameOf(a) != to.nameOf(b))
                return {};
            for (qsizetype child = 0; child < from.children[a].size(); ++child)
                pairs.append({from.children[a][child], to.children[b][child]});
        }
        return pairs;
    }

    /// If the target has the tree below `top` exactly once.
    bool pairWholeTree(const Outline &from, const Outline &to, int top)
    {
        if (from.children[top].isEmpty() && !to.tree.isImported)
            return false;
        Pairs found;
        for (const int node : to.tree.order) {
            if (to.shapes[node] != from.shapes[top])
                continue;
            const Pairs pairs = overlay(from, to, top, node);
            if (!pairs.isEmpty() && !std::exchange(found, pairs).isEmpty())
                return false;
        }
        for (const auto &[a, b] : std::as_const(found))
            pair(a, b);
        return !found.isEmpty();
    }

    void pairSkeletons()
    {
        const Outline from(m_from.tree, true, m_catalogue);
        const Outline to(m_to.tree, true, m_catalogue);
        QHash<int, QList<int>> topsByShape;
        for (const int node : from.tree.order) {
            if (from.shapes[node] >= 0 && from.shapes.value(from.tree.nodes[node].parent, -1) < 0)
                topsByShape[from.shapes[node]].append(node);
        }
        for (const QList<int> &tops : std::as_const(topsByShape)) {
            if (tops.size() == 1)
                pairWholeTree(from, to, tops.first());
        }
    }

    void pairUniqueNames()
    {
        const auto theirs = m_to.byName(m_to.tree.order);
        for (const QList<int> &ours : m_from.byName(m_from.tree.order)) {
            const QList<int> namesakes = theirs.value(m_from.nameOf(ours.first()));
            if (ours.size() == 1 && namesakes.size() == 1)
                pair(ours.first(), namesakes.first());
        }
    }

    void pairParentOf(int node)
    {
        const int ours = m_from.tree.nodes[node].parent;
        const int theirs = places[node] < 0 ? -1 : m_to.tree.nodes[places[node]].parent;
        if (ours >= 0 && theirs >= 0
            && (m_from.nameOf(ours).isEmpty() || m_from.nameOf(ours) == m_to.nameOf(theirs)))
            pair(ours, theirs);
    }

    /// Namesakes in their order, and then the unnamed, where both have as many.
    void pairChildren(int from, int to)
    {
        const auto pairInOrder = [this](const QList<int> &ours, const QList<int> &theirs) {
            for (qsizetype i = 0; ours.size() == theirs.size() && i < ours.size(); ++i)
                pair(ours[i], theirs[i]);
        };
        QList<int> ours = m_from.children[from];
        QList<int> theirs = m_to.children[to];
        const auto theirNames = m_to.byName(theirs);
        for (const QList<int> &namesakes : m_from.byName(ours))
            pairInOrder(namesakes, theirNames.value(m_from.nameOf(namesakes.first())));

        ours.removeIf([this](int node) { return places[node] >= 0; });
        theirs.removeIf([this](int node) { return m_isTaken[node]; });
        const auto isUnnamed = [this](int node) { return m_from.nameOf(node).isEmpty(); };
        if (from != m_from.tree.root() && std::ranges::all_of(ours, isUnnamed))
            pairInOrder(ours, theirs);
    }

    QList<bool> m_isTaken;
    Outline::Catalogue m_catalogue;
    Outline m_from;
    Outline m_to;
};

} // namespace

QList<int> placesIn(const NodeTree &target, const NodeTree &source)
{
    return Alignment(target, source).places;
}

} // namespace ClipKit::Internal
