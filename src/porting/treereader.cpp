#include "porting/pastedanimation.h"
#include "porting/quickobjects.h"
#include "porting/readers.h"

#include <array>

namespace ClipKit::Internal {
namespace {

using Storage = PropertySlot::Storage;

/// The type that a subclass of PropertyAnimation interpolates, whatever the property's is.
std::optional<ChannelType> typeAnimatedBy(const QObject *element)
{
    constexpr std::array<std::pair<const char *, ChannelType>, 6> Types{{
        {"QQuickNumberAnimation", ChannelType::Number},
        {"QQuickRotationAnimation", ChannelType::Number},
        {"QQuickVector3dAnimation", ChannelType::Vector3D},
        {"QQuickColorAnimation", ChannelType::Color},
        {"Qt3DCore::Quick::QQuaternionAnimation", ChannelType::Quaternion},
        {"QQuick3DQuaternionAnimation", ChannelType::Quaternion},
    }};
    for (const auto &[className, type] : Types) {
        if (element->inherits(className))
            return type;
    }
    return {};
}

Write::Route routeOf(const QObject *element, std::optional<ChannelType> type)
{
    using Route = Write::Route;
    if (type == ChannelType::Quaternion)
        return element->property("type").toInt() == 1 ? Route::Nlerp : Route::Straight;
    if (!element->inherits("QQuickRotationAnimation"))
        return Route::Straight;
    const QList routes{Route::Straight, Route::Shortest, Route::Clockwise, Route::Counterclockwise};
    return routes.value(element->property("direction").toInt());
}

void appendWrites(std::vector<Write> &writes, const std::vector<Write> &more)
{
    writes.insert(writes.end(), more.begin(), more.end());
}

ChannelValue asStored(const ChannelValue &value, const AnimatedProperty &property)
{
    return property.holds(Storage::Int) ? ChannelValue(std::round(value.toNumber())) : value;
}

/// Only easings that turn round can be at 1 before their end.
std::vector<Ticks> arrivalsOf(const QEasingCurve &easing, int milliseconds)
{
    constexpr int LongestSearched = 600'000;
    std::vector<Ticks> arrivals;
    for (int tick = 1;
         easing.type() > QEasingCurve::OutInCirc && tick < std::min(milliseconds, LongestSearched);
         ++tick) {
        if (easing.valueForProgress(double(tick) / milliseconds) == 1)
            arrivals.push_back(tick * Millisecond);
    }
    return arrivals;
}

int readPropertyAnimation(PortBuilder &builder, QObject *element, int loops)
{
    const std::optional<ChannelType> type = typeAnimatedBy(element);
    const QVariant givenFrom = endpointOf(element, "from");
    const QVariant givenTo = endpointOf(element, "to");
    std::vector<Write> writes;
    for (const AnimatedProperty &property :
         givenTo.isValid() ? builder.propertiesOf(element) : QList<AnimatedProperty>()) {
        if (type && !builder.hasType(element, property, *type))
            continue;
        auto from = givenFrom.isValid() ? builder.value(element, "from", givenFrom, property)
                                        : std::nullopt;
        auto to = builder.value(element, "to", givenTo, property);
        if (!to)
            continue;

        Write pattern{.route = routeOf(element, type)};
        if (property.cellGroup.type == ChannelType::Color)
            pattern.rounding = Write::Rounding::ColorByte;
        else if (property.holds(Storage::Int))
            pattern.rounding = type ? Write::Rounding::Nearest : Write::Rounding::Truncated;
        if (!type) {
            if (property.isStepped())
                pattern.route = Write::Route::AtEnd;
            to = asStored(*to, property);
            if (from)
                from = asStored(*from, property);
        }
        appendWrites(writes, writesFor(property.cellGroup, from, *to, pattern));
    }
    const int milliseconds = element->property("duration").toInt();
    Step step{Step::Kind::Leg, loops, milliseconds * Millisecond, builder.easingOf(element)};
    if (std::ranges::any_of(writes, &Write::endsOffItsCurve))
        step.arrivals = arrivalsOf(step.easing, milliseconds);
    return builder.score().add(std::move(step), writes);
}

int readPropertyAction(PortBuilder &builder, QObject *element, int loops)
{
    const QVariant given = element->property("value");
    std::vector<Write> writes;
    for (const AnimatedProperty &property :
         given.isValid() ? builder.propertiesOf(element) : QList<AnimatedProperty>()) {
        if (const auto value = builder.value(element, "value", given, property))
            appendWrites(writes, writesFor(property.cellGroup, {}, asStored(*value, property)));
    }
    return builder.score().add({Step::Kind::Set, loops}, writes);
}

QString adviceOnUnportable(const QObject *element)
{
    if (element->inherits("QQuickAnchorAnimation"))
        return QStringLiteral("anchors are not values that a clip can hold; use NumberAnimation on "
                              "x, y, width and height instead");
    if (element->inherits("QQuickParentAnimation"))
        return QStringLiteral("a clip cannot change an item's parent; set it from a ScriptAction, "
                              "and use NumberAnimation for the move instead");
    if (element->inherits("QQuickAnimator"))
        return QStringLiteral("it runs on the render thread, and cannot be read; use %1 instead")
            .arg(element->inherits("QQuickRotationAnimator") ? u"RotationAnimation"
                                                             : u"NumberAnimation");
    if (QByteArrayView(element->metaObject()->className()).startsWith("Qt3DAnimation::"))
        return QStringLiteral("it is Qt 3D's; put it in KeyframeChannels instead");
    return QStringLiteral("it is not an animation that can be ported; use PropertyAnimation or its "
                          "kin, a group of them or a Timeline instead");
}

int readElement(PortBuilder &builder, QObject *element, int depth)
{
    builder.note(element);
    const int own = PastedAnimation::loopsOf(element);
    const int loops = depth == 0 ? builder.options().loops.value_or(own) : own;
    if (element->inherits("QQuickSmoothedAnimation"))
        return readSmoothedAnimation(builder, element, loops);
    if (element->inherits("QQuickSpringAnimation"))
        return readSpringAnimation(builder, element, loops);
    if (element->inherits("QQuickPropertyAnimation"))
        return readPropertyAnimation(builder, element, loops);
    if (element->inherits("QQuickPropertyAction"))
        return readPropertyAction(builder, element, loops);
    if (element->inherits("QQuickPathAnimation"))
        return readPathAnimation(builder, element, loops);
    if (element->inherits("QQuickTimeline"))
        return readTimeline(builder, element, loops);
    if (isClipAnimation(element)) {
        if (builder.options().fetchClip)
            return readClipAnimation(builder, element, loops);
        builder.port().isOnlyForPlaying = true; // as the sequence that it is made of
    }

    Step step{.loops = loops};
    const bool sequence = element->inherits("QQuickSequentialAnimation");
    if (element->inherits("QQuickPauseAnimation")) {
        step.duration = element->property("duration").toInt() * Millisecond;
    } else if (element->inherits("QQuickScriptAction")) {
        step.kind = Step::Kind::Marker;
        step.marker = builder.addMarker(element);
    } else if (!sequence && !element->inherits("QQuickParallelAnimation")) {
        builder.fail(element, adviceOnUnportable(element));
    } else if (depth >= MaximumNesting) {
        builder.fail(
            element,
            QStringLiteral("groups nest more than %1 deep; flatten them").arg(MaximumNesting));
    } else {
        step.kind = sequence ? Step::Kind::Sequence : Step::Kind::Parallel;
        for (QObject *child : objectsInList(element, "animations"))
            step.children.push_back(readElement(builder, child, depth + 1));
    }
    return builder.score().add(std::move(step));
}

} // namespace

Port Port::read(QObject *animation, const PortOptions &options)
{
    PortBuilder builder(options);
    if (animation)
        readElement(builder, animation, 0);
    else
        builder.score().add({});
    return builder.finish();
}

} // namespace ClipKit::Internal
