#pragma once

#include "tools/editor/rig/pose.h"
#include "tools/editor/viewport/orbitcamera.h"

namespace ClipKit::EditorApp {

/// The node that moves the nearest triangle on a ray, or -1.
int nodeOfMeshOn(const Model &model, const Pose &pose, const Ray &ray);

} // namespace ClipKit::EditorApp
