#pragma once

#include "tools/editor/viewport/orbitcamera.h"

#include <ClipKit/Model>

namespace ClipKit::EditorApp {

/// The node that moves the nearest triangle on a ray, or -1.
int nodeOfMeshOn(const Model &model, const Pose &pose, const Ray &ray);

/// A few thousand points of the meshes and nodes, enough to frame them by. With a `root`, only
/// those that it and the nodes below it move.
QList<QVector3D> outlineOf(const Model &model, const Pose &pose, int root = -1);

} // namespace ClipKit::EditorApp
