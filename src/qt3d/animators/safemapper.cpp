#include "qt3d/animators/safemapper.h"

#include "qt3d/propertyproxy.h"

#include <Qt3DAnimation/QAnimationClip>
#include <Qt3DAnimation/QChannel>
#include <Qt3DAnimation/QChannelMapping>
#include <Qt3DAnimation/QSkeletonMapping>

#include <algorithm>

namespace ClipKit::Internal {

using namespace Qt3DAnimation;

namespace {

/// The fewest components that a channel has in any of the clips. Qt 3D reads as many as it needs.
class ChannelWidths
{
public:
    explicit ChannelWidths(const QList<QAbstractAnimationClip *> &clips)
    {
        for (const QAbstractAnimationClip *clip : clips) {
            const auto *node = qobject_cast<const QAnimationClip *>(clip);
            for (const QChannel &channel : node ? node->clipData() : QAnimationClipData()) {
                note(m_ofAny, channel);
                if (channel.jointIndex() >= 0)
                    note(m_ofJoints, channel);
            }
        }
    }

    bool has(const QString &name, qsizetype count) const
    {
        return m_ofAny.value(name, count) >= count;
    }
    bool suitJoints() const
    {
        return m_ofJoints.value("Location", 3) >= 3 && m_ofJoints.value("Rotation", 4) >= 4
            && m_ofJoints.value("Scale", 3) >= 3;
    }

private:
    static void note(QHash<QString, qsizetype> &widths, const QChannel &channel)
    {
        const qsizetype count = channel.channelComponentCount();
        widths.insert(channel.name(), std::min(widths.value(channel.name(), count), count));
    }

    QHash<QString, qsizetype> m_ofAny;
    QHash<QString, qsizetype> m_ofJoints;
};

class MapperBuilder
{
public:
    MapperBuilder(const QList<QAbstractAnimationClip *> &clips, NodeWatch &watch)
        : m_widths(clips), m_watch(watch)
    {
    }

    void add(QAbstractChannelMapping *mapping, bool mayShare)
    {
        if (auto *plain = qobject_cast<QChannelMapping *>(mapping))
            addChannel(plain, mayShare);
        else if (const auto *joints = qobject_cast<QSkeletonMapping *>(mapping))
            addSkeleton(joints);
        else if (mayShare)
            mapper->addMapping(mapping);
    }

    QChannelMapper *mapper = new QChannelMapper;
    Diagnostics warnings;

private:
    void addChannel(QChannelMapping *mapping, bool mayShare)
    {
        m_watch.add(mapping, &QChannelMapping::channelNameChanged, &QChannelMapping::targetChanged,
                    &QChannelMapping::propertyChanged);
        Qt3DCore::QNode *target = mapping->target();
        if (!target || mapping->property().isEmpty())
            return;
        const PropertySlot slot = PropertySlot::find(target, mapping->property());
        const ChannelValue value = slot.isValid() ? slot.read() : ChannelValue();
        const qsizetype count = value.type() == ChannelType::Color ? 3 : value.size();
        if (count == 0 || !m_widths.has(mapping->channelName(), count)) {
            warnings.append(Diagnostic::warning(
                QStringLiteral(R"(channel "%1" is not played: its mapping's property "%2" %3)")
                    .arg(mapping->channelName(), mapping->property(),
                         count == 0 ? QStringLiteral("is not there, or holds no numbers")
                                    : QStringLiteral("needs %1 numbers").arg(count))));
            return;
        }

        const TargetProperty property{value.type(), TargetProperty::Conversion::None, slot};
        const bool isDirect = m_watch.reaches(target)
            && (qobject_cast<PropertyProxy *>(target) || isWritableByQt3D(property));
        if (mayShare && isDirect) {
            mapper->addMapping(mapping);
            return;
        }
        auto *proxy = new PropertyProxy(property, count, false);
        proxy->setParent(mapper);
        auto *copy = new QChannelMapping;
        copy->setChannelName(mapping->channelName());
        copy->setTarget(proxy);
        copy->setProperty(typeName(value.type()));
        mapper->addMapping(copy);
    }

    void addSkeleton(const QSkeletonMapping *mapping)
    {
        Qt3DCore::QAbstractSkeleton *skeleton = mapping->skeleton();
        m_watch.add(mapping, &QSkeletonMapping::skeletonChanged);
        m_watch.add(skeleton, &Qt3DCore::QAbstractSkeleton::jointCountChanged);
        if (!skeleton || !m_watch.reaches(skeleton))
            return;
        if (!m_widths.suitJoints()) {
            warnings.append(Diagnostic::warning(
                "the SkeletonMapping is not played: it needs 3 numbers for each joint's Location "
                "and Scale, and 4 for its Rotation"));
            return;
        }
        auto *copy = new QSkeletonMapping;
        copy->setSkeleton(skeleton);
        mapper->addMapping(copy);
    }

    ChannelWidths m_widths;
    NodeWatch &m_watch;
};

} // namespace

Result<QChannelMapper *> createSafeMapper(QList<QAbstractChannelMapping *> mappings,
                                          const QList<QAbstractAnimationClip *> &clips,
                                          NodeWatch &watch)
{
    // Qt 3D writes in this order, which stand-ins must keep.
    std::ranges::sort(mappings, {}, [](const Qt3DCore::QNode *node) { return node->id().id(); });
    MapperBuilder builder(clips, watch);
    for (QAbstractChannelMapping *mapping : std::as_const(mappings))
        builder.add(mapping, watch.reaches(mapping));
    return {builder.mapper, builder.warnings};
}

} // namespace ClipKit::Internal
