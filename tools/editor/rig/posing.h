#pragma once

#include "tools/editor/rig/posedmodel.h"

namespace ClipKit::EditorApp {

/// The commands on the pose of the selected nodes.
class Posing : public QObject
{
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The session has it.")

public:
    explicit Posing(PosedModel &rig) : m_rig(rig) { }

    /// The bones, and whatever else the animation moves.
    Q_INVOKABLE void selectAll() { m_rig.selectNodes(posableNodes()); }
    /// As they stand, or as they are in the model.
    Q_INVOKABLE void keyPose() { keyAllParts(tr("Key Pose"), m_rig.pose()); }
    Q_INVOKABLE void keyRestPose() { keyAllParts(tr("Key Rest Pose"), Pose(m_rig.model().rig())); }

    /// With nothing selected, the whole pose.
    Q_INVOKABLE void copyPose();
    static bool clipboardHasPose();
    /// Keys the nodes whose pose or keys were copied, or mirrored their twins on the other side.
    Q_INVOKABLE void pastePose(bool mirror);

Q_SIGNALS:
    void done(const QString &message);

private:
    QList<int> posableNodes() const;
    void keyAllParts(const QString &text, const Pose &pose);
    bool needsKey(int node, Part part, const NodePose &wanted) const;

    PosedModel &m_rig;
};

} // namespace ClipKit::EditorApp
