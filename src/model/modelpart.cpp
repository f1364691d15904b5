#include "model/modelstate.h"

#include <QtCore/QtMath>

namespace ClipKit {

using namespace Internal;

namespace {

constexpr float NotSet = std::numeric_limits<float>::quiet_NaN();
constexpr QVector3D NoneSet(NotSet, NotSet, NotSet);

QVector3D filledIn(QVector3D own, QVector3D rest)
{
    for (int axis = 0; axis < 3; ++axis)
        own[axis] = std::isnan(own[axis]) ? rest[axis] : own[axis];
    return own;
}

/// Takes in the numbers that differ from those that are shown. Returns whether there are any.
bool takeChanges(QVector3D &own, QVector3D wanted, QVector3D shown)
{
    bool isNew = false;
    for (int axis = 0; axis < 3; ++axis) {
        if (std::isfinite(wanted[axis]) && wanted[axis] != shown[axis]) {
            own[axis] = wanted[axis];
            isNew = true;
        }
    }
    return isNew;
}

} // namespace

ModelPart::ModelPart(QObject *parent)
    : ModelMember(parent), m_translation(NoneSet), m_angles(NoneSet), m_scale(NoneSet)
{
}

ModelPart::~ModelPart()
{
    ModelPart::withdraw();
}

void ModelPart::setNode(const QVariant &node)
{
    if (node == m_node)
        return;
    if (model())
        ModelState::of(*model()).place();
    withdraw();
    m_node = node;
    adopt();
    const QPointer<QObject> self(this);
    Q_EMIT nodeChanged();
    if (self)
        announceDefaults();
}

void ModelPart::adopt()
{
    m_index = knownModel() && m_node.isValid()
        ? ModelState::of(*knownModel()).find(m_node, culprit())
        : -1;
    writeVector(m_translation, NoneSet, false);
    writeVector(m_scale, NoneSet, true);
    if (turns())
        writeRotation(rotation());
    if (m_visible)
        writeVisible(m_visible);
}

void ModelPart::withdraw()
{
    writeVector(NoneSet, m_translation, false);
    writeVector(NoneSet, m_scale, true);
    if (turns())
        writeRotation(rest().rotation);
    if (m_visible)
        writeVisible({});
}

void ModelPart::announceDefaults()
{
    const QPointer<QObject> self(this);
    for (const auto signal : {&ModelPart::translationChanged, &ModelPart::rotationChanged,
                              &ModelPart::scaleChanged, &ModelPart::visibleChanged}) {
        if (self)
            Q_EMIT(this->*signal)();
    }
}

Placement ModelPart::rest() const
{
    return index() < 0 ? Placement{NoneSet, {}, NoneSet}
                       : knownModel()->model().rig().nodes()[index()].rest;
}

void ModelPart::writeVector(QVector3D now, QVector3D before, bool isScale)
{
    if (index() < 0)
        return;
    const Pose &pose = knownModel()->animatedPose();
    const size_t first = isScale ? pose.scaleIndex(index()) : pose.translationIndex(index());
    const QVector3D shown = filledIn(now, isScale ? rest().scale : rest().translation);
    for (int axis = 0; axis < 3; ++axis) {
        if (!std::isnan(now[axis]) || !std::isnan(before[axis]))
            ModelState::of(*knownModel()).setRest(first + size_t(axis), std::array{shown[axis]});
    }
}

void ModelPart::writeRotation(const QQuaternion &rotation)
{
    if (index() >= 0) {
        ModelState::of(*knownModel())
            .setRest(Pose::rotationIndex(index()),
                     std::array{rotation.scalar(), rotation.x(), rotation.y(), rotation.z()});
    }
}

void ModelPart::writeVisible(std::optional<bool> visible)
{
    if (index() >= 0) {
        const bool atRest = !knownModel()->model().parts().hiddenNodes.contains(index());
        knownModel()->setNodeVisible(index(), visible.value_or(atRest));
    }
}

QVector3D ModelPart::translation() const
{
    return filledIn(m_translation, rest().translation);
}

void ModelPart::setTranslation(QVector3D translation)
{
    model();
    if (!takeChanges(m_translation, translation, this->translation()))
        return;
    writeVector(m_translation, NoneSet, false);
    Q_EMIT translationChanged();
}

void ModelPart::resetTranslation()
{
    writeVector(NoneSet, std::exchange(m_translation, NoneSet), false);
    Q_EMIT translationChanged();
}

QVector3D ModelPart::scale() const
{
    return filledIn(m_scale, rest().scale);
}

void ModelPart::setScale(QVector3D scale)
{
    model();
    if (!takeChanges(m_scale, scale, this->scale()))
        return;
    writeVector(m_scale, NoneSet, true);
    Q_EMIT scaleChanged();
}

void ModelPart::resetScale()
{
    writeVector(NoneSet, std::exchange(m_scale, NoneSet), true);
    Q_EMIT scaleChanged();
}

bool ModelPart::turns() const
{
    return m_rotation || !std::isnan(m_angles.x()) || !std::isnan(m_angles.y())
        || !std::isnan(m_angles.z());
}

QQuaternion ModelPart::rotation() const
{
    return m_rotation.value_or(turns() ? QQuaternion::fromEulerAngles(filledIn(eulerRotation(), {}))
                                       : rest().rotation);
}

void ModelPart::setRotation(const QQuaternion &rotation)
{
    model();
    const QQuaternion unit = rotation.normalized();
    if (!(unit.lengthSquared() > 0.5F) || std::exchange(m_rotation, unit) == unit)
        return;
    m_angles = NoneSet;
    writeRotation(unit);
    Q_EMIT rotationChanged();
}

QVector3D ModelPart::eulerRotation() const
{
    if (m_rotation)
        return m_rotation->toEulerAngles();
    return filledIn(m_angles, index() < 0 ? NoneSet : rest().rotation.toEulerAngles());
}

void ModelPart::setEulerRotation(QVector3D degrees)
{
    model();
    if (!takeChanges(m_angles, degrees, m_rotation ? NoneSet : eulerRotation()))
        return;
    m_rotation.reset();
    writeRotation(rotation());
    Q_EMIT rotationChanged();
}

void ModelPart::resetRotation()
{
    if (!turns())
        return;
    m_rotation.reset();
    m_angles = NoneSet;
    writeRotation(rest().rotation);
    Q_EMIT rotationChanged();
}

bool ModelPart::isVisible() const
{
    return m_visible.value_or(index() < 0
                              || !knownModel()->model().parts().hiddenNodes.contains(index()));
}

void ModelPart::setVisible(bool visible)
{
    model();
    if (std::exchange(m_visible, visible) == visible)
        return;
    writeVisible(visible);
    Q_EMIT visibleChanged();
}

void ModelPart::resetVisible()
{
    if (!std::exchange(m_visible, {}))
        return;
    writeVisible({});
    Q_EMIT visibleChanged();
}

QVector3D ModelPart::position() const
{
    return index() < 0 ? QVector3D() : worldOf(knownModel()->pose(), index()).translation();
}

QQuaternion ModelPart::orientation() const
{
    return index() < 0 ? QQuaternion() : worldRotationOf(knownModel()->pose(), index());
}

std::optional<Placement> ModelPart::placement() const
{
    if (index() < 0)
        return {};
    return Placement::fromMatrix(worldOf(knownModel()->pose(), index()).toMatrix());
}

QVector3D ModelPart::scenePosition() const
{
    return knownModel() ? ModelState::of(*knownModel()).sceneTransform().map(position())
                        : QVector3D();
}

float ModelPart::fieldOfView() const
{
    for (const Model::Camera &camera :
         index() < 0 ? QList<Model::Camera>() : knownModel()->model().parts().cameras) {
        if (camera.node == index())
            return qRadiansToDegrees(ModelState::of(*knownModel()).fieldsOfView[camera.index]);
    }
    return 0;
}

void ModelPart::follow()
{
    const QPointer<QObject> self(this);
    const auto update = [&](auto &known, auto get, auto signal) {
        if (!self)
            return;
        if (const auto now = (this->*get)(); std::exchange(known, now) != now)
            Q_EMIT(this->*signal)();
    };
    update(m_position, &ModelPart::position, &ModelPart::positionChanged);
    update(m_orientation, &ModelPart::orientation, &ModelPart::orientationChanged);
    update(m_fieldOfView, &ModelPart::fieldOfView, &ModelPart::fieldOfViewChanged);
    update(m_scenePosition, &ModelPart::scenePosition, &ModelPart::scenePositionChanged);
}

} // namespace ClipKit
