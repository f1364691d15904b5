#pragma once

#include "editor/app/rig/pose.h"
#include "editor/app/viewport/orbitcamera.h"

namespace ClipKit::EditorApp {

/// The node that moves the nearest triangle on a ray, or -1.
int nodeOfMeshOn(const Model &model, const Pose &pose, const Ray &ray);

} // namespace ClipKit::EditorApp
