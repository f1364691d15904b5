#pragma once

#include "editor/view/scene.h"

QT_FORWARD_DECLARE_CLASS(QPainter)

namespace ClipKit::Internal::Editing {

/// All but the playhead, which moves too often to be painted with the rest.
CLIPKIT_EDITOR_EXPORT void paintScene(QPainter &painter, const Scene &scene);

// What the plot holds in each of the two views.
void paintGraph(QPainter &painter, const Scene &scene);
void paintDopeSheet(QPainter &painter, const Scene &scene);

} // namespace ClipKit::Internal::Editing
