#pragma once

#include <ClipKit/Model>

#include <Qt3DRender/QTechnique>

namespace ClipKit::Internal {

/// The macros that choose a variant of the shaders, as model.vert and model.frag know them.
using Features = QByteArrayList;

Features featuresOf(const Model::Primitive &primitive, const Model::Material &material,
                    bool isSkinned);

/// One for each of Qt 3D's renderers.
QList<Qt3DRender::QTechnique *> createTechniques(const Features &features, Qt3DCore::QNode *owner);

} // namespace ClipKit::Internal
