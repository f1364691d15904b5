#pragma once

#include "model/avatarmotion.h"
#include "model/expressions.h"
#include "model/looktarget.h"
#include "model/modelloader.h"
#include "model/modelmembers.h"
#include "model/nodechoice.h"
#include "model/poselayout.h"
#include "playback/player/clock.h"

namespace ClipKit {
class ClipPlayer;
}

namespace ClipKit::Internal {

/// The inside of a ModelInstance, for its members and for the back end that draws it.
class CLIPKIT_MODELS_EXPORT ModelState : public QObject, private FrameEnd
{
public:
    explicit ModelState(ModelInstance &instance);
    ~ModelState() override;
    static ModelState &of(const ModelInstance &instance) { return *instance.m_state; }

    ModelLoader &loader() const { return ModelLoader::of(m_instance); }
    /// -1 if there is none, which is told once.
    int find(const QVariant &node, const QObject *culprit = nullptr);
    /// What nodeAt() gives for a node: empty for -1.
    QString nameOf(int node) const;

    /// With the expressions.
    Model::Material shownMaterial(int index, int node) const;
    /// Whether any material may differ from the model's.
    bool hasOwnMaterials() const { return !m_materials.empty() || m_expressions.hasLooks(); }
    /// For each node, whether it or an ancestor is hidden.
    QList<bool> hiddenNodes() const;
    /// The back end clears these.
    bool materialsChanged = false;
    bool hiddenNodesChanged = false;
    /// Whether anyone listens to poseChanged().
    bool isWatched = false;

    /// For the back end, when sceneTransform() has changed.
    void place()
    {
        m_instance.placeHasChanged();
        if (!members.isEmpty())
            settleLater();
    }
    /// Tells the members and the listeners now, if they are still to be told.
    void settle();
    QMatrix4x4 sceneTransform() const { return m_instance.sceneTransform(); }
    void setRest(size_t first, std::span<const float> numbers);
    /// Null if there is none of that name.
    const float *expressionWeight(const QString &name) { return m_expressions.find(m_model, name); }
    void setExpression(const QString &name, float weight);
    /// Null unless the model does anything by itself.
    AvatarMotion *avatar() const { return m_avatar.get(); }
    /// In radians, by Model::Camera::index.
    QHash<int, float> fieldsOfView;
    QList<ModelMember *> members;

private:
    friend class ClipKit::ModelInstance;

    /// False if a handler has deleted the model.
    bool replaceModel(const Model &model);
    void adoptAvatar();
    void setGaze(std::optional<QVector3D> point);
    void passOnGaze();
    void playAnimation();
    void poseWritten();
    void lookChanged(bool &part);
    void settleLater();
    void frameHasEnded() override { settle(); }
    const Box &bounds();

    bool m_boundsAreKnown = false;
    bool m_boundsWereRead = false;
    bool m_isExpressed = false;
    bool m_poseIsNew = false;
    bool m_isDue = false;
    bool m_isPosted = false;
    ModelInstance &m_instance;
    Model m_model;
    Box m_bounds;
    NodeChoice m_nodes;
    Expressions m_expressions;
    Pose m_expressed;
    std::unique_ptr<AvatarMotion> m_avatar;
    std::optional<QVector3D> m_gaze;
    bool m_swings = true;
    bool m_hasRefusedGaze = false;
    /// By material and node, which is -1 for all.
    std::map<std::pair<int, int>, Model::Material> m_materials;
    QList<int> m_hiddenNodes;
    std::map<std::pair<QString, int>, std::unique_ptr<LookTarget>> m_looks;
    QVariant m_animation = QString();
    std::unique_ptr<ClipPlayer> m_player;
};

} // namespace ClipKit::Internal
