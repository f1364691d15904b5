#pragma once

#include "tools/editor/rig/posedmodel.h"
#include "tools/editor/viewport/orbitcamera.h"

#include <QtCore/QLineF>

class QPainter;

namespace ClipKit::EditorApp {

/// A rig's skeleton on the screen. A bone runs from a joint to its child, and belongs to the joint
/// that swings it. A model without a skin shows all its nodes.
class Bones
{
public:
    Bones(const PosedModel &rig, const OrbitCamera &camera);

    /// Of several joints in one place, the one after the selected. -1 if there is none.
    int nodeAt(QPointF point) const;
    void paint(QPainter &painter, int hovered) const;

private:
    struct Bone
    {
        int node;
        QLineF line;
    };

    QList<Bone> m_bones;
    QList<std::pair<int, QPointF>> m_joints;
    int m_selected;
    QList<int> m_selection;
};

} // namespace ClipKit::EditorApp
