#pragma once

#include <ClipKit/Constraints>
#include <ClipKit/ModelSource>
#include <ClipKit/PoseHolder>

namespace ClipKit {

namespace Internal {
class ModelState;
}

/// All of a ModelEntity or an AnimatedModel but the drawing. A node is given by its name or path,
/// or by its index. Positions are in the model's own space.
class CLIPKIT_MODELS_EXPORT ModelInstance : public ModelSource, public Internal::PoseHolder
{
public:
    ~ModelInstance() override;

    /// That of a ModelEntity or an AnimatedModel; otherwise null.
    static ModelInstance *of(QObject *object);

    const Model &model() const;
    /// It starts at rest.
    void setModel(const Model &model);
    /// Both by index, as in the file.
    QStringList nodeNames() const;
    QStringList materialNames() const;
    /// A VRM avatar's, and then the names of the morph targets.
    QStringList expressionNames() const;

    /// A name or an index among those of the source, which loops. Empty for none.
    QVariant animation() const;
    void setAnimation(const QVariant &nameOrIndex);
    /// They are applied in this order. It does not own them.
    QList<PoseConstraint *> constraints() const { return ownConstraints(); }
    void setConstraints(const QList<PoseConstraint *> &list) { setOwnConstraints(list); }

    /// A point for a VRM avatar's eyes to look at. Until it is set, they follow the clip.
    QVector3D gaze() const;
    void setGaze(QVector3D point);
    void resetGaze();
    /// Whether the file's own springs swing.
    bool hasSprings() const;
    void setSprings(bool swing);

    /// As it is shown, after the constraints and the expressions.
    const Pose &pose() const;
    /// It must be of the model's rig.
    void setPose(const Pose &pose);
    QVector3D positionOf(const QVariant &node) const;
    QQuaternion rotationOf(const QVariant &node) const;
    /// Before the constraints.
    QVector3D animatedPositionOf(const QVariant &node);
    /// Of all the vertices, in the present pose.
    QVector3D boundsMin() const;
    QVector3D boundsMax() const;
    /// The node whose visible triangles a ray meets first, or -1.
    int nodeAlong(QVector3D origin, QVector3D direction) const;

    /// For this instance alone, changes the colours, factors, alpha mode and texture transforms of
    /// a material: wherever it is used, or only on one node. -1 is the default material.
    void setMaterial(int index, const Model::Material &material, int node = -1);
    Model::Material material(int index) const;
    /// A hidden node hides all that is below it too.
    bool isNodeVisible(int node) const;
    void setNodeVisible(int node, bool visible);

protected:
    explicit ModelInstance(QObject *face);

private:
    friend class Internal::ModelState;

    /// Something that is drawn has changed. This comes often, so it must cost little.
    virtual void redraw() { }
    /// What was drawn of the last model is to go.
    virtual void dropDrawing() { }
    /// From the model's space. Whoever asks is to be told of changes, by ModelState::place().
    virtual QMatrix4x4 sceneTransform() { return {}; }

    void releaseModel() final;
    void takeModel(const Model &model) final;
    void poseWritten() final;
    void constraintsChanged() final { poseWritten(); }
    Affine placeInScene() final { return Affine::fromMatrix(sceneTransform()); }
    const Model *drawnModel() const final { return &model(); }
    std::pair<QObject *, QString> lookOf(const QString &channel, int node, ChannelType type) final;
    std::pair<QObject *, QString> expressionOf(const QString &name) final;

    std::unique_ptr<Internal::ModelState> m_state;
};

} // namespace ClipKit
