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
    Q_PROPERTY(QString selectedLabel READ selectedLabel NOTIFY selectedChanged)
    Q_PROPERTY(bool chosenByHand READ isChosenByHand NOTIFY selectedChanged)

public:
    explicit PosedModel(ClipDocument &document);

    ClipDocument &document() const { return m_document; }
    const Model &model() const { return m_model; }
    /// With a null one, the clips are shown on a stand-in.
    void setModel(const Model &model);
    bool isStandIn() const { return m_isStandIn; }
    const PoseBinding &binding() const { return m_binding; }
    QList<Drive> drivesOf(int node) const;
    const Pose &pose() const { return m_pose; }
    NodePose poseOf(int node) const;
    QVector3D positionOf(int node) const { return m_world[size_t(node)].translation(); }
    QString labelOf(int node) const;

    /// -1 for none.
    int selected() const;
    QString selectedLabel() const { return selected() < 0 ? QString() : labelOf(selected()); }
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
    void adopt(const Model &model);
    void bind();
    void updatePose();
    int nodeAt(const Editing::ChannelAddress &address) const;
    Editing::ChannelAddress addressOf(int node) const;
    int jointIndexOf(int node) const;
    void keyAllParts(const QString &text, const NodePose &wanted);
    QList<WantedKey> keysOfSelected(Part part, const NodePose &wanted) const;
    void write(const QString &text, const QList<WantedKey> &keys);

    ClipDocument &m_document;
    Model m_model;
    bool m_isStandIn = true;
    PoseBinding m_binding;
    mutable std::optional<Internal::NodeFinder> m_finder;
    Pose m_pose;
    std::vector<Affine> m_world;
    bool m_chosenByHand = false;
};

} // namespace ClipKit::EditorApp
