#pragma once

#include "rig/anatomy.h"

#include <functional>

namespace ClipKit::Internal {

/// Fits a humanoid's steps to the ground. All that it keeps is in the scene's space, where y is up.
class FootPlanter
{
public:
    /// Null for the model's own floor. It gives NaN where there is none.
    using Ground = std::function<double(QVector3D)>;

    struct Settings
    {
        const Ground &ground;
        bool locks;
        double weight;
    };

    /// The rig has both legs, and they hang below the pelvis.
    void setRig(const Rig &rig, int pelvis);
    /// The ends of the legs, in either order.
    QList<int> tips() const { return {m_feet[0].toe, m_feet[1].toe}; }
    /// It will start from the animated pose.
    void stop() { m_place.reset(); }
    /// Returns whether more time would change the result.
    bool plant(Pose &pose, const Affine &scene, double seconds, const Settings &settings);

private:
    /// Comes to its goal as quickly as it can without overshooting.
    template<typename Value>
    struct Eased
    {
        Value value = {};
        Value speed = {};
    };
    enum Contact : quint8 { Heel, Ball, None };

    struct Foot
    {
        const Anatomy::Limb *limb = nullptr;
        /// The foot itself, if it has none.
        int toe = -1;
        /// In the foot's own space.
        QVector3D ball = {};
        QVector3D side = {};
        /// Of the ankle and the ball when it stands, in the rig's units.
        std::array<float, 2> heights = {};

        /// The ankle and the ball as they were animated, and how fast they went over the ground.
        std::array<QVector3D, 2> points = {};
        std::array<QVector3D, 2> speeds = {};
        /// What is held, and where.
        Contact contact = None;
        QVector3D anchor = {};
        QVector3D anchoredSide = {};
        /// It was dragged too far, and goes back to where it is animated.
        bool isCatchingUp = false;

        Eased<QVector3D> offset = {};
        /// The tangent of half its turn about y.
        Eased<float> yaw = {};
        /// The ground's gradient, and its height under the ankle.
        Eased<QVector3D> slope = {};
        Eased<float> level = {};
        QVector3D spot = {};
    };
    struct Easing;
    class Frame;

    int m_pelvis = -1;
    QVector3D m_up;
    float m_legLength = 0;
    std::array<Foot, 2> m_feet;
    /// The height of the floor that the pelvis walks on.
    Eased<float> m_floor;
    /// The pelvis's place at the last frame that took time, and its speed then. Unset before the
    /// first.
    std::optional<QVector3D> m_place;
    float m_pace = 0;
};

} // namespace ClipKit::Internal
