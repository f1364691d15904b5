#pragma once

#include "clip/result.h"

#include <QtGui/QPainterPath>

namespace ClipKit::Qml {

bool isQuickPath(const QObject *object);

/// The lines and curves of a Qt Quick `Path`, of which there is at least one. If its ends meet,
/// the result's do so exactly.
Result<QPainterPath> outlineOfQuickPath(QObject *path);

} // namespace ClipKit::Qml
