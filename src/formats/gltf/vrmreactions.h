#pragma once

#include "formats/reading.h"

#include <ClipKit/Model>

#include <QtCore/QJsonValue>

namespace ClipKit::Internal {

/// Adds the springs, colliders, eyes and node constraints of VRM 0 or 1. What points at nothing is
/// left out, with a warning.
void readVrmReactions(const QJsonValue &root, Model::Parts &parts, Reading &reading);

} // namespace ClipKit::Internal
