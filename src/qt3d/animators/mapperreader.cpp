#include "qt3d/animators/mapperreader.h"

#include "clip/componentnames.h"
#include "clip/plainkeys.h"
#include "qt3d/animators/skeletonfeed.h"
#include "qt3d/clipmappings.h"

#include <Qt3DAnimation/QCallbackMapping>

#include <algorithm>

namespace ClipKit::Internal {

using namespace Qt3DAnimation;

namespace {

/// A mapping does not tell which type it was set up for, so values have their channel's.
class CallbackTarget : public QObject
{
    Q_OBJECT
    Q_PROPERTY(QVariant value MEMBER m_value WRITE setValue)

public:
    explicit CallbackTarget(QCallbackMapping *mapping) : m_mapping(mapping) { }

    void setValue(const QVariant &value)
    {
        m_value = value;
        if (m_mapping && m_mapping->callback())
            m_mapping->callback()->valueChanged(value);
    }

private:
    QPointer<QCallbackMapping> m_mapping;
    QVariant m_value;
};

/// Those of the channel's numbers that a mapping to such a value reads. It must have enough.
Channel retyped(Channel channel, ChannelType type, qsizetype count, bool isAlpha)
{
    if (channel.type() == type && (type != ChannelType::List || numberCountOf(channel) == count))
        return channel;
    QList<ChannelComponent> components = channel.components();
    // Qt 3D goes by the components' letters, and a quaternion's W comes first.
    if (channel.type() == ChannelType::Quaternion && count > 1)
        components.append(components.takeFirst());
    components = isAlpha ? components.mid(3) : components.first(count);
    if (type == ChannelType::Quaternion)
        components.prepend(components.takeLast());
    if (type == ChannelType::Color)
        type = ChannelType::Vector3D;
    const QString letters = componentLetters(type);
    for (qsizetype i = 0; i < components.size(); ++i)
        components[i].setName(letters.mid(i, 1));
    channel.setType(type);
    channel.setComponents(components);
    return channel;
}

} // namespace

MapperReader::MapperReader(QChannelMapper *mapper, const AnimationClip &all,
                           Qt3DCore::QNode *animator, NodeWatch &watch)
    : m_all(all), m_animator(animator), m_watch(watch), m_generated(ClipMappings::of(mapper))
{
    QList<QAbstractChannelMapping *> mappings = mapper->mappings();
    if (m_generated) {
        const ClipContents &known = m_generated->contents();
        for (qsizetype i = 0; i < known.clip.channels().size(); ++i)
            m_wires.emplace(identityOf(known.clip.channels()[i]), Wire{known.ownTargets.value(i)});
        const QSet<const QObject *> own(m_generated->mappings().begin(),
                                        m_generated->mappings().end());
        mappings.removeIf([&own](const QObject *mapping) { return own.contains(mapping); });
    }
    if (mappings.isEmpty())
        return;

    const QList<LoweredName> names = loweredNames(all);
    for (qsizetype i = names.size(); i-- > 0;)
        m_channels.insert(all.channels()[i].name(), {identityOf(all.channels()[i]), false});
    for (qsizetype i = 0; i < names.size(); ++i) {
        m_channels.insert(names[i].value, {identityOf(all.channels()[i]), false});
        if (all.channels()[i].type() == ChannelType::Color)
            m_channels.insert(names[i].value + AlphaSuffix.toString(),
                              {identityOf(all.channels()[i]), true});
    }
    for (QAbstractChannelMapping *mapping : std::as_const(mappings)) {
        watch.add(mapping, &QObject::destroyed);
        if (auto *plain = qobject_cast<QChannelMapping *>(mapping)) {
            addProperty(plain);
        } else if (const auto *joints = qobject_cast<QSkeletonMapping *>(mapping)) {
            addSkeleton(joints);
        } else if (auto *callback = qobject_cast<QCallbackMapping *>(mapping)) {
            watch.add(callback, &QCallbackMapping::channelNameChanged);
            m_standIns.push_back(std::make_unique<CallbackTarget>(callback));
            addWire(callback->channelName(), {{m_standIns.back().get(), QStringLiteral("value")}});
        }
    }
}

void MapperReader::addProperty(QChannelMapping *mapping)
{
    m_watch.add(mapping, &QChannelMapping::channelNameChanged, &QChannelMapping::targetChanged,
                &QChannelMapping::propertyChanged);
    if (mapping->target() && !mapping->property().isEmpty())
        addWire(mapping->channelName(), {{mapping->target(), mapping->property()}});
}

void MapperReader::addWire(const QString &channelName, Wire wire)
{
    const auto channel = m_channels.constFind(channelName);
    if (channel == m_channels.cend())
        return;
    const PropertySlot slot = PropertySlot::find(wire.target.object, wire.target.property);
    const ChannelValue value = slot.isValid() ? slot.read() : ChannelValue();
    if (value.size() == 0 && !qobject_cast<CallbackTarget *>(wire.target.object)) {
        m_warnings.append(Diagnostic::warning(
            QStringLiteral(
                R"(channel "%1" is not played: its mapping's property "%2" is not there, or holds no numbers)")
                .arg(channelName, wire.target.property)));
        return;
    }
    wire.name = channelName;
    // No two channels may be called the same.
    wire.node = QStringLiteral("mapping %1").arg(m_wires.size() + 1);
    wire.type = value.type();
    wire.count = value.type() == ChannelType::Color ? 3 : value.size();
    wire.isAlpha = channel->second;
    m_wires.emplace(channel->first, wire);
}

void MapperReader::addSkeleton(const QSkeletonMapping *mapping)
{
    Qt3DCore::QAbstractSkeleton *skeleton = mapping->skeleton();
    m_watch.add(mapping, &QSkeletonMapping::skeletonChanged);
    m_watch.add(skeleton, &Qt3DCore::QAbstractSkeleton::jointCountChanged);
    if (!skeleton || !m_watch.reaches(skeleton))
        return;
    QList<Channel> channels = m_all.channels();
    channels.removeIf(
        [skeleton](const Channel &it) { return !SkeletonFeed::takes(it, *skeleton); });
    if (channels.isEmpty())
        return;
    // A file with several skins has several joints of one index, of which Qt 3D takes the first.
    QSet<std::pair<QString, int>> seen;
    channels.removeIf([&seen](const Channel &it) {
        const qsizetype known = seen.size();
        seen.insert({it.name(), it.jointIndex()});
        return seen.size() == known;
    });
    auto *feed = new SkeletonFeed(skeleton, m_animator, channels, m_all.rig());
    m_standIns.emplace_back(feed);

    for (const Channel &channel : std::as_const(channels))
        m_wires.emplace(identityOf(channel),
                        Wire{{feed}, channel.name(), SkeletonFeed::nodeName(channel.jointIndex())});
}

ClipContents MapperReader::map(const ClipContents &contents, Diagnostics &warnings) const
{
    warnings += m_warnings;
    ClipContents mapped{contents.clip};
    QList<Channel> channels;
    for (const Channel &channel : contents.clip.channels()) {
        for (auto [at, end] = m_wires.equal_range(identityOf(channel)); at != end; ++at) {
            const Wire &wire = at->second;
            if (numberCountOf(channel) < (wire.isAlpha ? 3 : 0) + wire.count) {
                warnings.append(Diagnostic::warning(
                    QStringLiteral(
                        R"(channel "%1" is not played: its mapping's property "%2" needs %3 numbers)")
                        .arg(wire.name, wire.target.property, QString::number(wire.count))));
                continue;
            }
            Channel &copy = channels.emplace_back(
                wire.count > 0 ? retyped(channel, wire.type, wire.count, wire.isAlpha) : channel);
            if (!wire.node.isEmpty()) {
                copy.setNode(wire.node);
                copy.setJointIndex(-1);
            }
            mapped.ownTargets.append(wire.target);
        }
    }
    if (channels != contents.clip.channels()) {
        mapped.clip.setLength(contents.clip.length());
        mapped.clip.setChannels(channels);
    }
    return mapped;
}

} // namespace ClipKit::Internal

#include "mapperreader.moc"
