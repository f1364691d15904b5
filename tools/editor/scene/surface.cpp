#include "tools/editor/scene/surface.h"

#include "tools/editor/viewport/screenshapes.h"

#include <Qt3DCore/QAttribute>
#include <Qt3DCore/QGeometry>
#include <Qt3DRender/QGeometryRenderer>
#include <Qt3DRender/QMaterial>

namespace ClipKit::EditorApp {
namespace {

using Qt3DCore::QAttribute;

/// What does not change of a vertex.
struct Paint
{
    QVector2D texturePoint;
    QVector4D color;
};

template<typename T>
QByteArray bytesOf(const QList<T> &list)
{
    return {reinterpret_cast<const char *>(list.constData()), list.size() * qsizetype(sizeof(T))};
}

} // namespace

Surface::Surface(const Model::Primitive &primitive, SurfaceEffects &effects, QNode *parent)
    : QEntity(parent), m_primitive(primitive)
{
    upload([&primitive](qsizetype i) {
        return Vertex{primitive.positions[i], primitive.normals.value(i)};
    });
    addGeometry();
    addMaterial(effects);
    setLook({}, false);
}

template<typename VertexAt>
void Surface::upload(const VertexAt &vertexAt)
{
    QList<Vertex> vertices(m_primitive.positions.size());
    for (qsizetype i = 0; i < vertices.size(); ++i)
        vertices[i] = vertexAt(i);
    m_vertices->setData(bytesOf(vertices));
}

void Surface::deform(const Deformer &deformer)
{
    upload([&](qsizetype i) { return deformer.vertex(m_primitive, i); });
}

void Surface::addGeometry()
{
    using Qt3DRender::QGeometryRenderer;
    const auto count = uint(m_primitive.positions.size());
    QList<Paint> paints(count);
    for (qsizetype i = 0; i < paints.size(); ++i)
        paints[i] = {m_primitive.texturePoints.value(i), m_primitive.colors.value(i, {1, 1, 1, 1})};
    auto *paint = new Qt3DCore::QBuffer(this);
    paint->setData(bytesOf(paints));
    auto *order = new Qt3DCore::QBuffer(this);
    order->setData(bytesOf(m_primitive.indices));

    auto *geometry = new Qt3DCore::QGeometry(this);
    const auto add = [&](Qt3DCore::QBuffer *buffer, const char *name, uint width, uint offset,
                         uint stride) {
        geometry->addAttribute(
            new QAttribute(buffer, name, QAttribute::Float, width, count, offset, stride));
    };
    add(m_vertices, "vertexPosition", 3, offsetof(Vertex, position), sizeof(Vertex));
    add(m_vertices, "vertexNormal", 3, offsetof(Vertex, normal), sizeof(Vertex));
    add(paint, "vertexTexCoord", 2, offsetof(Paint, texturePoint), sizeof(Paint));
    add(paint, "vertexColor", 4, offsetof(Paint, color), sizeof(Paint));
    auto *indices =
        new QAttribute(order, QAttribute::UnsignedInt, 1, uint(m_primitive.indices.size()));
    indices->setAttributeType(QAttribute::IndexAttribute);
    geometry->addAttribute(indices);

    constexpr std::array Types{QGeometryRenderer::Points, QGeometryRenderer::Lines,
                               QGeometryRenderer::Triangles};
    auto *renderer = new QGeometryRenderer(this);
    renderer->setPrimitiveType(Types[size_t(m_primitive.topology)]);
    renderer->setGeometry(geometry);
    // Nothing is culled, and without bounds Qt 3D would go through every vertex on every frame.
    renderer->setMinPoint({-1, -1, -1});
    renderer->setMaxPoint({1, 1, 1});
    addComponent(renderer);
}

void Surface::addMaterial(SurfaceEffects &effects)
{
    using Qt3DRender::QParameter;
    const Model::Material &look = m_primitive.material;
    const bool lit = m_primitive.topology == Model::Topology::Triangles;
    auto *material = new Qt3DRender::QMaterial(this);
    material->setEffect(effects.effectFor(look));
    for (QParameter *parameter :
         {m_toWorld, m_color, m_glow, new QParameter("baseTexture", effects.textureFor(look)),
          new QParameter("alphaCutoff",
                         look.alpha == Model::Alpha::Mask ? look.alphaCutoff : -1.0F),
          new QParameter("lit", lit ? 1.0F : 0.0F)})
        material->addParameter(parameter);
    addComponent(material);
}

void Surface::setLook(const QColor &tint, bool selected)
{
    const auto linear = [](float part) { return std::pow(part, 2.2F); };
    m_color->setValue(tint.isValid() ? QVector4D(linear(tint.redF()), linear(tint.greenF()),
                                                 linear(tint.blueF()), 1)
                                     : m_primitive.material.color);
    const QColor glow(SelectionColor);
    m_glow->setValue(QVector4D(glow.redF(), glow.greenF(), glow.blueF(), selected ? 0.22F : 0));
}

} // namespace ClipKit::EditorApp
