#include "porting/timelinefollower.h"

#include "motion/timeline/leg.h"
#include "porting/pastedanimation.h"
#include "porting/quickobjects.h"

#include <QtQml/QQmlListReference>
#include <QtQml/QQmlProperty>

#include <algorithm>

namespace ClipKit::Internal {
namespace {

using KeptGroups = QList<QPointer<QObject>>;
constexpr const char *GroupsProperty = "_clipkit_groups";
constexpr const char *OriginalProperty = "_clipkit_original";

/// A Timeline has a property's own value this many frames before its start.
constexpr double LeadOfOriginal = 0.0001;

constexpr const char *SweepSource = R"(import QtQuick
NumberAnimation {
    property: "currentFrame"
    from: target?.startFrame ?? 0
    to: target?.endFrame ?? 0
    duration: Math.abs(to - from)
})";

ChannelValue valueAtFrame(const QList<TimelineKey> &keys, const AnimatedProperty &property,
                          double frame)
{
    const auto tail = std::partition_point(keys.begin(), keys.end() - 1, [frame](const auto &key) {
        return key.frame < frame && !qFuzzyCompare(key.frame, frame);
    });
    const auto head = tail == keys.begin() ? tail : tail - 1;
    const double fraction =
        frame < tail->frame && head->frame < tail->frame && !qFuzzyCompare(tail->frame, frame)
        ? (frame - head->frame) / (tail->frame - head->frame)
        : 1;
    ChannelValue::Numbers numbers;
    for (qsizetype cell = 0; cell < tail->cells.size(); ++cell) {
        const Tween tween{head->cells[cell], tail->cells[cell], &tail->easing, false, true};
        const Numbers value = frame > tail->frame || (property.isStepped() && fraction == 1)
            ? tween.to
            : property.isStepped() ? tween.from
                                   : tween.valueAt(fraction);
        numbers.append(value.constData(), value.size());
    }
    if (property.holds(PropertySlot::Storage::Int))
        numbers[0] = std::trunc(numbers[0]);
    return {property.cellGroup.type, numbers};
}

} // namespace

TimelineFollower::TimelineFollower(QObject *timeline) : m_timeline(timeline)
{
    const QObjectList groups = objectsInList(timeline, "keyframeGroups");
    for (QObject *group : groups)
        m_lanes.append({group});
    timeline->setProperty(GroupsProperty,
                          QVariant::fromValue(KeptGroups(groups.begin(), groups.end())));
    QQmlListReference(timeline, "keyframeGroups").clear();

    QObjectList animations = objectsInList(timeline, "animations");
    if (animations.isEmpty())
        m_sweep = createFromQml(timeline, SweepSource);
    if (m_sweep) {
        m_sweep->setProperty("target", QVariant::fromValue(timeline));
        animations.append(m_sweep.get());
    }
    for (const QObject *animation : std::as_const(animations)) {
        connect(animation, SIGNAL(runningChanged(bool)), this, SIGNAL(runningChanged()));
        connect(animation, SIGNAL(pausedChanged(bool)), this, SIGNAL(pausedChanged()));
        // A TimelineAnimation hides this behind one of its own, which stop() emits too.
        const QMetaObject *meta = metaObjectNamed(animation, "QQuickAbstractAnimation");
        connect(animation, meta->method(meta->indexOfSignal("finished()")), this,
                QMetaMethod::fromSignal(&TimelineFollower::finished));
    }
}

TimelineFollower::~TimelineFollower()
{
    if (!m_timeline)
        return;
    handBack(true);
    m_timeline->setProperty(GroupsProperty, {});
}

QObjectList TimelineFollower::groupsOf(QObject *timeline)
{
    const QVariant kept = timeline->property(GroupsProperty);
    if (!kept.isValid())
        return objectsInList(timeline, "keyframeGroups");
    const auto pointers = kept.value<KeptGroups>();
    QObjectList groups(pointers.begin(), pointers.end());
    groups.removeAll(nullptr);
    return groups;
}

QVariant TimelineFollower::originalOf(const QObject *group)
{
    return group->property(OriginalProperty);
}

QObject *TimelineFollower::range() const
{
    return m_sweep && m_timeline ? m_sweep.get() : PastedAnimation::driverOf(m_timeline);
}

void TimelineFollower::begin(QObject *fallback)
{
    m_fallback = fallback;
    connectChanges(m_timeline, this, "_q_show()", {"currentFrame"});
    connectChanges(m_timeline, this, "_q_enabledChanged()", {"enabled"});
    connectChanges(m_timeline, this, "_q_edited()", {"startFrame"});
    m_isEnabled = m_timeline->property("enabled").toBool();
    readAll();
    if (m_isEnabled) {
        // So that it shows the groups that it has just got back.
        const QSignalBlocker quiet(m_timeline);
        m_timeline->setProperty("enabled", false);
        m_timeline->setProperty("enabled", true);
    }
    _q_show();
}

void TimelineFollower::read(Lane &lane)
{
    QObject *group = lane.group;
    if (!group)
        return;
    auto *own = group->property("target").value<QObject *>();
    const ChannelTarget target{own ? own : m_fallback.data(),
                               group->property("property").toString()};
    if (std::exchange(lane.target, target) != target) {
        group->setProperty(OriginalProperty, {});
        lane.written.reset();
        // The group keeps a plain pointer, which the next read would follow.
        if (own) {
            connect(own, &QObject::destroyed, group,
                    [group](const QObject *deleted) { clearDeletedTarget(group, deleted); });
        }
    }

    PortBuilder builder({});
    builder.note(group);
    lane.property = builder.property(group, target.object, target.property);
    if (lane.property) {
        lane.keys = keysOfGroup(builder, group, *lane.property,
                                m_timeline->property("startFrame").toDouble() - LeadOfOriginal);
    }
    if (hasErrors(builder.port().diagnostics) || lane.keys.isEmpty()
        || lane.property->holds(PropertySlot::Storage::Choice))
        lane.property.reset();
    for (const QObject *element : std::as_const(builder.port().elements))
        connectChanges(element, this, "_q_edited()");
}

void TimelineFollower::readAll()
{
    for (Lane &lane : m_lanes)
        read(lane);
    handBack(false);
}

void TimelineFollower::handBack(bool everything)
{
    const QQmlListReference groups(m_timeline, "keyframeGroups");
    groups.clear();
    for (const Lane &lane : std::as_const(m_lanes)) {
        if (lane.group && (everything || !lane.property))
            groups.append(lane.group);
    }
}

void TimelineFollower::_q_edited()
{
    for (Lane &lane : m_lanes) {
        if (sender() == m_timeline || sender() == lane.group || sender()->parent() == lane.group)
            read(lane);
    }
    handBack(false);
    _q_show();
}

void TimelineFollower::_q_enabledChanged()
{
    m_isEnabled = m_timeline->property("enabled").toBool();
    if (m_isEnabled) {
        readAll();
        _q_show();
        return;
    }
    const QPointer self(this);
    for (qsizetype i = 0; self && i < m_lanes.size(); ++i)
        restore(m_lanes[i]);
}

/// Unless something else has written there since.
void TimelineFollower::restore(Lane &lane)
{
    const std::optional<ChannelValue> written = std::exchange(lane.written, {});
    if (!lane.group || !lane.property || !written)
        return;
    const auto original = quickValue(originalOf(lane.group), lane.property->cellGroup.type);
    lane.group->setProperty(OriginalProperty, {});
    if (const PropertySlot slot = lane.property->slot; original && presentValue(slot) == *written)
        slot.write(*original);
}

void TimelineFollower::_q_show()
{
    // Each write may run a handler, which may move the frame or delete anything.
    const QPointer self(this);
    for (qsizetype i = 0; self && m_timeline && m_isEnabled && i < m_lanes.size(); ++i) {
        const double frame = m_timeline->property("currentFrame").toDouble();
        const Lane &lane = m_lanes.at(i);
        if (!lane.group || !lane.property || !lane.target.object || std::isnan(frame))
            continue;
        const PropertySlot slot = lane.property->slot;
        const ChannelValue value = valueAtFrame(lane.keys, *lane.property, frame);
        if (!lane.written) {
            lane.group->setProperty(OriginalProperty, presentValue(slot).toVariant());
            // A Timeline takes the place of a binding, which this removes.
            const QQmlProperty property(lane.target.object, lane.target.property);
            property.write(property.read());
        }
        slot.write(value);
        if (self)
            m_lanes[i].written = presentValue(slot);
    }
}

} // namespace ClipKit::Internal
