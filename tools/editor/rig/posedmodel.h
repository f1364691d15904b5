#pragma once

#include "rig/nodefinder.h"
#include "tools/editor/rig/keying.h"
#include "tools/editor/rig/standin.h"

#include <QtCore/QObject>
#include <QtQml/qqmlregistration.h>

namespace ClipKit::EditorApp {

/// The model as the document poses it at its current time. The document also has the selection.
class PosedModel : public QObject
{
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The session has it.")
    Q_PROPERTY(int selected READ selected WRITE select NOTIFY selectedChanged)
    Q_PROPERTY(QList<int> selection READ selection NOTIFY selectedChanged)
    Q_PROPERTY(bool character READ isCharacter NOTIFY modelChanged)
    Q_PROPERTY(QString selectedLabel READ selectedLabel NOTIFY selectedChanged)
    Q_PROPERTY(bool chosenByHand READ isChosenByHand NOTIFY selectedChanged)

public:
    explicit PosedModel(ClipDocument &document);

    ClipDocument &document() const { return m_document; }
    const Model &model() const { return m_model; }
    /// With a null one, the clips are shown on a stand-in.
    void setModel(const Model &model);
    bool isStandIn() const { return m_isStandIn; }
    /// Whether it has too many bones for all their curves to be read at once.
    bool isCharacter() const;
    const PoseBinding &binding() const { return m_binding; }
    QList<Drive> drivesOf(int node) const { return drivesIn(m_binding, node); }
    const Pose &pose() const { return m_pose; }
    NodePose poseOf(int node) const { return poseIn(m_pose, node); }
    static NodePose poseIn(const Pose &pose, int node);
    /// The same numbers as its curves show.
    Editing::Angles anglesOf(int node) const;
    QVector3D positionOf(int node) const { return m_world[size_t(node)].translation(); }
    QString labelOf(int node) const;

    QList<int> selection() const;
    /// The last of them, which has the gizmo. -1 for none.
    int selected() const;
    QString selectedLabel() const;
    void select(int node) { selectNodes({node}); }
    void selectNodes(QList<int> nodes);
    void toggle(int node);
    /// False if the selection has only followed a click among the curves.
    bool isChosenByHand() const { return m_chosenByHand; }

    /// Sets keys at the current time, as one step. In an open edit they replace what that has done.
    /// They stay selected until the playhead moves.
    void key(const QString &text, const QList<PoseChange> &changes);

Q_SIGNALS:
    void modelChanged();
    /// The clip has changed, and so may the pose at any time.
    void motionChanged();
    void poseChanged();
    void selectedChanged();
    void keyed();

private:
    void adopt(const Model &model);
    void bind();
    void updatePose();
    int nodeAt(const Editing::ChannelAddress &address) const;
    Editing::ChannelAddress addressOf(int node) const;
    int jointIndexOf(int node) const;
    static QList<Drive> drivesIn(const PoseBinding &binding, int node);

    ClipDocument &m_document;
    Model m_model;
    bool m_isStandIn = true;
    PoseBinding m_binding;
    PoseBinding m_beforeEdit;
    mutable std::optional<Internal::NodeFinder> m_finder;
    Pose m_pose;
    std::vector<Affine> m_world;
    bool m_chosenByHand = false;
    std::optional<Editing::Selection> m_keysOfPose;
};

} // namespace ClipKit::EditorApp
