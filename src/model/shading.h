#pragma once

#include "model/modelloader.h"

#include <QtGui/QColor>

// What both back ends give their shaders.
namespace ClipKit::Internal {

/// Textures of numbers are this wide, as posing.glsl has it.
inline constexpr qsizetype DataTextureSide = 4096;
inline constexpr qsizetype MostDataTexels = DataTextureSide * DataTextureSide;

inline QSize dataTextureSize(qsizetype texelCount)
{
    return {int(std::clamp<qsizetype>(texelCount, 1, DataTextureSide)),
            int(std::max<qsizetype>(1, (texelCount + DataTextureSide - 1) / DataTextureSide))};
}

template<typename List>
QByteArray bytesOf(const List &list)
{
    return {reinterpret_cast<const char *>(list.data()), qsizetype(list.size() * sizeof(list[0]))};
}

/// Between sRGB, as in QML, and linear light, as in glTF.
CLIPKIT_MODELS_EXPORT QVector4D linearOf(const QColor &color);
CLIPKIT_MODELS_EXPORT QColor colorOf(QVector4D linear);

/// The shaders' parameters for all of a material that can change.
CLIPKIT_MODELS_EXPORT QList<std::pair<QString, QVariant>>
uniformsOf(const Model::Material &material);
/// Target by target, two texels for each vertex: the offsets of its position and of its normal.
CLIPKIT_MODELS_EXPORT std::vector<float> morphTexelsOf(const Model::Primitive &primitive);
/// For each node, whether it is one of these or below one.
CLIPKIT_MODELS_EXPORT QList<bool> withAllBelow(const Rig &rig, const QList<int> &nodes);
/// Warns of what the model's materials have and is not drawn, if anything.
CLIPKIT_MODELS_EXPORT void warnOfUndrawn(const Model &model, const ModelLoader &loader);

} // namespace ClipKit::Internal
