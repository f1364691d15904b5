#include "qt3d/model/drawing.h"

#include <Qt3DCore/QBuffer>
#include <Qt3DCore/QGeometryView>
#include <Qt3DRender/QPickingProxy>

#include <cmath>

namespace ClipKit::Internal {

using Qt3DRender::QParameter;

Drawing::Drawing(Qt3DCore::QEntity *entity, std::shared_ptr<SharedModel> model,
                 const QList<Qt3DCore::QAttribute *> &instanceAttributes)
    : m_model(std::move(model)),
      m_texture(new QParameter("poseTexture", QVariant(), m_root)),
      m_layout(new QParameter("poseLayout", QVector4D(), m_root)),
      m_clock(new QParameter("poseClock", QVector4D(), m_root)),
      m_sphere(new QParameter("boundingSphere", QVector4D(0, 0, 0, 1), m_root)),
      m_isCrowd(!instanceAttributes.isEmpty())
{
    const Model &drawn = m_model->layout().model();
    m_root->addComponent(m_transform);
    for (qsizetype draw = 0; draw < m_model->layout().draws().size(); ++draw) {
        const Part part{new Qt3DCore::QEntity(m_root), new Qt3DRender::QMaterial,
                        m_isCrowd ? m_model->createRenderer(draw, instanceAttributes)
                                  : m_model->rendererOf(draw)};
        for (QParameter *parameter : {m_texture, m_layout, m_sphere})
            part.material->addParameter(parameter);
        if (m_isCrowd)
            part.material->addParameter(m_clock);
        part.entity->addComponent(part.material);
        part.entity->addComponent(part.renderer);
        m_parts.append(part);
        setAlpha(draw, drawn.materialOf(*m_model->layout().draws()[draw].primitive).alpha);
    }
    setHiddenNodes(withAllBelow(drawn.rig(), drawn.parts().hiddenNodes));
    m_root->setParent(entity);
}

void Drawing::setPoses(DataTexture *texture, QVector4D layout)
{
    m_texture->setValue(QVariant::fromValue<Qt3DRender::QAbstractTexture *>(texture));
    m_layout->setValue(layout);
}

void Drawing::setInstanceCount(int count)
{
    // Qt 3D draws one instance when it is asked for none.
    m_root->setEnabled(count > 0);
    for (const Part &part : std::as_const(m_parts))
        part.renderer->setInstanceCount(count);
}

void Drawing::setBounds(const Box &bounds)
{
    // With some slack, most frames change no node.
    constexpr float Slack = 1.08F;
    const QVector3D centre = bounds.centre();
    const float radius = std::max(bounds.halfSize().length(), 1e-12F);
    if (!std::isfinite(radius + centre.length())
        || (centre.distanceToPoint(m_centre) + radius <= m_radius
            && m_radius <= Slack * Slack * radius))
        return;
    m_centre = centre;
    m_radius = Slack * radius;
    m_transform->setTranslation(m_centre);
    m_transform->setScale3D({m_radius, m_radius, m_radius});
    m_sphere->setValue(QVector4D(m_centre, m_radius));
}

void Drawing::setAlpha(qsizetype draw, Model::Alpha alpha)
{
    Part &part = m_parts[draw];
    m_blendCount += int(alpha == Model::Alpha::Blend) - int(part.alpha == Model::Alpha::Blend);
    part.alpha = alpha;
    part.material->setEffect(m_model->effectOf(draw, m_isCrowd, alpha));
    if (alpha != Model::Alpha::Blend)
        return part.renderer->setSortIndex(-1);
    m_model->scene().sortBlendedLast();
    // The order is set on the renderer, so that must be its own.
    if (!m_isCrowd && part.renderer == m_model->rendererOf(draw)) {
        part.entity->removeComponent(part.renderer);
        part.entity->addComponent(part.renderer = m_model->createRenderer(draw, {}));
    }
}

void Drawing::sortBlended(const QMatrix4x4 &toEye, std::span<const Affine> world)
{
    for (qsizetype i = 0; i < m_parts.size(); ++i) {
        if (m_parts[i].alpha != Model::Alpha::Blend)
            continue;
        const PoseLayout::Draw &draw = m_model->layout().draws()[i];
        const QVector3D centre = draw.isSkinned || world.empty()
            ? m_centre
            : world[size_t(draw.node)].map(draw.box.centre());
        // Below 0, and so nearer than anything that Qt 3D sorts by its own depth.
        const float depth = std::max(1e-10F, -toEye.map(centre).z());
        m_parts[i].renderer->setSortIndex(-1e20F / depth * (1 + 2e-5F * float(i)));
    }
}

void Drawing::setHiddenNodes(const QList<bool> &isHidden)
{
    for (qsizetype draw = 0; draw < m_parts.size(); ++draw)
        m_parts[draw].entity->setEnabled(!isHidden[m_model->layout().draws()[draw].node]);
    setPickedVertices({});
}

void Drawing::setMaterial(qsizetype draw, const Model::Material &material)
{
    const PoseLayout &layout = m_model->layout();
    const auto shared = uniformsOf(layout.model().materialOf(*layout.draws()[draw].primitive));
    Part &part = m_parts[draw];
    if (material.alpha != part.alpha)
        setAlpha(draw, material.alpha);
    for (const auto &uniform : uniformsOf(material)) {
        const auto &[name, value] = uniform;
        if (QParameter *own = part.uniforms.value(name))
            own->setValue(value);
        else if (!shared.contains(uniform))
            part.material->addParameter(*part.uniforms.insert(name, new QParameter(name, value)));
    }
}

void Drawing::setPickedVertices(QList<QVector3D> vertices)
{
    if (vertices.isEmpty() || m_radius == 0) {
        delete std::exchange(m_picked, nullptr);
        return;
    }
    if (!m_picked)
        createPickingProxy(vertices.size());
    for (QVector3D &vertex : vertices)
        vertex = (vertex - m_centre) / m_radius;
    m_pickedVertices->setData(bytesOf(vertices));
}

void Drawing::createPickingProxy(qsizetype vertexCount)
{
    using namespace Qt3DCore;
    QList<quint32> corners;
    for (qsizetype i = 0; i < m_parts.size(); ++i) {
        const PoseLayout::Draw &draw = m_model->layout().draws()[i];
        if (draw.primitive->topology != Model::Topology::Triangles
            || !m_parts[i].entity->isEnabled())
            continue;
        for (const quint32 index : draw.primitive->indices)
            corners.append(quint32(draw.firstVertex) + index);
    }
    if (corners.isEmpty())
        corners.resize(3);
    auto *geometry = new QGeometry;
    m_pickedVertices = new Qt3DCore::QBuffer(geometry);
    geometry->addAttribute(new QAttribute(m_pickedVertices,
                                          QAttribute::defaultPositionAttributeName(),
                                          QAttribute::Float, 3, uint(vertexCount)));
    auto *order = new Qt3DCore::QBuffer(geometry);
    order->setData(bytesOf(corners));
    auto *indices = new QAttribute(order, QAttribute::UnsignedInt, 1, uint(corners.size()));
    indices->setAttributeType(QAttribute::IndexAttribute);
    geometry->addAttribute(indices);
    auto *view = new QGeometryView;
    view->setGeometry(geometry);
    auto *proxy = new Qt3DRender::QPickingProxy;
    proxy->setView(view);
    m_picked = new QEntity;
    m_picked->addComponent(proxy);
    m_picked->setParent(m_root);
    // Only once it is in the scene does this make Qt 3D look at them.
    proxy->setMinPoint({-1, -1, -1});
    proxy->setMaxPoint({1, 1, 1});
}

} // namespace ClipKit::Internal
