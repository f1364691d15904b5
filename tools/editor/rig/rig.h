#pragma once

#include "tools/editor/appglobal.h"
#include "tools/editor/rig/keying.h"

#include <QtCore/QObject>
#include <QtQml/qqmlregistration.h>

namespace ClipKit::EditorApp {

/// The model as the document poses it at its current time, and the node that is selected.
class PosedModel : public QObject
{
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The session has it.")
    Q_PROPERTY(int selected READ selected WRITE select NOTIFY selectedChanged)
    Q_PROPERTY(QString selectedLabel READ selectedLabel NOTIFY selectedChanged)
    Q_PROPERTY(bool chosenByHand READ isChosenByHand NOTIFY selectedChanged)

public:
    explicit PosedModel(ClipDocument &document);

    ClipDocument &document() const { return m_document; }
    const Model &model() const { return m_model; }
    /// Without one, the clips are shown on a stand-in.
    void setModel(std::optional<Model> model);
    bool isStandIn() const { return m_isStandIn; }
    const BoundClip &clip() const { return m_clip; }
    const Pose &pose() const { return m_pose; }
    bool isJoint(int node) const { return m_joints.contains(node); }
    QString labelOf(int node) const;

    /// -1 for none.
    int selected() const { return m_selected; }
    QString selectedLabel() const { return m_selected < 0 ? QString() : labelOf(m_selected); }
    void select(int node);
    /// False if the selection has only followed a click among the curves.
    bool isChosenByHand() const { return m_chosenByHand; }

    /// Keys a part of the selected node at the current time, as one step or within an open edit.
    void setKey(Part part, const NodePose &wanted);
    /// Keys the selected node as it stands, or as it is in the model.
    Q_INVOKABLE void keyPose();
    Q_INVOKABLE void keyRestPose();

Q_SIGNALS:
    void modelChanged();
    /// The clip has changed, and so may the pose at any time.
    void motionChanged();
    void poseChanged();
    void selectedChanged();

private:
    void adopt(Model model);
    void bind();
    void updatePose();
    void followDocument();
    void keyAllParts(const QString &text, const NodePose &wanted);
    QList<WantedKey> keysOfSelected(Part part, const NodePose &wanted) const;
    void write(const QString &text, const QList<WantedKey> &keys);

    ClipDocument &m_document;
    Model m_model;
    bool m_isStandIn = true;
    QSet<int> m_joints;
    BoundClip m_clip{m_model, {}};
    Pose m_pose;
    int m_selected = -1;
    bool m_chosenByHand = false;
    bool m_selecting = false;
};

} // namespace ClipKit::EditorApp
