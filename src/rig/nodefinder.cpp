#include "rig/nodefinder.h"

#include "clip/nearestname.h"
#include "rig/anatomy.h"
#include "rig/nodeplaces.h"

namespace ClipKit::Internal {

NodeFinder::NodeFinder(NodeTree target, const Rig &source)
    : m_tree(std::move(target)), m_source(source)
{
    for (const int index : std::as_const(m_tree.order)) {
        const NodeTree::Node &node = m_tree.nodes.at(index);
        for (const QString &name : {node.name, node.alias == node.name ? QString() : node.alias}) {
            if (name.isEmpty())
                continue;
            m_byName[name].append(index);
            m_childrenByName[{node.parent, name}].append(index);
        }
        if (!node.id.isEmpty())
            m_byId[lettersOf(node.id)].append(index);
        m_hasNamedJoints = m_hasNamedJoints || (node.isJoint && !node.name.isEmpty());
    }
    for (const Rig::Node &node : source.nodes())
        ++m_sourceNameCounts[node.name];
}

NodeFinder::NodeFinder(const Rig &target, const Rig &source)
    : NodeFinder(NodeTree::of(target), source)
{
    m_scene = target.nodeCount();

    m_isSource = target == source;
}

Result<int> NodeFinder::find(const Channel &channel)
{
    const QString &node = channel.node();
    const int own = m_source.indexOf(node);
    if (own >= 0 && m_isSource)
        return own;
    if (own >= 0 && needsPlace(own) && placeOf(own) >= 0 && placeOf(own) != m_scene)
        return {placeOf(own), doubtsAbout(own)};

    // An index is an order that only the file knows, so it serves where nothing better is known.
    const bool onlyIndex = node.isEmpty() || (!m_hasNamedJoints && matchesOf(node).isEmpty());
    if (channel.jointIndex() >= 0 && own < 0 && onlyIndex && !m_tree.joints.isEmpty())
        return findJoint(channel.jointIndex());
    if (node.isEmpty() && channel.jointIndex() >= 0 && own < 0)
        return Diagnostic::error(m_tree.label + " has no joints");

    // The bones of another skeleton must be retargeted, whatever they are called.
    Result<int> found = own >= 0 ? findNamed(node) : find(node);
    if (found && own >= 0 && !node.isEmpty() && needsPlace(own) && m_placed.contains(*found)) {
        return Diagnostic::error(QStringLiteral("%1 has only another node of that name, \"%2\"")
                                     .arg(m_tree.label, pathOf(*found)));
    }
    return found;
}

Result<int> NodeFinder::find(const QString &node)
{
    Result<int> found = findNamed(node);
    if (found)
        return found;
    if (const int bone = Anatomy::of(m_tree.rig).bones.value(node, -1); bone >= 0)
        return bone;
    if (const int own = Anatomy::of(m_source).bones.value(node, -1); own >= 0) {
        if (Result<int> same = findNamed(m_source.channelNode(own)))
            return same;
    }
    return found;
}

Result<int> NodeFinder::findNamed(const QString &node)
{
    if (node.isEmpty()) {
        if (m_tree.whole < 0)
            return Diagnostic::error(m_tree.label + " has no single root, so a node must be named");
        return m_tree.whole;
    }
    QList<int> matches = matchesOf(node);
    if (matches.isEmpty())
        matches = m_byId.value(lettersOf(node));
    if (matches.size() == 1)
        return matches.first();
    if (matches.isEmpty()) {
        return Diagnostic::error(
            m_tree.label + " has no such node"
            + (--m_suggestionsLeft >= 0 ? suggestion(node, m_byName.keys()) : QString()));
    }
    constexpr qsizetype MostListed = 8;
    QStringList paths;
    for (const int match : matches.first(std::min(matches.size(), MostListed)))
        paths.append(u'"' + pathOf(match) + u'"');
    return Diagnostic::error(QStringLiteral("%1 has %2 such nodes: %3%4; give the path of one")
                                 .arg(m_tree.label, QString::number(matches.size()),
                                      paths.join(", "),
                                      matches.size() > MostListed ? " and more" : ""));
}

Result<int> NodeFinder::findIn(const Rig &rig, const QVariant &node)
{
    const QString text = node.toString();
    if (node.typeId() != QMetaType::QString && node.isValid()) {
        bool isIndex = false;
        if (const int index = text.toInt(&isIndex);
            isIndex && index >= 0 && index < rig.nodeCount())
            return index;
        return Diagnostic::error(
            QStringLiteral("node %1: the model has %2 nodes").arg(text).arg(rig.nodeCount()));
    }
    if (text.isEmpty())
        return Diagnostic::error("no node is given");
    // A name that is the only one of its kind needs no search.
    if (const int own = rig.indexOf(text);
        own >= 0 && std::ranges::count(rig.nodes(), text, &Rig::Node::name) <= 1)
        return own;
    const Result<int> found = NodeFinder(rig, {}).find(text);

    if (!found)
        return Diagnostic::error(QStringLiteral("node \"%1\": %2").arg(text, found.errorString()));
    return found;
}

bool NodeFinder::needsPlace(int own) const
{
    const QString &name = m_source.nodes()[own].name;
    return m_sourceNameCounts.value(name) > 1 || m_byName.value(name).size() != 1;
}

int NodeFinder::placeOf(int own)
{
    if (m_places.isEmpty()) {
        m_places = placesIn(m_tree, NodeTree::of(m_source));
        m_placed = QSet<int>(m_places.cbegin(), m_places.cend() - 1);
    }
    return m_places[own];
}

/// Two exports of one skeleton may have their siblings in another order.
Diagnostics NodeFinder::doubtsAbout(int own)
{
    const NodeTree::Node &node = m_tree.nodes[placeOf(own)];
    if ((!m_tree.isImported && node.id.isEmpty()) || node.isOfSource || !node.name.isEmpty()
        || std::exchange(m_hasDoubted, true))
        return {};
    return {Diagnostic::warning(
        QStringLiteral("\"%1\" is found in %2 only by its place in the tree, because that node has "
                       "no name; if the clip is of another file, it may move the wrong one")
            .arg(m_source.channelNode(own), m_tree.label))};
}

bool NodeFinder::hasName(int node, const QString &name) const
{
    return m_tree.nodes[node].name == name || m_tree.nodes[node].alias == name;
}

QList<int> NodeFinder::alongPath(int start, const QStringList &path) const
{
    QList<int> reached{start};
    for (const QString &name : path) {
        for (const int parent : std::exchange(reached, {}))
            reached += m_childrenByName.value({parent, name});
    }
    return reached;
}

QList<int> NodeFinder::anywhereBelow(const QStringList &path) const
{
    QList<int> matches = m_byName.value(path.last());
    if (path.size() == 1)
        return matches;
    matches.removeIf([&](int node) {
        qsizetype left = path.size() - 1;
        while (left > 0 && (node = m_tree.nodes[node].parent) >= 0)
            left -= hasName(node, path[left - 1]) ? 1 : 0;
        return left > 0;
    });
    return matches;
}

QList<int> NodeFinder::matchesOf(const QString &node) const
{
    // A name may have a slash in it.
    QList<QStringList> readings{{node}};
    if (node.contains(u'/'))
        readings.append(node.split(u'/'));
    // A model whose scene has one root is that root, as a Unity clip sees it.
    for (const int start : {m_tree.whole, m_tree.root()}) {
        for (const QStringList &path : std::as_const(readings)) {
            if (QList<int> reached = start < 0 ? QList<int>() : alongPath(start, path);
                !reached.isEmpty())
                return reached;
        }
    }
    if (hasName(m_tree.root(), node))
        return {m_tree.root()};
    const QList<int> named = anywhereBelow(readings.first());
    return named.isEmpty() ? anywhereBelow(readings.last()) : named;
}

Result<int> NodeFinder::findJoint(int index) const
{
    if (index < m_tree.joints.size())
        return m_tree.joints[index];
    return Diagnostic::error(
        QStringLiteral("%1 has only %2 joints").arg(m_tree.label).arg(m_tree.joints.size()));
}

QString NodeFinder::pathOf(int node) const
{
    QStringList path;
    for (; node >= 0 && node != m_tree.root(); node = m_tree.nodes[node].parent) {
        const NodeTree::Node &step = m_tree.nodes[node];
        if (const QString &name = step.alias.isEmpty() ? step.name : step.alias; !name.isEmpty())
            path.prepend(name);
    }
    return path.join(u'/');
}

} // namespace ClipKit::Internal
