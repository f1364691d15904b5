#include "playback/targets/propertylookup.h"

#include "clip/nearestname.h"
#include "clip/validation.h"
#include "playback/targets/scenelookup.h"
#include "rig/channelmeaning.h"

#include <algorithm>
#include <array>
#include <atomic>

namespace ClipKit::Internal {
namespace {

using Conversion = TargetProperty::Conversion;
using Role = ChannelMeaning::Role;

std::atomic<QmlSlotFinder> qmlSlotFinder = nullptr;

/// In the order of the roles.
constexpr std::array StandardNames{"Location", "Rotation", "Scale"};

/// What the standard channel names mean on each kind of object. Classes go by name, unlinked.
struct TargetKind
{
    const char *className;
    std::array<const char *, 3> properties;
};

constexpr TargetKind CameraKind{"Qt3DRender::QCamera", {"position", "viewCenter", ""}};
constexpr TargetKind ItemKind{"QQuickItem", {"x", "rotation", "scale"}};
constexpr std::array TargetKinds{
    TargetKind{"Qt3DCore::QTransform", {"translation", "rotation", "scale3D"}},
    TargetKind{"Qt3DCore::QJoint", {"translation", "rotation", "scale"}},
    TargetKind{"QQuick3DNode", {"position", "rotation", "scale"}},
    CameraKind,
    ItemKind,
};

/// The object, and for an entity its components too, or those that it owns.
QObjectList ownersOfProperties(QObject *object)
{
    QObjectList owners{object};
    if (object->inherits("Qt3DCore::QEntity")) {
        for (QObject *part : componentsOf(object) + object->children()) {
            if (part && part->inherits("Qt3DCore::QComponent") && !owners.contains(part)
                && !part->inherits("Qt3DAnimation::QAbstractClipAnimator"))
                owners.append(part);
        }
    }
    return owners;
}

const TargetKind *kindOf(const QObject *object)
{
    const auto kind = std::ranges::find_if(
        TargetKinds, [object](const TargetKind &k) { return object->inherits(k.className); });
    return kind == TargetKinds.end() ? nullptr : &*kind;
}

/// A whole location, rotation or scale. The slot is not valid if the object has none.
TargetProperty standardProperty(QObject *object, Role role, ChannelType type)
{
    const TargetKind *kind = kindOf(object);
    if (!kind)
        return {};
    const auto slot = [object](const char *property) {
        return PropertySlot::find(object, QLatin1String(property));
    };
    TargetProperty property{type, Conversion::None, slot(kind->properties[size_t(role)])};
    const bool vector = type == ChannelType::Vector2D || type == ChannelType::Vector3D;
    const bool item = object->inherits(ItemKind.className);
    if (role == Role::Translation && item) {
        if (!vector)
            return {};
        property.conversion = Conversion::XAndY;
        property.second = slot("y");
    } else if (role == Role::Rotation && object->inherits(CameraKind.className)) {
        if (type != ChannelType::Quaternion)
            return {};
        property.conversion = Conversion::CameraAim;
        property.second = slot("upVector");
        property.third = slot("position");
        const float distance =
            property.slot.read().toVector3D().distanceToPoint(property.third.read().toVector3D());
        property.viewingDistance = distance > 0 ? distance : 1;
        property.cameraUp = property.second.read().toVector3D();
    } else if (role == Role::Rotation && item && type == ChannelType::Quaternion) {
        property.conversion = Conversion::DegreesOnZ;
    } else if (role == Role::Scale && item && vector) {
        property.conversion = Conversion::FirstNumber;
    } else if (role == Role::Scale && !item && type == ChannelType::Number) {
        property.conversion = Conversion::Uniform;
    }
    return property;
}

/// One axis of a location, a scale or Euler angles.
TargetProperty axisProperty(QObject *object, Role role, qsizetype axis)
{
    const TargetKind *kind = kindOf(object);
    if (!kind)
        return {};
    const QChar letter = QStringView(u"xyz")[axis];
    QString path;
    if (object->inherits(ItemKind.className))
        path = role == Role::Translation       ? QString(letter)
            : role == Role::Euler && axis == 2 ? "rotation"
                                               : "";
    else if (role != Role::Euler)
        path = QLatin1String(kind->properties[size_t(role)]) + u'.' + letter;
    else if (object->inherits("QQuick3DNode"))
        path = QStringLiteral("eulerRotation.") + letter;
    else
        path = QStringLiteral("rotation") + letter.toUpper();
    return {ChannelType::Number, Conversion::None, PropertySlot::find(object, path)};
}

/// The weights of a Qt Quick 3D Model, each of which is an object.
TargetProperty morphProperty(const QObjectList &targets, const ChannelMeaning &meaning,
                             ChannelType type)
{
    TargetProperty property{type, Conversion::Spread};
    const auto spread = std::make_shared<TargetProperty::Spread>();
    spread->factor = float(meaning.factor);
    for (qsizetype i = 0; i < std::min(targets.size(), meaning.components.size()); ++i) {
        const PropertySlot slot = PropertySlot::find(targets[i], QStringLiteral("weight"));
        if (meaning.components[i] >= 0 && slot.isValid())
            spread->weights.append({size_t(meaning.components[i]), property.slot = slot});
    }
    property.spread = spread;
    return property;
}

/// What the name means on a node, whatever that kind of node calls it.
TargetProperty propertyByMeaning(QObject *object, const Channel &channel, const QString &name,
                                 QList<Rig::MorphTarget> morphTargets)
{
    const QObjectList morphs = objectsInList(object, "morphTargets");
    for (qsizetype i = morphTargets.size(); i < morphs.size(); ++i)
        morphTargets.append({morphs[i] ? morphs[i]->objectName() : QString()});
    const ChannelType type = channel.type();
    const auto meaning = meaningOf(name, type, numberCountOf(channel), morphTargets);
    if (!meaning)
        return {};
    const QList<qsizetype> &axes = meaning->components;
    if (meaning->role == Role::Weights)
        return morphProperty(morphs, *meaning, type);
    if (axes.count(-1) == 2)
        return axisProperty(object, meaning->role, axes.indexOf(0));
    if (meaning->role != Role::Euler)
        return standardProperty(object, meaning->role, type);
    TargetProperty property = standardProperty(object, Role::Rotation, ChannelType::Quaternion);
    if (property.conversion != Conversion::None)
        return {};
    property.type = type;
    property.conversion = Conversion::EulerAngles;
    return property;
}

bool isWritable(const TargetProperty &property)
{
    return property.slot.isValid()
        && (property.conversion != Conversion::None || property.slot.accepts(property.type));
}

QStringList namesThatAccept(const QObjectList &owners, ChannelType type, const QString &wanted)
{
    QStringList names;
    for (QObject *owner : owners) {
        for (const Role role : {Role::Translation, Role::Rotation, Role::Scale}) {
            if (isWritable(standardProperty(owner, role, type)))
                names.append(QLatin1String(StandardNames[size_t(role)]));
        }
        const QMetaObject *meta = owner->metaObject();
        for (int i = 0; i < meta->propertyCount(); ++i) {
            const QString name = QLatin1String(meta->property(i).name());
            const QString field =
                wanted.contains(u'.') ? name + wanted.mid(wanted.lastIndexOf(u'.')) : name;
            for (const QString &path : {name, field, QString(name + ".x")}) {
                if (PropertySlot::find(owner, path).accepts(type))
                    names.append(path);
            }
        }
    }
    return names;
}

} // namespace

void setQmlSlotFinder(QmlSlotFinder finder)
{
    qmlSlotFinder = finder;
}

PropertySlot findSlot(QObject *object, const QString &path)
{
    const PropertySlot slot = PropertySlot::find(object, path);
    const QmlSlotFinder finder = qmlSlotFinder;
    const bool mayBeQmls =
        slot.isValid() ? slot.storage() == PropertySlot::Storage::Unsupported : path.contains(u'.');
    const PropertySlot other =
        object && finder && mayBeQmls ? finder(object, path) : PropertySlot();
    return other.isValid() ? other : slot;
}

AnimationClip withNodesOfTargets(AnimationClip clip, const QList<ChannelTarget> &targets)
{
    QList<Channel> channels = clip.channels();
    for (qsizetype i = 0; i < std::min(channels.size(), targets.size()); ++i) {
        if (targets[i].node)
            channels[i].setNode(*targets[i].node);
    }
    clip.setChannels(channels);
    return clip;
}

Result<TargetProperty> findProperty(QObject *object, const Channel &channel, const QString &name,
                                    const QList<Rig::MorphTarget> &morphTargets)
{
    const ChannelType type = channel.type();
    const QObjectList owners = ownersOfProperties(object);
    PropertySlot unsuitable;
    const QObject *ownerOfUnsuitable = nullptr;
    for (QObject *owner : owners) {
        const PropertySlot slot = findSlot(owner, name);
        const TargetProperty named{type, Conversion::None,
                                   channel.isDiscrete() ? slot.choosing(channel.choices()) : slot};
        if (channel.isDiscrete() && slot.isValid() && !named.slot.isValid()) {
            return Diagnostic::warning(
                QStringLiteral("\"%1\" of %2 is a %3, which one of its values is not")
                    .arg(name, describeObject(owner), QLatin1String(slot.property().typeName())));
        }
        if (isWritable(named))
            return named;
        if (const TargetProperty meant = propertyByMeaning(owner, channel, name, morphTargets);
            !channel.isDiscrete() && isWritable(meant))
            return meant;
        if (!unsuitable.isValid()) {
            unsuitable = named.slot;
            ownerOfUnsuitable = owner;
        }
    }

    QString cause = QStringLiteral("%1 has no property \"%2\" that takes a %3")
                        .arg(describeObject(object), name, kindOfChannel(channel));
    if (unsuitable.isValid()) {
        const QMetaProperty &found = unsuitable.property();
        const QString what = !found.isWritable()
            ? QStringLiteral("read-only")
            : QStringLiteral("a %1").arg(
                  QLatin1String(unsuitable.field() < 0 ? found.typeName() : "number"));
        cause = QStringLiteral("it is a %1, but \"%2\" of %3 is %4")
                    .arg(kindOfChannel(channel), name, describeObject(ownerOfUnsuitable), what);
    }
    return Diagnostic::warning(cause + suggestion(name, namesThatAccept(owners, type, name)));
}

TargetProperty placementProperty(QObject *object, size_t part)
{
    const QLatin1String name(StandardNames[part]);
    const Channel channel(name, part == 1 ? ChannelType::Quaternion : ChannelType::Vector3D, {});
    return *findProperty(object, channel, name);
}

} // namespace ClipKit::Internal
