#pragma once

#include "tools/editor/rig/posedmodel.h"
#include "tools/editor/viewport/orbitcamera.h"

class QPainter;

namespace ClipKit::EditorApp {

/// The way that a node's origin takes through the world in the course of a clip.
struct MotionPath
{
    QList<QVector3D> points;
    /// Where it is at its own keys, unless there are too many to tell apart.
    QList<QVector3D> keys;

    static MotionPath of(const PosedModel &posed, int node, double length);
    void paint(QPainter &painter, const OrbitCamera &camera) const;
};

} // namespace ClipKit::EditorApp
