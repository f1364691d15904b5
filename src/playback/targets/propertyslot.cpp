#include "playback/targets/propertyslot.h"

#include "clip/choices.h"

#include <QtCore/QRectF>
#include <QtCore/QVariant>

#include <algorithm>
#include <cmath>

namespace ClipKit::Internal {
namespace {

using Storage = PropertySlot::Storage;

Storage storageOf(QMetaType type)
{
    static const QHash<int, Storage> storages{
        {QMetaType::Float, Storage::Float},
        {QMetaType::Double, Storage::Double},
        {QMetaType::Int, Storage::Int},
        {QMetaType::Bool, Storage::Bool},
        {QMetaType::QVector2D, Storage::Vector2D},
        {QMetaType::QVector3D, Storage::Vector3D},
        {QMetaType::QVector4D, Storage::Vector4D},
        {QMetaType::QQuaternion, Storage::Quaternion},
        {QMetaType::QColor, Storage::Color},
        {QMetaType::QPointF, Storage::Point},
        {QMetaType::QSizeF, Storage::Size},
        {QMetaType::QRectF, Storage::Rect},
        {qMetaTypeId<QList<float>>(), Storage::FloatList},
        {qMetaTypeId<QList<double>>(), Storage::DoubleList},
        {QMetaType::QVariantList, Storage::VariantList},
        {QMetaType::QVariant, Storage::Variant},
    };
    return storages.value(type.id(), Storage::Unsupported);
}

QStringList fieldNames(Storage storage)
{
    const auto split = [](const char *names) { return QString::fromLatin1(names).split(u' '); };
    switch (storage) {
    case Storage::Vector2D:
    case Storage::Point:
        return split("x y");
    case Storage::Vector3D:
        return split("x y z");
    case Storage::Vector4D:
        return split("x y z w");
    case Storage::Quaternion:
        return split("scalar x y z");
    case Storage::Color:
        return split("r g b a");
    case Storage::Size:
        return split("width height");
    case Storage::Rect:
        return split("x y width height");
    default:
        return {};
    }
}

QMetaProperty propertyNamed(const QObject *object, const QString &name)
{
    const QMetaObject *meta = object->metaObject();
    return meta->property(meta->indexOfProperty(name.toUtf8().constData()));
}

/// An enum is an int, and may be given by its name. Not valid if the property cannot hold it.
QVariant asHeldBy(const QMetaProperty &property, QVariant value)
{
    if (property.isEnumType()) {
        bool isKnown = false;
        const int number = value.typeId() == QMetaType::QString
            ? property.enumerator().keysToValue(value.toByteArray().constData(), &isKnown)
            : value.toInt(&isKnown);
        return isKnown ? number : QVariant();
    }
    return property.typeId() == QMetaType::QVariant || value.convert(property.metaType())
        ? value
        : QVariant();
}

template<typename T>
void writeTyped(QObject *object, int index, T value)
{
    int status = -1;
    int flags = 0;
    std::array<void *, 4> arguments{&value, nullptr, &status, &flags};
    QMetaObject::metacall(object, QMetaObject::WriteProperty, index, arguments.data());
}

template<typename T>
T readTyped(QObject *object, int index)
{
    T value{};
    int status = -1;
    std::array<void *, 3> arguments{&value, nullptr, &status};
    QMetaObject::metacall(object, QMetaObject::ReadProperty, index, arguments.data());
    return value;
}

} // namespace

PropertySlot::PropertySlot(QObject *object, const QMetaProperty &property)
    : m_object(object),
      m_index(property.propertyIndex()),
      m_storage(storageOf(property.metaType())),
      m_property(property)
{
}

PropertySlot PropertySlot::find(QObject *object, const QString &path)
{
    const QStringList names = path.split(u'.');
    for (qsizetype i = 0; object; ++i) {
        PropertySlot slot(object, propertyNamed(object, names[i]));
        if (!slot.isValid() || i + 1 == names.size())
            return slot;
        slot.m_field = int(fieldNames(slot.m_storage).indexOf(names[i + 1]));
        if (slot.m_field >= 0)
            return i + 2 == names.size() ? slot : PropertySlot();
        object = slot.m_property.read(object).value<QObject *>();
    }
    return {};
}

bool PropertySlot::accepts(ChannelType type) const
{
    if (!m_property.isWritable())
        return false;
    switch (m_field >= 0 ? Storage::Float : m_storage) {
    case Storage::Unsupported:
        return false;
    case Storage::Float:
    case Storage::Double:
    case Storage::Int:
    case Storage::Bool:
    case Storage::Choice:
        return type == ChannelType::Number;
    case Storage::Vector2D:
    case Storage::Point:
    case Storage::Size:
        return type == ChannelType::Vector2D;
    case Storage::Vector3D:
        return type == ChannelType::Vector3D || type == ChannelType::Color;
    case Storage::Vector4D:
        return type == ChannelType::Vector4D || type == ChannelType::Color;
    case Storage::Rect:
        return type == ChannelType::Vector4D;
    case Storage::Quaternion:
        return type == ChannelType::Quaternion;
    case Storage::Color:
        return type == ChannelType::Color || type == ChannelType::Vector3D
            || type == ChannelType::Vector4D;
    case Storage::FloatList:
    case Storage::DoubleList:
    case Storage::VariantList:
    case Storage::Variant:
        break;
    }
    return true;
}

bool PropertySlot::isDiscrete() const
{
    const int type = m_property.typeId();
    return m_property.isEnumType() || type == QMetaType::QString || type == QMetaType::QUrl;
}

PropertySlot PropertySlot::choosing(const QVariantList &values) const
{
    PropertySlot slot = *this;
    slot.m_storage = Storage::Choice;
    slot.m_choices = std::make_shared<QVariantList>();
    for (const QVariant &value : values) {
        slot.m_choices->append(asHeldBy(m_property, value));
        if (!slot.m_choices->last().isValid())
            return {};
    }
    return m_field < 0 ? slot : PropertySlot();
}

qsizetype PropertySlot::indexOfChoice(const QVariant &value) const
{
    const QVariant held = asHeldBy(m_property, value);
    return held.isValid() ? indexAmong(*m_choices, held) : -1;
}

QObject *PropertySlot::behavior() const
{
    for (QObject *child : m_object ? m_object->children() : QObjectList()) {
        if (!child || !child->inherits("QQuickBehavior"))
            continue;
        // A QQmlProperty, which Core can only read as a gadget.
        const QVariant target = child->property("targetProperty");
        const auto read = [&target](const char *name) {
            const QMetaObject *meta = target.metaType().metaObject();
            return meta
                ? meta->property(meta->indexOfProperty(name)).readOnGadget(target.constData())
                : QVariant();
        };
        if (read("object").value<QObject *>() == m_object
            && read("name").toString().section(u'.', 0, 0) == QLatin1String(m_property.name()))
            return child;
    }
    return nullptr;
}

ChannelValue PropertySlot::readWhole() const
{
    QObject *object = m_object;
    if (!object)
        return {};
    // Whatever has fields is read on every write of one, so it takes no detour through QVariant.
    switch (m_storage) {
    case Storage::Float:
        return readTyped<float>(object, m_index);
    case Storage::Double:
        return readTyped<double>(object, m_index);
    case Storage::Vector2D:
        return readTyped<QVector2D>(object, m_index);
    case Storage::Vector3D:
        return readTyped<QVector3D>(object, m_index);
    case Storage::Vector4D:
        return readTyped<QVector4D>(object, m_index);
    case Storage::Quaternion:
        return readTyped<QQuaternion>(object, m_index);
    case Storage::Color: {
        const auto color = readTyped<QColor>(object, m_index);
        return color.isValid() ? color : QColor(Qt::black);
    }
    case Storage::Point: {
        const auto point = readTyped<QPointF>(object, m_index);
        return {ChannelType::Vector2D, {point.x(), point.y()}};
    }
    case Storage::Size: {
        const auto size = readTyped<QSizeF>(object, m_index);
        return {ChannelType::Vector2D, {size.width(), size.height()}};
    }
    case Storage::Rect: {
        const auto rect = readTyped<QRectF>(object, m_index);
        return {ChannelType::Vector4D, {rect.x(), rect.y(), rect.width(), rect.height()}};
    }
    case Storage::Bool:
        return readTyped<bool>(object, m_index) ? 1.0 : 0.0;
    case Storage::Choice:
        return double(indexAmong(*m_choices, asHeldBy(m_property, m_property.read(object))));
    default:
        return ChannelValue::fromVariant(m_property.read(object)).value_or(ChannelValue());
    }
}

ChannelValue PropertySlot::read() const
{
    return m_field < 0 ? readWhole() : ChannelValue(readWhole()[m_field]);
}

void PropertySlot::write(std::span<const float> numbers, ChannelType type) const
{
    if (m_object)
        writeTo(m_object, numbers, type);
}

void PropertySlot::writeTo(QObject *object, std::span<const float> numbers, ChannelType type) const
{
    if (m_field < 0) {
        writeWhole(object, numbers, type);
        return;
    }
    const ChannelValue present = readWhole();
    std::array whole{float(present[0]), float(present[1]), float(present[2]), float(present[3])};
    whole[size_t(m_field)] = numbers[0];
    writeWhole(object, whole, present.type());
}

void PropertySlot::write(const ChannelValue &value) const
{
    if (m_object && m_storage == Storage::Double)
        return writeTyped(m_object.data(), m_index, value.toNumber());
    const QVarLengthArray<float, 4> floats(value.numbers().begin(), value.numbers().end());
    write({floats.constData(), size_t(floats.size())}, value.type());
}

void PropertySlot::writeWhole(QObject *object, std::span<const float> numbers,
                              ChannelType type) const
{
    const auto set = [this, object](auto value) { writeTyped(object, m_index, std::move(value)); };
    const auto asValue = [&] { return ChannelValue(type, {numbers.begin(), numbers.end()}); };
    const float *n = numbers.data();
    switch (m_storage) {
    case Storage::Unsupported:
        break;
    case Storage::Float:
        return set(n[0]);
    case Storage::Double:
        return set(double(n[0]));
    case Storage::Int:
        return set(int(std::lround(std::clamp(double(n[0]), double(INT_MIN), double(INT_MAX)))));
    case Storage::Bool:
        return set(n[0] >= 0.5F);
    case Storage::Vector2D:
        return set(QVector2D(n[0], n[1]));
    case Storage::Vector3D:
        return set(QVector3D(n[0], n[1], n[2]));
    case Storage::Vector4D:
        return set(QVector4D(n[0], n[1], n[2], n[3]));
    case Storage::Quaternion:
        return set(QQuaternion(n[0], n[1], n[2], n[3]));
    case Storage::Color:
        return set(asValue().toColor());
    case Storage::Point:
        return set(QPointF(n[0], n[1]));
    case Storage::Size:
        return set(QSizeF(n[0], n[1]));
    case Storage::Rect:
        return set(QRectF(n[0], n[1], n[2], n[3]));
    case Storage::FloatList:
        return set(QList<float>(numbers.begin(), numbers.end()));
    case Storage::DoubleList:
        return set(QList<double>(numbers.begin(), numbers.end()));
    case Storage::VariantList:
        return set(QVariantList(numbers.begin(), numbers.end()));
    case Storage::Variant:
        return set(asValue().toVariant());
    case Storage::Choice:
        // Not every setter ignores the value that it has, and one may load a file.
        if (const QVariant value =
                m_choices->value(qsizetype(choiceIndex(n[0], size_t(m_choices->size()))));
            value != asHeldBy(m_property, m_property.read(m_object)))
            m_property.write(m_object, value);
    }
}

} // namespace ClipKit::Internal
