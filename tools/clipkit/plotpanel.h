#pragma once

#include <ClipKit/AnimationClip>

QT_FORWARD_DECLARE_CLASS(QPainter)
QT_FORWARD_DECLARE_CLASS(QRectF)

namespace ClipKit::Cli {

/// One channel of a clip: its title, legend, axes, curves and keys, and the clip's markers.
void drawPanel(QPainter &painter, const QRectF &area, const AnimationClip &clip,
               const Channel &channel);

} // namespace ClipKit::Cli
