#include "ClipKit/Editor/Impl/channellist.h"

#include <algorithm>

namespace ClipKit::Qml {
namespace {

constexpr QLatin1String SummaryKey("\n\n\n");

QString nodeLabel(const Channel &channel)
{
    if (!channel.node().isEmpty() || channel.jointIndex() < 0)
        return channel.node();
    return ChannelList::tr("Joint %1").arg(channel.jointIndex());
}

QString channelKey(const Channel &channel)
{
    return nodeLabel(channel) + u'\n' + channel.name();
}

} // namespace

using Editing::CurveId;

ChannelList::ChannelList(QObject *parent) : QAbstractListModel(parent)
{
    connect(this, &ChannelList::filterChanged, this, &ChannelList::rebuildAndDeselect);
    connect(this, &ChannelList::dopeSheetChanged, this, &ChannelList::rebuild);
    connect(this, &ChannelList::baseChanged, this, &ChannelList::refreshRows);
    setSource(nullptr);
}

void ChannelList::setSource(Editing::ClipDocument *source)
{
    using Document = Editing::ClipDocument;
    Document *document = source ? source : m_blank;
    if (m_document == document)
        return;
    if (m_document)
        m_document->disconnect(this);
    m_document = document;
    for (const auto signal :
         {&Document::clipChanged, &Document::eulerAnglesChanged, &Document::selectedNodeChanged})
        connect(document, signal, this, &ChannelList::rebuild);
    connect(document, &Document::selectionChanged, this, &ChannelList::readSelection);
    connect(document, &Document::historyChanged, this, &ChannelList::deselectHidden);
    connect(document, &QObject::destroyed, this, [this] { setSource(nullptr); });
    rebuild();
    readSelection();
    Q_EMIT documentChanged();
}

void ChannelList::readSelection()
{
    if (m_currentCurve != m_document->currentCurve()) {
        m_currentCurve = m_document->currentCurve();
        m_currentRow.clear();
        refreshRows();
    }
    Q_EMIT contentChanged();
}

QString ChannelList::keyOf(CurveId id) const
{
    const Editing::Curve &curve = m_document->curves()[id];
    return channelKey(curve.channel()) + u'\n' + curve.label();
}

bool ChannelList::passes(CurveId id, const QStringList &words) const
{
    const Editing::Curve &curve = m_document->curves()[id];
    if (m_selectedNodeOnly && !m_document->selectedNode().isEmpty()
        && !m_document->isOfSelectedNode(id))
        return false;
    // "x" means the X curves, not every name with an x in it.
    return std::ranges::all_of(words, [&](const QString &word) {
        if (word.size() == 1 && QStringView(u"xyzw").contains(word, Qt::CaseInsensitive))
            return curve.label().compare(word, Qt::CaseInsensitive) == 0;
        return keyOf(id).contains(word, Qt::CaseInsensitive);
    });
}

QList<CurveId> ChannelList::shownOf(QList<CurveId> ids) const
{
    ids.removeIf([this](CurveId id) { return !std::ranges::binary_search(m_shown, id); });
    return ids;
}

QList<QList<CurveId>> ChannelList::shownCurvesByRow() const
{
    QList<QList<CurveId>> rows;
    for (const Row &row : m_rows)
        rows.append(shownOf(row.curves));
    return rows;
}

QList<ChannelList::Row> ChannelList::makeRows(const QList<CurveId> &ids) const
{
    const Editing::CurveSet &curves = m_document->curves();
    QStringList nodes;
    QHash<QString, QMap<qsizetype, QList<CurveId>>> channelsOfNode;
    for (const CurveId id : ids) {
        const QString node = nodeLabel(curves[id].channel());
        if (!channelsOfNode.contains(node))
            nodes.append(node);
        channelsOfNode[node][id.channel].append(id);
    }

    QList<Row> rows;
    if (m_dopeSheet && !ids.isEmpty())
        rows.append({tr("Summary"), SummaryKey, 0, ids});
    const auto addBranch = [&](const QString &label, const QString &key, int depth,
                               const QList<CurveId> &below) {
        rows.append(
            {label, key, depth, below, true, m_toggled[m_dopeSheet].contains(key) == m_dopeSheet});
        return rows.last().expanded;
    };
    for (const QString &node : std::as_const(nodes)) {
        const auto channels = channelsOfNode.value(node);
        QList<CurveId> all;
        for (const QList<CurveId> &own : channels)
            all.append(own);
        if (!node.isEmpty() && !addBranch(node, node, 0, all))
            continue;
        const int depth = node.isEmpty() ? 0 : 1;
        for (const QList<CurveId> &own : channels) {
            const Channel &channel = curves[own[0]].channel();
            if (channel.type() == ChannelType::Number) {
                rows.append({channel.name(), keyOf(own[0]), depth, own});
            } else if (addBranch(channel.name(), channelKey(channel), depth, own)) {
                for (const CurveId id : own)
                    rows.append({curves[id].label(), keyOf(id), depth + 1, {id}});
            }
        }
    }
    return rows;
}

void ChannelList::rebuild()
{
    QList<CurveId> listed = m_document->curves().ids();
    const QStringList words = m_filter.split(u' ', Qt::SkipEmptyParts);
    listed.removeIf([&](CurveId id) { return !passes(id, words); });
    const QList<Row> rows = makeRows(listed);
    listed.removeIf([this](CurveId id) { return m_hidden.contains(keyOf(id)); });
    const bool shownChanged = std::exchange(m_shown, listed) != listed;

    // Only the rows that differ are replaced, so that the list keeps its place.
    const auto first =
        int(std::ranges::mismatch(std::as_const(m_rows), rows, {}, &Row::key, &Row::key).in2
            - rows.begin());
    int tail = 0;
    while (first + tail < std::min(rows.size(), m_rows.size())
           && rows[rows.size() - 1 - tail].key == m_rows.at(m_rows.size() - 1 - tail).key)
        ++tail;
    const bool rowsChanged = rows != m_rows;
    if (const int gone = int(m_rows.size()) - first - tail; gone > 0) {
        beginRemoveRows({}, first, first + gone - 1);
        m_rows.remove(first, gone);
        endRemoveRows();
    }
    const int added = int(rows.size()) - first - tail;
    if (added > 0)
        beginInsertRows({}, first, first + added - 1);
    m_rows = rows;
    if (added > 0)
        endInsertRows();
    if (rowsChanged || shownChanged)
        refreshRows();
    Q_EMIT contentChanged();
}

void ChannelList::rebuildAndDeselect()
{
    rebuild();
    deselectHidden();
}

void ChannelList::deselectHidden()
{
    Editing::Selection kept;
    for (const CurveId id : shownOf(m_document->selection().keys()))
        kept.insert(id, m_document->selection()[id]);
    m_document->select(kept);
}

void ChannelList::refreshRows()
{
    if (!m_rows.isEmpty())
        Q_EMIT dataChanged(index(0), index(int(m_rows.size()) - 1));
}

void ChannelList::toggleExpanded(int row)
{
    if (const QString key = m_rows.value(row).key; !m_toggled[m_dopeSheet].remove(key))
        m_toggled[m_dopeSheet].insert(key);
    rebuild();
}

void ChannelList::toggleShown(int row)
{
    const QList<CurveId> ids = m_rows.value(row).curves;
    const bool hides = !shownOf(ids).isEmpty();
    for (const CurveId id : ids) {
        if (hides)
            m_hidden.insert(keyOf(id));
        else
            m_hidden.remove(keyOf(id));
    }
    rebuildAndDeselect();
}

void ChannelList::showAlone(int row)
{
    const QList<CurveId> ids = m_rows.value(row).curves;
    m_hidden.clear();
    if (!ids.isEmpty() && ids != m_shown) {
        for (const CurveId id : m_document->curves().ids()) {
            if (!ids.contains(id))
                m_hidden.insert(keyOf(id));
        }
    }
    rebuildAndDeselect();
}

void ChannelList::makeCurrent(int row)
{
    const Row chosen = m_rows.value(row);
    if (chosen.curves.isEmpty())
        return;
    m_document->setCurrentCurve(chosen.curves.first());
    m_currentRow = chosen.key;
    refreshRows();
}

void ChannelList::selectKeys(int row)
{
    m_document->selectCurves(shownOf(m_rows.value(row).curves));
}

int ChannelList::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : int(m_rows.size());
}

QVariant ChannelList::data(const QModelIndex &index, int role) const
{
    const Row row = m_rows.value(index.row());
    switch (role) {
    case Label:
        return row.label;
    case Depth:
        return row.depth;
    case Tint: {
        const CurveId id = row.curves.value(0);
        const bool plain =
            row.expandable || row.key == SummaryKey || !m_document->curves().contains(id);
        return plain ? QColor(Qt::transparent)
                     : Editing::Theme(m_base).colorOf(m_document->curves()[id], id);
    }
    case Expandable:
        return row.expandable;
    case Expanded:
        return row.expanded;
    case ShownShare:
        return double(shownOf(row.curves).size())
            / double(std::max<qsizetype>(1, row.curves.size()));
    case Current:
        return m_currentRow.isEmpty()
            ? !row.expanded && row.key != SummaryKey && row.curves.contains(m_currentCurve)
            : row.key == m_currentRow;
    default:
        return {};
    }
}

QHash<int, QByteArray> ChannelList::roleNames() const
{
    return {{Label, "label"},           {Depth, "depth"},       {Tint, "tint"},
            {Expandable, "expandable"}, {Expanded, "expanded"}, {ShownShare, "shownShare"},
            {Current, "current"}};
}

} // namespace ClipKit::Qml
