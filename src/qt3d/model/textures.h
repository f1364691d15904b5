#pragma once

#include "model/shading.h"

#include <Qt3DRender/QTexture>

#include <functional>

namespace ClipKit::Internal {

Qt3DRender::QAbstractTexture *createMapTexture(const Model::Texture &texture, bool isColor,
                                               Qt3DCore::QNode *owner);

/// For a sampler that must have something, though it is not read.
Qt3DRender::QAbstractTexture *createBlankCube(Qt3DCore::QNode *owner);

/// An array of texels, each of four floats, for the shaders' texelOf().
class DataTexture : public Qt3DRender::QTexture2D
{
public:
    /// All zero.
    DataTexture(qsizetype texelCount, Qt3DCore::QNode *owner);
    /// It never changes, so it needs no send().
    DataTexture(QByteArray texels, qsizetype texelCount, Qt3DCore::QNode *owner);

    /// For writing, until the next send().
    float *numbers() { return reinterpret_cast<float *>(m_bytes.data()); }
    /// `taken` is called, on any thread, once a renderer is done with what was sent.
    void send(const std::function<void()> &taken = {});

private:
    class Content;

    QByteArray m_bytes;
    std::shared_ptr<Content> m_content;
};

} // namespace ClipKit::Internal
