#pragma once

#include <ClipKit/Model>

#include <Qt3DRender/QTexture>

#include <functional>

namespace ClipKit::Internal {

Qt3DRender::QAbstractTexture *createMapTexture(const Model::Texture &texture,
                                               Qt3DCore::QNode *owner);

/// An array of texels, each of four floats, for the shaders' texelOf().
class DataTexture : public Qt3DRender::QTexture2D
{
public:
    static constexpr qsizetype Side = 4096;
    static constexpr qsizetype MostTexels = Side * Side;

    /// All zero.
    DataTexture(qsizetype texelCount, Qt3DCore::QNode *owner);
    /// It never changes, so it needs no send().
    DataTexture(std::span<const float> numbers, Qt3DCore::QNode *owner);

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
