#include "qt3d/model/effects.h"

#include <Qt3DRender/QBlendEquation>
#include <Qt3DRender/QBlendEquationArguments>
#include <Qt3DRender/QCullFace>
#include <Qt3DRender/QDepthTest>
#include <Qt3DRender/QFilterKey>
#include <Qt3DRender/QGraphicsApiFilter>
#include <Qt3DRender/QNoDepthMask>
#include <Qt3DRender/QPointSize>
#include <Qt3DRender/QShaderProgram>
#include <QtCore/QUrl>

namespace ClipKit::Internal {
namespace {

using namespace Qt3DRender;

QByteArray shaderFile(const char *name)
{
    return QShaderProgram::loadSource(QUrl(QStringLiteral("qrc:/clipkit/shaders/") + name));
}

/// One of the ways in which Qt 3D draws.
struct Dialect
{
    QGraphicsApiFilter::Api api;
    QGraphicsApiFilter::OpenGLProfile profile;
    int major;
    int minor;
    const char *firstLines;
};

constexpr std::array Dialects{Dialect{QGraphicsApiFilter::RHI, QGraphicsApiFilter::NoProfile, 1, 0,
                                      "#version 450\n#define RHI\n"},
                              Dialect{QGraphicsApiFilter::OpenGL, QGraphicsApiFilter::CoreProfile,
                                      3, 2, "#version 150 core\n"},
                              Dialect{QGraphicsApiFilter::OpenGLES, QGraphicsApiFilter::NoProfile,
                                      3, 0,
                                      "#version 300 es\nprecision highp float;\nprecision highp "
                                      "int;\nprecision highp sampler2D;\n"}};

QRenderPass *createPass(const Features &features, const Dialect &dialect)
{
    QByteArray start = dialect.firstLines;
    for (const QByteArray &feature : features)
        start += "#define " + feature + '\n';
    start += shaderFile("common.glsl");
    auto *program = new QShaderProgram;
    program->setVertexShaderCode(start + shaderFile("model.vert") + shaderFile("posing.glsl")
                                 + (features.contains("CROWD")
                                        ? shaderFile("crowd.glsl") + shaderFile("crowd/poses.glsl")
                                        : shaderFile("single.glsl")));
    program->setFragmentShaderCode(start + shaderFile("model.frag"));

    auto *pass = new QRenderPass;
    pass->setShaderProgram(program);
    auto *culling = new QCullFace;
    culling->setMode(QCullFace::NoCulling);
    pass->addRenderState(culling);
    auto *depth = new QDepthTest;
    depth->setDepthFunction(QDepthTest::Less);
    pass->addRenderState(depth);
    if (features.contains("POINTS") && dialect.api == QGraphicsApiFilter::OpenGL)
        pass->addRenderState(new QPointSize); // which leaves the size to the shader
    if (features.contains("BLEND")) {
        auto *blending = new QBlendEquationArguments;
        blending->setSourceRgb(QBlendEquationArguments::SourceAlpha);
        // Qt Quick would show through wherever the picture's alpha fell below 1.
        blending->setSourceAlpha(QBlendEquationArguments::One);
        blending->setDestinationRgba(QBlendEquationArguments::OneMinusSourceAlpha);
        pass->addRenderState(blending);
        pass->addRenderState(new QBlendEquation); // without which the RHI renderer does not blend
        pass->addRenderState(new QNoDepthMask);
    }
    return pass;
}

} // namespace

Features featuresOf(const Model::Primitive &primitive, const Model::Material &material,
                    bool isSkinned)
{
    Features features;
    const auto add = [&features](const QByteArray &feature, bool wanted) {
        if (wanted)
            features.append(feature);
    };
    for (size_t map = 0; map < material.textures.size(); ++map)
        add("MAP" + QByteArray::number(map), !material.textures[map].image.isNull());
    const bool hasFaces = primitive.topology == Model::Topology::Triangles;
    const bool hasNormals = !primitive.normals.isEmpty();
    add("MAPS", !features.isEmpty());
    add("NORMALS", hasNormals);
    add("TANGENTS", hasNormals && !primitive.tangents.isEmpty() && features.contains("MAP2"));
    add("COLORS", !primitive.colors.isEmpty());
    add("SKIN", isSkinned);
    add("SKIN8", isSkinned && primitive.influencesPerVertex() > 4);
    add("POINTS", primitive.topology == Model::Topology::Points);
    add("UNLIT", material.unlit || (!hasFaces && !hasNormals));
    add("ONE_SIDED", hasFaces && !material.doubleSided);
    add("MASK", material.alpha == Model::Alpha::Mask);
    add("BLEND", material.alpha == Model::Alpha::Blend);
    return features;
}

QList<QTechnique *> createTechniques(const Features &features, Qt3DCore::QNode *owner)
{
    QList<QTechnique *> techniques;
    for (const Dialect &dialect : Dialects) {
        auto *technique = techniques.emplace_back(new QTechnique);
        QGraphicsApiFilter *filter = technique->graphicsApiFilter();
        filter->setApi(dialect.api);
        filter->setProfile(dialect.profile);
        filter->setMajorVersion(dialect.major);
        filter->setMinorVersion(dialect.minor);
        auto *key = new QFilterKey;
        key->setName(QStringLiteral("renderingStyle"));
        key->setValue(QStringLiteral("forward"));
        technique->addFilterKey(key);
        technique->addRenderPass(createPass(features, dialect));
        technique->setParent(owner);
    }
    return techniques;
}

} // namespace ClipKit::Internal
