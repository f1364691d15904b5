#pragma once

#include <Qt3DCore/QNode>

#include <functional>

namespace ClipKit::Qml {

/// Calls `onMissing`, once, unless an animation aspect soon shows that it can reach this node.
/// Qt 3D has no way to ask, so a stock animator is started at its end, and should finish.
void checkForAnimationAspect(Qt3DCore::QNode *node, const std::function<void()> &onMissing);

} // namespace ClipKit::Qml
