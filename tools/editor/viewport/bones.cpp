#include "tools/editor/viewport/bones.h"

#include "tools/editor/viewport/screenshapes.h"

#include <QtGui/QPainter>

namespace ClipKit::EditorApp {
namespace {

constexpr double BoneReach = 7; // pixels

QPolygonF kiteAlong(const QLineF &line)
{
    const QPointF along = line.p2() - line.p1();
    const double length = std::max(line.length(), 1.0);
    const QPointF across = QPointF(-along.y(), along.x()) * std::min(0.09, 4.5 / length);
    const QPointF waist = line.p1() + along * std::min(0.2, 16 / length);
    return QPolygonF({line.p1(), waist + across, line.p2(), waist - across});
}

} // namespace

Bones::Bones(const PosedModel &rig, const OrbitCamera &camera)
    : m_selected(rig.selected()), m_selection(rig.selection())
{
    const Rig &nodes = rig.model().rig();
    const auto isShown = [&](int node) { return nodes.skins().isEmpty() || nodes.isJoint(node); };
    QList<std::optional<QPointF>> points(nodes.nodeCount());
    for (const int node : nodes.order()) {
        if (!isShown(node) && !m_selection.contains(node))
            continue;
        points[node] = camera.toScreen(rig.positionOf(node));
        if (!points[node])
            continue;
        m_joints.append({node, *points[node]});
        const int parent = nodes.parentOf(node);
        if (points.value(parent) && isShown(parent) && isShown(node))
            m_bones.append({parent, {*points[parent], *points[node]}});
    }
}

int Bones::nodeAt(QPointF point) const
{
    const auto distanceOf = [point](const auto &joint) {
        return QLineF(joint.second, point).length();
    };
    const auto closest = std::ranges::min_element(m_joints, {}, distanceOf);
    if (closest != m_joints.end() && distanceOf(*closest) < BoneReach) {
        QList<int> stacked;
        for (const auto &[node, place] : m_joints) {
            if (QLineF(place, closest->second).length() < 2)
                stacked.append(node);
        }
        return stacked[(stacked.indexOf(m_selected) + 1) % stacked.size()];
    }
    int found = -1;
    double nearest = BoneReach;
    for (const auto &[node, line] : m_bones) {
        if (const double distance = distanceToLine(point, line.p1(), line.p2());
            distance < nearest) {
            nearest = distance;
            found = node;
        }
    }
    return found;
}

void Bones::paint(QPainter &painter, int hovered) const
{
    const auto brushOf = [&](int node) {
        return m_selection.contains(node)
            ? QColor(SelectionColor).darker(node == m_selected ? 100 : 125)
            : node == hovered ? QColor(Qt::white)
                              : QColor(205, 218, 235, 170);
    };
    painter.setPen(QPen(QColor(15, 18, 24, 190), 1));
    for (const bool selected : {false, true}) {
        for (const auto &[node, line] : m_bones) {
            if (m_selection.contains(node) != selected)
                continue;
            painter.setBrush(brushOf(node));
            painter.drawConvexPolygon(kiteAlong(line));
        }
        for (const auto &[node, place] : m_joints) {
            if (m_selection.contains(node) != selected)
                continue;
            painter.setBrush(brushOf(node));
            painter.drawEllipse(place, selected ? 4.5 : 3.0, selected ? 4.5 : 3.0);
        }
    }
}

} // namespace ClipKit::EditorApp
