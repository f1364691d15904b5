#pragma once

#include <ClipKit/Model>

namespace ClipKit::EditorApp {

/// A few thousand points of the meshes and nodes, enough to frame them by. With a `root`, only
/// those that it and the nodes below it move.
QList<QVector3D> outlineOf(const Model &model, const Pose &pose, int root = -1);

} // namespace ClipKit::EditorApp
