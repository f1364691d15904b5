#include "porting/portbuilder.h"

#include "clip/choices.h"
#include "clip/nearestname.h"
#include "clip/tracks.h"
#include "motion/timeline/nesting.h"
#include "playback/targets/propertylookup.h"
#include "playback/targets/scenelookup.h"
#include "porting/quickobjects.h"

namespace ClipKit::Internal {
namespace {

QString animationFor(ChannelType type)
{
    static const QHash<int, QString> names{{int(ChannelType::Number), "NumberAnimation"},
                                           {int(ChannelType::Vector3D), "Vector3dAnimation"},
                                           {int(ChannelType::Quaternion), "QuaternionAnimation"},
                                           {int(ChannelType::Color), "ColorAnimation"}};
    return names.value(int(type), QStringLiteral("PropertyAnimation"));
}

/// Why no clip can animate it, or a null string.
QString faultOfSlot(const PropertySlot &slot, const QObject *target, const QString &path)
{
    if (!slot.isValid()) {
        QStringList names;
        for (int i = 0; i < target->metaObject()->propertyCount(); ++i)
            names.append(QLatin1String(target->metaObject()->property(i).name()));
        return QStringLiteral("%1 has no property \"%2\"").arg(typeNameOf(target), path)
            + suggestion(path, names);
    }
    if (!slot.property().isWritable())
        return QStringLiteral("\"%1\" is read-only; animate what it is worked out from").arg(path);
    if (!slot.isDiscrete()
        && (slot.storage() == PropertySlot::Storage::Unsupported
            || slot.read().type() == ChannelType::List))
        return QStringLiteral(
                   "\"%1\" is a %2, and a clip holds only numbers, vectors, quaternions, "
                   "colours, strings, URLs and enums; set it from a ScriptAction instead")
            .arg(path, QLatin1String(slot.property().typeName()));
    return {};
}

} // namespace

ChannelValue presentValue(const PropertySlot &slot)
{
    const ChannelValue value = slot.read();
    ChannelValue::Numbers numbers = value.numbers();
    for (qsizetype i = 0; i < numbers.size(); ++i) {
        if (!std::isfinite(float(numbers[i])))
            numbers[i] = value.type() == ChannelType::Color && i == 3 ? 1 : 0;
    }
    return {value.type(), numbers};
}

std::optional<ChannelValue> AnimatedProperty::valueOf(const QVariant &variant) const
{
    if (!holds(PropertySlot::Storage::Choice))
        return quickValue(variant, cellGroup.type);
    const qsizetype index = slot.indexOfChoice(variant);
    return index < 0 ? std::nullopt : std::optional<ChannelValue>(double(index));
}

QString AnimatedProperty::typeText() const
{
    return holds(PropertySlot::Storage::Choice) || holds(PropertySlot::Storage::Bool)
        ? QLatin1String(slot.property().typeName())
        : typeName(cellGroup.type);
}

Diagnostic cannotPort(const QObject *element, const QString &cause)
{
    return Diagnostic::error("cannot port " + typeNameOf(element) + ": " + cause);
}

PortBuilder::PortBuilder(PortOptions options) : m_options(std::move(options))
{
    m_score->rules = Score::Rules::QtQuick;
}

void PortBuilder::report(QObject *element, Diagnostic diagnostic)
{
    diagnostic.key = m_port.culprits.size();
    m_port.diagnostics.append(diagnostic);
    m_port.culprits.append(element);
}

void PortBuilder::fail(QObject *element, const QString &cause)
{
    report(element, cannotPort(element, cause));
}

void PortBuilder::warn(QObject *element, const QString &cause)
{
    report(element, Diagnostic::warning("porting " + typeNameOf(element) + ": " + cause));
}

std::optional<AnimatedProperty> PortBuilder::property(QObject *element, QObject *target,
                                                      const QString &path)
{
    if (!target) {
        fail(element,
             QStringLiteral("its target is missing or was deleted; set target to the "
                            "object whose \"%1\" it animates")
                 .arg(path));
        return {};
    }
    const PropertySlot slot = findSlot(target, path);
    if (const QString cause = faultOfSlot(slot, target, path); !cause.isNull()) {
        fail(element, cause);
        return {};
    }

    const bool isField = slot.field() >= 0;
    const std::pair key(slot.object(), slot.property().propertyIndex());
    if (!m_entryIndex.contains(key)) {
        m_entryIndex.insert(key, m_entries.size());
        const PropertySlot whole =
            slot.isDiscrete() ? slot.choosing({}) : PropertySlot(slot.object(), slot.property());
        m_entries.append({{target, isField ? path.section(u'.', 0, -2) : path},
                          whole,
                          m_score->addCells(presentValue(whole))});
    }
    Entry &entry = m_entries[m_entryIndex.value(key)];
    const bool quaternion = entry.cellGroup.type == ChannelType::Quaternion;
    entry.usedWhole = entry.usedWhole || !isField;
    if (isField && !entry.fields.contains(slot.field())) {
        const CellGroup cell = quaternion
            ? m_score->addCells(presentValue(slot))
            : CellGroup{ChannelType::Number, entry.cellGroup.firstCell + slot.field()};
        entry.fields.insert(slot.field(),
                            {slot, entry.target.property + u'.' + path.section(u'.', -1), cell});
    }
    if (quaternion && entry.usedWhole && !entry.fields.isEmpty()) {
        fail(element,
             QStringLiteral("\"%1\" is animated both whole and by its fields; use "
                            "QuaternionAnimation throughout")
                 .arg(entry.target.property));
        return {};
    }
    return isField ? entry.fields.value(slot.field())
                   : AnimatedProperty{entry.whole, path, entry.cellGroup};
}

std::optional<CellGroup> PortBuilder::cellGroupOf(QObject *element, Channel &channel,
                                                  const ChannelTarget &target)
{
    Channel addressed = channel;
    addressed.setNode(target.node.value_or(channel.node()));
    const QString &name = target.property.isEmpty() ? channel.name() : target.property;
    const ChannelValue first = channel.valueAt(0);
    if (target.object && addressed.node().isEmpty() && channel.jointIndex() < 0) {
        const Result<TargetProperty> found = findProperty(target.object, channel, name);
        const PropertySlot &slot = found->slot;
        const bool isPlain = found && found->conversion == TargetProperty::Conversion::None
            && first.type() != ChannelType::List && slot.read().type() == first.type();
        if (found && channel.isDiscrete()) {
            const auto own =
                property(element, slot.object(), QLatin1String(slot.property().name()));
            if (!own)
                return {};
            channel = renumbered(channel, [&own](const QVariant &value) {
                return own->holds(PropertySlot::Storage::Choice)
                    ? double(own->slot.indexOfChoice(value))
                    : value.toDouble();
            });
            return own->cellGroup;
        }
        const bool isAsNamed = isPlain && findSlot(target.object, name).accepts(first.type());
        if (isAsNamed || (isPlain && slot.field() < 0)) {
            const auto own = isAsNamed
                ? property(element, target.object, name)
                : property(element, slot.object(), QLatin1String(slot.property().name()));
            return own ? std::optional(own->cellGroup) : std::nullopt;
        }
    }

    const auto [entry, isNew] = m_clipChannelIndex.try_emplace(
        {target.object, identityOf(addressed)}, m_clipChannels.size());
    if (isNew)
        m_clipChannels.append({addressed, target, m_score->addCells(first)});
    const CellGroup cellGroup = m_clipChannels[entry->second].cellGroup;
    Channel &earlier = m_clipChannels[entry->second].channel;
    shareChoices(earlier, channel);
    if (earlier.isDiscrete() == channel.isDiscrete() && cellGroup.type == first.type()
        && cellGroup.cellCount == cellValues(first).size())
        return cellGroup;
    fail(element, describe(channel) + ": an earlier clip has it with another type");
    return {};
}

QList<AnimatedProperty> PortBuilder::propertiesOf(QObject *element)
{
    QStringList paths;
    if (const QString list = element->property("properties").toString(); !list.isEmpty()) {
        for (const QString &path : list.split(u','))
            paths.append(path.trimmed());
    }
    if (const QString path = element->property("property").toString(); !path.isEmpty())
        paths.append(path);
    QObjectList targets = objectsInList(element, "targets");
    if (auto *target = element->property("target").value<QObject *>())
        targets.append(target);

    if (targets.isEmpty() && !m_options.fallback.property.isEmpty()) {
        if (!paths.isEmpty() || !objectsInList(element, "exclude").isEmpty()) {
            warn(element,
                 QStringLiteral("as in Qt Quick, it moves nothing: with a property or an exclude "
                                "of its own, it needs a target too"));
            return {};
        }
        paths.append(m_options.fallback.property);
    }
    if (targets.isEmpty())
        targets.append(m_options.fallback.object);
    const bool guessed = paths.isEmpty() && element->inherits("QQuickRotationAnimation");
    if (guessed)
        paths = QStringList{"rotation", "angle"};

    QList<AnimatedProperty> properties;
    bool triedAny = false;
    for (const QString &path : std::as_const(paths)) {
        for (QObject *target : std::as_const(targets)) {
            if (guessed && target && !PropertySlot::find(target, path).isValid())
                continue;
            triedAny = true;
            if (const auto found = property(element, target, path))
                properties.append(*found);
        }
    }
    if (!triedAny)
        fail(element, QStringLiteral("it names no property; set target and property"));
    return properties;
}

std::optional<ChannelValue> PortBuilder::value(QObject *element, const char *name,
                                               const QVariant &variant,
                                               const AnimatedProperty &property)
{
    const auto value = property.valueOf(variant);
    if (!value) {
        fail(element,
             QStringLiteral("its %1 is not a usable %2, which \"%3\" needs")
                 .arg(QLatin1String(name), property.typeText(), property.path));
    } else if (property.holds(PropertySlot::Storage::Bool)) {
        return ChannelValue(value->toNumber() != 0 ? 1.0 : 0.0);
    }
    return value;
}

bool PortBuilder::hasType(QObject *element, const AnimatedProperty &property, ChannelType type)
{
    const bool flag = property.holds(PropertySlot::Storage::Bool)
        || property.holds(PropertySlot::Storage::Choice);
    if (property.cellGroup.type == type && !flag)
        return true;
    fail(element,
         QStringLiteral("\"%1\" is a %2; use %3 instead")
             .arg(property.path, property.typeText(),
                  flag ? QStringLiteral("PropertyAction") : animationFor(property.cellGroup.type)));
    return false;
}

QEasingCurve PortBuilder::easingOf(QObject *element)
{
    const auto easing = element->property("easing").value<QEasingCurve>();
    const QString cause = faultOf(easing);
    if (cause.isNull())
        return easing;
    fail(element, cause);
    return {};
}

int PortBuilder::addMarker(QObject *scriptAction)
{
    QString name = scriptAction->property("scriptName").toString();
    if (name.isEmpty())
        name = quickObjectName(scriptAction);
    m_port.names.markers.append({name.isEmpty() ? QStringLiteral("script") : name});
    m_port.scripts.append(scriptAction);
    return int(m_port.names.markers.size()) - 1;
}

void PortBuilder::addCellGroup(const ChannelTarget &target, const PropertySlot &slot,
                               const CellGroup &cellGroup)
{
    m_score->cellGroups.push_back(cellGroup);
    m_port.targets.append(target);
    m_port.properties.append(slot);
    m_port.names.channels.emplace_back(portedChannelName(target.property))
        .setChoices(slot.choices());
}

void PortBuilder::nameNodes()
{
    QObjectList objects;
    for (const ChannelTarget &target : std::as_const(m_port.targets))
        objects.append(target.object);
    const QHash<QObject *, QString> names = distinctNames(objects);
    const bool hasSeveral = names.size() + objects.contains(nullptr) > 1;
    for (qsizetype i = 0; i < m_port.targets.size(); ++i) {
        ChannelTarget &target = m_port.targets[i];
        Channel &channel = m_port.names.channels[i];
        if (hasSeveral || !target.object)
            target.node = target.object ? std::optional(channel.node()) : std::nullopt;
        const QString name = hasSeveral ? names.value(target.object) : QString();
        channel.setNode(nodeBelow(nodeBelow(m_options.node, name), channel.node()));
    }
}

Port PortBuilder::finish()
{
    // Fields that are animated alone leave the rest of their property to others.
    for (const Entry &entry : std::as_const(m_entries)) {
        if (entry.usedWhole) {
            addCellGroup(entry.target, entry.whole, entry.cellGroup);
            continue;
        }
        for (const AnimatedProperty &field : entry.fields)
            addCellGroup({entry.target.object, field.path}, field.slot, field.cellGroup);
    }
    for (const ClipChannel &own : std::as_const(m_clipChannels)) {
        addCellGroup(own.target, {}, own.cellGroup);
        m_port.names.channels.last() = own.channel;
    }
    nameNodes();
    m_port.score = m_score;
    return m_port;
}

} // namespace ClipKit::Internal
