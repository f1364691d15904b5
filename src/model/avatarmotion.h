#pragma once

#include "rig/springs.h"

#include <ClipKit/Constraints>

namespace ClipKit::Internal {

/// What a VRM avatar does by itself, in VRM's order: it turns its eyes, then the nodes that follow
/// others, and then its springs.
class AvatarMotion final : public PoseConstraint
{
public:
    /// `gazed` gets the weights of the expressions by which the eyes look.
    AvatarMotion(Model model, std::function<void(const QString &, float)> gazed);

    static bool isNeededBy(const Model &model);

    void setSwinging(bool swings);
    /// In the model's space. It comes before a clip's gaze.
    void setGazePoint(std::optional<QVector3D> point);
    /// A clip's: the turn of the line of sight, for an avatar that faces +z.
    QQuaternion gazeTurn() const { return m_turn; }
    void setGazeTurn(const QQuaternion &turn);

private:
    Result<int> bind(const Rig & /*rig*/) override { return 0; }
    bool usesScene() const override { return !m_model.parts().springs.isEmpty(); }
    bool solve(Pose &pose, int node, double seconds, const Affine &scene) override;
    void turnEyes(Pose &pose, const Model::Eyes &eyes) const;

    Model m_model;
    std::function<void(const QString &, float)> m_gazed;
    Springs m_springs;
    std::optional<QVector3D> m_point;
    QQuaternion m_turn;
    bool m_swings = true;
};

} // namespace ClipKit::Internal
