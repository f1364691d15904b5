#pragma once

#include <ClipKit/Model>

#include <QtCore/QJsonValue>

namespace ClipKit::Internal {

/// Those of VRM 0 or 1, with VRM 1's names for the presets. What points at nothing is left out.
QList<Model::Expression> vrmExpressionsOf(const QJsonValue &root, const Model::Parts &parts);

} // namespace ClipKit::Internal
