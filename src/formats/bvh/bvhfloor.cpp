#include "formats/bvh/bvhfloor.h"

#include <algorithm>

namespace ClipKit::Internal {
namespace {

/// Whether the lowest joint is near this height, in heights of the offset and along its main axis.
bool hasFeetAt(float height, const Pose &pose, QVector3D offset)
{
    const int up =
        std::ranges::max({0, 1, 2}, {}, [=](int axis) { return std::abs(offset[axis]); });
    std::vector<Affine> world(size_t(pose.rig().nodeCount()));
    computeWorld(pose, world);
    float lowest = std::numeric_limits<float>::max();
    for (const Affine &joint : world) {
        // A reference joint stays at the origin, wherever the figure is.
        if (!joint.translation().isNull())
            lowest = std::min(lowest, joint.translation()[up] / offset[up]);
    }
    return std::abs(lowest - height) < 0.25F;
}

} // namespace

int carrierOf(const Rig &rig)
{
    int joint = rig.order().value(0, -1);
    while (joint >= 0 && rig.nodes()[joint].rest.translation.isNull()) {
        const QList<int> &children = rig.nodes()[joint].children;
        joint = children.size() == 1 ? children.first() : -1;
    }
    return joint;
}

bool sinksByOffset(const PoseBinding &motion, QVector3D offset)
{
    constexpr int SampleCount = 30;
    int sunk = 0;
    int standing = 0;
    for (int i = 0; i < SampleCount && !offset.isNull(); ++i) {
        const Pose pose = motion.poseAt(motion.clip().length() * (i + 0.5) / SampleCount);
        sunk += hasFeetAt(-1, pose, offset);
        standing += hasFeetAt(0, pose, offset);
    }
    return sunk >= SampleCount / 4 && sunk > 2 * standing;
}

bool standsByOffset(const Rig &rig, QVector3D offset)
{
    return hasFeetAt(0, Pose(rig), offset);
}

} // namespace ClipKit::Internal
