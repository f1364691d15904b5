#include "clip/nearestname.h"
#include "model/modelstate.h"
#include "model/shading.h"

namespace ClipKit {

using namespace Internal;

namespace {

QString noSuch(const char *kind, const QString &name, const QStringList &names)
{
    return QStringLiteral("the model has no %1 \"%2\"").arg(QLatin1String(kind), name)
        + suggestion(name, names);
}

} // namespace

ModelMember::ModelMember(QObject *parent) : QObject(parent)
{
    findModelLater();
}

ModelMember::~ModelMember()
{
    if (m_model)
        ModelState::of(*m_model).members.removeOne(this);
}

ModelInstance *ModelMember::model()
{
    for (QObject *above = parent(); above && !m_model;) {
        m_model = ModelInstance::of(above);
        if (m_model) {
            ModelState::of(*m_model).members.append(this);
            ModelState::of(*m_model).place();
            adopt();
        }
        // A node's parent in its scene need not be the one that owns it.
        auto *inScene = above->property("parent").value<QObject *>();
        above = inScene ? inScene : above->parent();
    }
    return m_model;
}

void ModelMember::findModelAgain()
{
    if (m_model) {
        withdraw();
        ModelState::of(*std::exchange(m_model, nullptr)).members.removeOne(this);
    }
    if (!model())
        findModelLater();
}

void ModelMember::findModelLater()
{
    // When all that is being made has its place.
    const auto find = [this] {
        if (!m_model && model())
            announceDefaults();
        else if (!m_model && culprit()->parent())
            qCWarning(modelLog) << culprit() << "must be inside a ModelEntity or an AnimatedModel";
    };
    QMetaObject::invokeMethod(this, find, Qt::QueuedConnection);
}

ModelMaterial::~ModelMaterial()
{
    ModelMaterial::withdraw();
}

void ModelMaterial::setName(const QString &name)
{
    if (name == m_name)
        return;
    model();
    withdraw();
    m_name = name;
    adopt();
    const QPointer<QObject> self(this);
    Q_EMIT nameChanged();
    if (self)
        announceDefaults();
}

void ModelMaterial::adopt()
{
    m_indices.clear();
    if (!knownModel() || knownModel()->model().isNull() || m_name.isEmpty())
        return;
    const QStringList names = knownModel()->materialNames();
    for (int i = 0; i < names.size(); ++i) {
        if (names[i] == m_name)
            m_indices.append(i);
    }
    if (m_indices.isEmpty())
        ModelLoader::of(*knownModel()).warn(noSuch("material", m_name, names), this);
    for (size_t field = 0; field < FieldCount; ++field) {
        if (m_values[field].isValid())
            write(Field(field), m_values[field]);
    }
}

void ModelMaterial::withdraw()
{
    for (size_t field = 0; field < FieldCount; ++field) {
        if (m_values[field].isValid())
            write(Field(field), {});
    }
}

void ModelMaterial::announceDefaults()
{
    const QPointer<QObject> self(this);
    for (size_t field = 0; self && field < FieldCount; ++field) {
        if (!m_values[field].isValid())
            announce(Field(field));
    }
}

void ModelMaterial::announce(Field field)
{
    constexpr std::array Signals{&ModelMaterial::baseColorChanged,
                                 &ModelMaterial::emissiveColorChanged,
                                 &ModelMaterial::metalnessChanged, &ModelMaterial::roughnessChanged,
                                 &ModelMaterial::opacityChanged};
    Q_EMIT(this->*Signals[field])();
}

QVariant ModelMaterial::value(Field field) const
{
    if (m_values[field].isValid())
        return m_values[field];
    const Model::Material own = knownModel()
        ? knownModel()->model().parts().materials.value(m_indices.value(0, -1))
        : Model::Material();
    return std::array<QVariant, FieldCount>{
        colorOf({own.baseColor.toVector3D(), 1}), colorOf({own.emissive, 1}), own.metallic,
        own.roughness, own.alpha == Model::Alpha::Opaque ? 1.0F : own.baseColor.w()}[field];
}

void ModelMaterial::setValue(Field field, const QVariant &value)
{
    model();
    if (std::exchange(m_values[field], value) == value)
        return;
    write(field, value);
    announce(field);
}

void ModelMaterial::write(Field field, const QVariant &value)
{
    for (const int index : knownModel() ? m_indices : QList<int>()) {
        const Model::Material &rest = knownModel()->model().parts().materials[index];
        const auto numberOr = [&value](float unset) {
            const float number = value.toFloat();
            return value.isValid() && number >= 0 ? std::min(number, 1.0F)
                : value.isValid()                 ? 0
                                                  : unset;
        };
        const auto colorOr = [&value](QVector3D unset) {
            return value.isValid() ? linearOf(value.value<QColor>()).toVector3D() : unset;
        };
        Model::Material material = knownModel()->material(index);
        if (field == BaseColor) {
            material.baseColor = {colorOr(rest.baseColor.toVector3D()), material.baseColor.w()};
        } else if (field == EmissiveColor) {
            material.emissive = colorOr(rest.emissive);
        } else if (field == Metalness) {
            material.metallic = numberOr(rest.metallic);
        } else if (field == Roughness) {
            material.roughness = numberOr(rest.roughness);
        } else {
            material.baseColor.setW(numberOr(rest.baseColor.w()));
            material.alpha = numberOr(1) < 1 ? Model::Alpha::Blend : rest.alpha;
        }
        knownModel()->setMaterial(index, material);
    }
}

ModelExpression::~ModelExpression()
{
    ModelExpression::withdraw();
}

void ModelExpression::setName(const QString &name)
{
    if (name == m_name)
        return;
    model();
    withdraw();
    m_name = name;
    adopt();
    Q_EMIT nameChanged();
}

void ModelExpression::setWeight(float weight)
{
    if (std::exchange(m_weight, weight) == weight)
        return;
    if (model())
        ModelState::of(*model()).setExpression(m_name, weight);
    Q_EMIT weightChanged();
}

void ModelExpression::adopt()
{
    if (!knownModel() || knownModel()->model().isNull() || m_name.isEmpty())
        return;
    ModelState &state = ModelState::of(*knownModel());
    if (state.expressionWeight(m_name))
        state.setExpression(m_name, m_weight);
    else
        state.loader().warn(noSuch("expression", m_name, knownModel()->expressionNames()), this);
}

void ModelExpression::withdraw()
{
    if (knownModel())
        ModelState::of(*knownModel()).setExpression(m_name, 0);
}

} // namespace ClipKit
