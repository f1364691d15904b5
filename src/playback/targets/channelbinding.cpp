#include "playback/targets/channelbinding.h"

#include "clip/nearestname.h"
#include "clip/tracks.h"
#include "playback/targets/loaders.h"
#include "playback/targets/scenelookup.h"

#include <algorithm>
#include <array>

namespace ClipKit::Internal {
namespace {

using Conversion = TargetProperty::Conversion;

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

/// The object, and for an entity its components too.
QObjectList ownersOfProperties(QObject *object)
{
    QObjectList owners{object};
    if (object->inherits("Qt3DCore::QEntity")) {
        for (QObject *part : partsOf(object)) {
            if (part->inherits("Qt3DCore::QComponent")
                && !part->inherits("Qt3DAnimation::QAbstractClipAnimator"))
                owners.append(part);
        }
    }
    return owners;
}

/// The slot is not valid if the name is not a standard one, or means nothing on this object.
TargetProperty standardProperty(QObject *object, const QString &name, ChannelType type)
{
    const auto column =
        size_t(std::find_if(StandardNames.begin(), StandardNames.end(),
                            [&name](const char *n) { return name == QLatin1String(n); })
               - StandardNames.begin());
    const auto kind =
        std::find_if(TargetKinds.begin(), TargetKinds.end(),
                     [object](const TargetKind &k) { return object->inherits(k.className); });
    if (column == StandardNames.size() || kind == TargetKinds.end())
        return {};

    const auto slot = [object](const char *property) {
        return PropertySlot::find(object, QLatin1String(property));
    };
    TargetProperty property{type, Conversion::None, slot(kind->properties[column])};
    const bool vector = type == ChannelType::Vector2D || type == ChannelType::Vector3D;
    const bool item = object->inherits(ItemKind.className);
    if (name == u"Location" && item) {
        if (!vector)
            return {};
        property.conversion = Conversion::XAndY;
        property.second = slot("y");
    } else if (name == u"Rotation" && object->inherits(CameraKind.className)) {
        if (type != ChannelType::Quaternion)
            return {};
        property.conversion = Conversion::CameraAim;
        property.second = slot("upVector");
        property.third = slot("position");
        const float distance =
            property.slot.read().toVector3D().distanceToPoint(property.third.read().toVector3D());
        property.viewingDistance = distance > 0 ? distance : 1;
    } else if (name == u"Rotation" && item && type == ChannelType::Quaternion) {
        property.conversion = Conversion::DegreesOnZ;
    } else if (name == u"Scale" && item && vector) {
        property.conversion = Conversion::FirstNumber;
    } else if (name == u"Scale" && !item && type == ChannelType::Number) {
        property.conversion = Conversion::Uniform;
    }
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
        for (const char *name : StandardNames) {
            if (isWritable(standardProperty(owner, QLatin1String(name), type)))
                names.append(QLatin1String(name));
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

QString describeObject(const QObject *object)
{
    const QString type = typeNameOf(object);
    return object->objectName().isEmpty()
        ? type
        : QStringLiteral("%1 \"%2\"").arg(type, object->objectName());
}

Result<TargetProperty> findProperty(QObject *object, const QString &name, ChannelType type)
{
    const QObjectList owners = ownersOfProperties(object);
    PropertySlot unsuitable;
    for (QObject *owner : owners) {
        TargetProperty property = standardProperty(owner, name, type);
        if (!property.slot.isValid())
            property = {type, Conversion::None, PropertySlot::find(owner, name)};
        if (isWritable(property))
            return property;
        if (!unsuitable.isValid())
            unsuitable = property.slot;
    }

    QString cause = QStringLiteral("%1 has no property \"%2\" that takes a %3")
                        .arg(describeObject(object), name, typeName(type));
    if (unsuitable.isValid()) {
        const QMetaProperty &found = unsuitable.property();
        const QString what = !found.isWritable()
            ? QStringLiteral("read-only")
            : QStringLiteral("a %1").arg(
                  QLatin1String(unsuitable.field() < 0 ? found.typeName() : "number"));
        cause = QStringLiteral("it is a %1, but \"%2\" of %3 is %4")
                    .arg(typeName(type), QLatin1String(found.name()),
                         describeObject(unsuitable.object()), what);
    }
    return Diagnostic::warning(cause + suggestion(name, namesThatAccept(owners, type, name)));
}

class Binder
{
public:
    explicit Binder(QObject *target) : m_target(target) { }

    Result<TargetProperty> bind(const Channel &channel, const ChannelTarget &own)
    {
        QObject *object = own.object;
        if (!object && !m_target)
            return Diagnostic::warning("there is no target to animate");
        if (!object && channel.node().isEmpty() && channel.jointIndex() < 0)
            object = m_target;
        if (!object) {
            if (!m_index)
                m_index.emplace(m_target);
            object = m_index->find(channel.node());
            if (!object)
                object = m_index->joint(channel.jointIndex());
            if (!object)
                return warningsOfMissingNode(channel.node());
        }
        return findProperty(object, own.property.isEmpty() ? channel.name() : own.property,
                            channel.type());
    }

    QObjectList loaders() const { return m_index ? m_index->loaders() : QObjectList(); }

private:
    Diagnostics warningsOfMissingNode(const QString &node) const
    {
        QString advice;
        for (const QObject *loader : loaders()) {
            if (isLoading(loader))
                return {};
            if (advice.isEmpty())
                advice = adviceOnLoader(loader);
        }
        if (advice.isEmpty())
            advice = suggestion(node, m_index->names());
        return {Diagnostic::warning(
            QStringLiteral("nothing at or below %1 is that joint or has that objectName")
                .arg(describeObject(m_target))
            + advice)};
    }

    QObject *m_target;
    std::optional<SceneIndex> m_index;
};

} // namespace

Bindings bindChannels(const AnimationClip &clip, QObject *target,
                      const QList<ChannelTarget> &ownTargets)
{
    Binder binder(target);
    QList<ChannelBinding> bindings;
    Diagnostics warnings;
    for (qsizetype i = 0; i < clip.channels().size(); ++i) {
        const Channel &channel = clip.channels()[i];
        if (const auto property = binder.bind(channel, ownTargets.value(i))) {
            bindings.append({i, *property});
        } else if (!property.diagnostics().isEmpty()) {
            warnings.append(
                {Diagnostic::Severity::Warning,
                 describe(channel) + " is not played: " + property.diagnostics().first().message,
                 i});
        }
    }
    // A camera is aimed from wherever this frame has put it.
    std::stable_partition(bindings.begin(), bindings.end(), [](const ChannelBinding &b) {
        return b.property.conversion != Conversion::CameraAim;
    });
    return {bindings, warnings, binder.loaders()};
}

} // namespace ClipKit::Internal
