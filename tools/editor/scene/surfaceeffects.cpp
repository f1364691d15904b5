#include "tools/editor/scene/surfaceeffects.h"

#include <Qt3DRender/QBlendEquation>
#include <Qt3DRender/QBlendEquationArguments>
#include <Qt3DRender/QCameraSelector>
#include <Qt3DRender/QClearBuffers>
#include <Qt3DRender/QColorMask>
#include <Qt3DRender/QCullFace>
#include <Qt3DRender/QDepthTest>
#include <Qt3DRender/QFilterKey>
#include <Qt3DRender/QGraphicsApiFilter>
#include <Qt3DRender/QNoDepthMask>
#include <Qt3DRender/QPaintedTextureImage>
#include <Qt3DRender/QRenderPassFilter>
#include <Qt3DRender/QRenderSurfaceSelector>
#include <Qt3DRender/QTechnique>
#include <Qt3DRender/QTexture>
#include <Qt3DRender/QViewport>
#include <QtGui/QPainter>

namespace ClipKit::EditorApp {
namespace {

using namespace Qt3DRender;

QFilterKey *passKey(bool seeThrough)
{
    auto *key = new QFilterKey;
    key->setName(QStringLiteral("seeThrough"));
    key->setValue(seeThrough);
    return key;
}

QEffect *createEffect(bool seeThrough, Qt3DCore::QNode *owner)
{
    auto *program = new QShaderProgram;
    program->setVertexShaderCode(
        QShaderProgram::loadSource(QUrl("qrc:/clipkit-editor/scene/surface.vert")));
    program->setFragmentShaderCode(
        QShaderProgram::loadSource(QUrl("qrc:/clipkit-editor/scene/surface.frag")));

    auto *pass = new QRenderPass;
    pass->setShaderProgram(program);
    pass->addFilterKey(passKey(seeThrough));
    auto *bothSides = new QCullFace;
    bothSides->setMode(QCullFace::NoCulling);
    pass->addRenderState(bothSides);
    auto *depth = new QDepthTest;
    depth->setDepthFunction(QDepthTest::Less);
    pass->addRenderState(depth);
    // Qt Quick would let the window show through wherever the picture's alpha is below 1.
    auto *opaquePicture = new QColorMask;
    opaquePicture->setAlphaMasked(false);
    pass->addRenderState(opaquePicture);
    if (seeThrough) {
        auto *blending = new QBlendEquationArguments;
        blending->setSourceRgba(QBlendEquationArguments::SourceAlpha);
        blending->setDestinationRgba(QBlendEquationArguments::OneMinusSourceAlpha);
        pass->addRenderState(blending);
        pass->addRenderState(new QBlendEquation); // without which the RHI renderer does not blend
        pass->addRenderState(new QNoDepthMask);
    }

    auto *technique = new QTechnique;
    technique->graphicsApiFilter()->setApi(QGraphicsApiFilter::RHI);
    technique->graphicsApiFilter()->setMajorVersion(1);
    technique->addRenderPass(pass);
    auto *effect = new QEffect(owner);
    effect->addTechnique(technique);
    return effect;
}

class Picture : public QPaintedTextureImage
{
public:
    explicit Picture(const QImage &image) : m_image(image)
    {
        constexpr int Largest = 4096; // which every graphics card can hold
        setSize(image.size().boundedTo({Largest, Largest}).expandedTo({2, 2}));
    }

protected:
    void paint(QPainter *painter) override
    {
        const QRect whole({}, size());
        painter->setCompositionMode(QPainter::CompositionMode_Source);
        if (m_image.isNull())
            painter->fillRect(whole, Qt::white);
        else
            painter->drawImage(whole, m_image);
    }

private:
    QImage m_image;
};

} // namespace

QFrameGraphNode *createFrameGraph(Qt3DCore::QEntity *camera, const QColor &background)
{
    auto *surface = new QRenderSurfaceSelector;
    auto *view = new QCameraSelector(new QViewport(surface));
    view->setCamera(camera);
    auto *clearing = new QClearBuffers(view);
    clearing->setBuffers(QClearBuffers::ColorDepthBuffer);
    clearing->setClearColor(background);
    (new QRenderPassFilter(clearing))->addMatch(passKey(false));
    (new QRenderPassFilter(view))->addMatch(passKey(true));
    return surface;
}

SurfaceEffects::SurfaceEffects(Qt3DCore::QNode *owner)
    : m_owner(owner), m_solid(createEffect(false, owner)), m_seeThrough(createEffect(true, owner))
{
}

QEffect *SurfaceEffects::effectFor(const Model::Material &material) const
{
    return material.alpha == Model::Alpha::Blend ? m_seeThrough : m_solid;
}

QAbstractTexture *SurfaceEffects::textureFor(const Model::Material &material)
{
    constexpr std::array Modes{QTextureWrapMode::Repeat, QTextureWrapMode::ClampToEdge,
                               QTextureWrapMode::MirroredRepeat};
    QAbstractTexture *&texture =
        m_textures[{material.texture.cacheKey(), material.wrap, material.smoothTexture}];
    if (texture)
        return texture;
    texture = new QTexture2D(m_owner);
    texture->addTextureImage(new Picture(material.texture));
    texture->wrapMode()->setX(Modes[size_t(material.wrap[0])]);
    texture->wrapMode()->setY(Modes[size_t(material.wrap[1])]);
    texture->setGenerateMipMaps(true);
    texture->setMinificationFilter(QAbstractTexture::LinearMipMapLinear);
    texture->setMagnificationFilter(material.smoothTexture ? QAbstractTexture::Linear
                                                           : QAbstractTexture::Nearest);
    return texture;
}

} // namespace ClipKit::EditorApp
