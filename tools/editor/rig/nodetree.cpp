#include "tools/editor/rig/nodetree.h"

#include <QtGui/QGuiApplication>

namespace ClipKit::EditorApp {

NodeTree::NodeTree(PosedModel &rig) : m_rig(rig)
{
    connect(this, &NodeTree::searchChanged, this, &NodeTree::rebuild);
    connect(&rig, &PosedModel::modelChanged, this, &NodeTree::readModel);
    connect(&rig, &PosedModel::motionChanged, this, &NodeTree::refreshRows);
    connect(&rig, &PosedModel::selectedChanged, this, &NodeTree::revealSelected);
    readModel();
}

void NodeTree::readModel()
{
    const Rig &rig = m_rig.model().rig();
    beginResetModel();
    m_rows.clear();
    m_folded.clear();
    m_parents.clear();
    m_depths.resize(rig.nodeCount());
    for (const int node : rig.order()) {
        m_parents.insert(rig.parentOf(node));
        m_depths[node] = m_depths.value(rig.parentOf(node), -1) + 1;
    }
    endResetModel();
    m_search.clear();
    Q_EMIT searchChanged();
}

bool NodeTree::matches(int node) const
{
    return std::ranges::all_of(m_search.split(u' ', Qt::SkipEmptyParts), [&](const QString &word) {
        return m_rig.labelOf(node).contains(word, Qt::CaseInsensitive);
    });
}

void NodeTree::rebuild()
{
    const Rig &rig = m_rig.model().rig();
    QList<bool> shown(rig.nodeCount());
    for (const int node : rig.order()) {
        const int parent = rig.parentOf(node);
        if (m_search.trimmed().isEmpty()) {
            shown[node] = parent < 0 || (shown[parent] && !m_folded.contains(parent));
        } else if (matches(node)) {
            for (int above = node; above >= 0 && !shown[above]; above = rig.parentOf(above))
                shown[above] = true;
        }
    }
    QList<int> rows = rig.order();
    rows.removeIf([&shown](int node) { return !shown[node]; });

    // Rows come and go in runs, so that the list keeps its place.
    for (int row = 0; row < std::max(rows.size(), m_rows.size()); ++row) {
        int end = row;
        while (end < m_rows.size() && !shown[m_rows[end]])
            ++end;
        if (end > row) {
            beginRemoveRows({}, row, end - 1);
            m_rows.remove(row, end - row);
            endRemoveRows();
        }
        for (end = row; end < rows.size() && rows[end] != m_rows.value(row, -1);)
            ++end;
        if (end > row) {
            beginInsertRows({}, row, end - 1);
            m_rows = rows.first(end) + m_rows.sliced(row);
            endInsertRows();
        }
    }
    refreshRows();
    Q_EMIT selectedRowChanged();
}

void NodeTree::refreshRows()
{
    if (!m_rows.isEmpty())
        Q_EMIT dataChanged(index(0), index(int(m_rows.size()) - 1), {Expanded, Animated, Matches});
}

void NodeTree::revealSelected()
{
    const Rig &rig = m_rig.model().rig();
    for (int node = m_rig.selected(); node >= 0; node = rig.parentOf(node))
        m_folded.remove(rig.parentOf(node));
    rebuild();
}

void NodeTree::setExpanded(int node, bool expanded)
{
    if (expanded)
        m_folded.remove(node);
    else
        m_folded.insert(node);
    rebuild();
}

void NodeTree::click(int node)
{
    const Qt::KeyboardModifiers held = QGuiApplication::keyboardModifiers();
    if (held & Qt::ControlModifier)
        return m_rig.toggle(node);
    const qsizetype to = m_rows.indexOf(node);
    const qsizetype from = (held & Qt::ShiftModifier) && selectedRow() >= 0 ? selectedRow() : to;
    QList<int> nodes = m_rows.mid(std::min(from, to), std::abs(to - from) + 1);
    if (to < from)
        std::reverse(nodes.begin(), nodes.end());
    m_rig.selectNodes(nodes);
}

void NodeTree::step(int direction)
{
    for (int row = std::max(selectedRow() + direction, selectedRow() < 0 ? 0 : -1);
         row >= 0 && row < m_rows.size(); row += direction) {
        if (matches(m_rows[row]))
            return m_rig.select(m_rows[row]);
    }
}

void NodeTree::selectFirstMatch()
{
    const auto first = std::ranges::find_if(m_rows, [this](int node) { return matches(node); });
    if (first != m_rows.end() && (m_rig.selected() < 0 || !matches(m_rig.selected())))
        m_rig.select(*first);
}

int NodeTree::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : int(m_rows.size());
}

QVariant NodeTree::data(const QModelIndex &index, int role) const
{
    const int node = m_rows.value(index.row(), -1);
    if (node < 0)
        return {};
    switch (role) {
    case Node:
        return node;
    case Label:
        return m_rig.labelOf(node);
    case Depth:
        return m_depths[node];
    case Expandable:
        return m_parents.contains(node);
    case Expanded:
        return !m_folded.contains(node) || !m_search.trimmed().isEmpty();
    case Joint:
        return m_rig.model().rig().isJoint(node);
    case Animated:
        return !m_rig.drivesOf(node).isEmpty();
    case Matches:
        return matches(node);
    default:
        return {};
    }
}

QHash<int, QByteArray> NodeTree::roleNames() const
{
    return {{Node, "node"},         {Label, "label"},
            {Depth, "depth"},       {Expandable, "expandable"},
            {Expanded, "expanded"}, {Joint, "joint"},
            {Animated, "animated"}, {Matches, "matches"}};
}

} // namespace ClipKit::EditorApp
