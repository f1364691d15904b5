#include "tools/editor/rig/keying.h"

#include "editor/eulerangles.h"

namespace ClipKit::EditorApp {
namespace {

using Role = ChannelMeaning::Role;

/// Exporters round the times of frames, and a key must not get a twin a hair's breadth away.
double timeOfKeyNear(const Channel &channel, double time)
{
    constexpr double Hair = 2e-4;
    const QList<KeyFrame> &keys = channel.components().first().keyFrames();
    const auto nearest = std::ranges::min_element(
        keys, {}, [time](const KeyFrame &key) { return std::abs(key.time() - time); });
    return std::abs(nearest->time() - time) < Hair ? nearest->time() : time;
}

WantedKey keyOn(const Channel &channel, double time, const ChannelValue::Numbers &numbers)
{
    return {{channel.name(), channel.node(), channel.jointIndex()},
            timeOfKeyNear(channel, time),
            {channel.type(), numbers}};
}

QVector3D anglesNear(const QQuaternion &rotation, QVector3D present)
{
    const auto [x, y, z] = Editing::anglesOf(Internal::Rotation::of(rotation),
                                             {present.x(), present.y(), present.z()});
    return {float(x), float(y), float(z)};
}

/// For channels that each give some of x, y and z.
QList<WantedKey> keysByAxis(const QList<Drive> &drives, Editing::ChannelAddress fresh, double time,
                            QVector3D present, QVector3D wanted)
{
    // The axis that has moved most comes last, and so decides a scale that is one number.
    std::array axes{0, 1, 2};
    std::ranges::sort(axes, {}, [&](int axis) { return std::abs(wanted[axis] - present[axis]); });

    QList<WantedKey> keys;
    std::array<bool, 3> covered{};
    for (const auto &[channel, meaning] : drives) {
        ChannelValue::Numbers numbers = channel.valueAt(time).numbers();
        for (const int axis : axes) {
            if (meaning.components.value(axis, -1) < 0)
                continue;
            numbers[meaning.components[axis]] = wanted[axis];
            covered[size_t(axis)] = true;
        }
        keys.append(keyOn(channel, time, numbers));
    }

    const Role role = drives.first().meaning.role;
    const QString stem = role == Role::Euler ? "rotation"
        : role == Role::Scale                ? "scale3D."
                                             : "translation.";
    const float noise = role == Role::Euler ? 1e-3F : 1e-6F * wanted.length();
    for (int axis = 0; axis < 3; ++axis) {
        if (covered[size_t(axis)] || std::abs(wanted[axis] - present[axis]) <= noise)
            continue;
        fresh.name = stem + QChar((role == Role::Euler ? u'X' : u'x') + axis);
        keys.append({fresh, time, double(wanted[axis]), double(present[axis])});
    }
    return keys;
}

/// For channels that each give some of the morph weights.
QList<WantedKey> keysByTarget(const Rig::Node &node, const QList<Drive> &drives,
                              Editing::ChannelAddress fresh, double time, QList<double> present,
                              const QList<double> &wanted)
{
    QList<WantedKey> keys;
    for (const auto &[channel, meaning] : drives) {
        ChannelValue::Numbers numbers = channel.valueAt(time).numbers();
        for (qsizetype target = 0; target < wanted.size(); ++target) {
            if (const qsizetype component = meaning.components.value(target, -1); component >= 0) {
                numbers[component] = wanted[target] / meaning.factor;
                present[target] = wanted[target];
            }
        }
        keys.append(keyOn(channel, time, numbers));
    }
    for (qsizetype target = 0; target < wanted.size(); ++target) {
        if (present[target] == wanted[target])
            continue;
        const QString &name = node.morphTargets[target].name;
        fresh.name = name.isEmpty() ? "Weights" : "Weights." + name;
        keys.append({fresh, time, name.isEmpty() ? ChannelValue(wanted) : wanted[target],
                     name.isEmpty() ? ChannelValue(present) : present[target]});
    }
    return keys;
}

} // namespace

QList<WantedKey> keysFor(Part part, const Rig::Node &node, const QList<Drive> &drives,
                         Editing::ChannelAddress fresh, double time, const NodePose &present,
                         const NodePose &wanted)
{
    QList<Drive> own = drives;
    own.removeIf([part](const Drive &drive) { return partOf(drive.meaning.role) != part; });
    const ChannelValue value = valueOf(part, wanted);
    const auto typed = part == Part::Rotation ? wanted.angles : std::nullopt;
    if (own.isEmpty()) {
        fresh.name = channelNameOf(part);
        return {{fresh, time, value, valueOf(part, present), typed}};
    }
    const auto &[channel, meaning] = own.constFirst();
    if (meaning.components.isEmpty()) {
        WantedKey key = keyOn(channel, time, value.numbers());
        key.angles = typed;
        return {key};
    }
    QList<WantedKey> keys;
    if (part == Part::Weights) {
        keys = keysByTarget(node, own, fresh, time, present.weights, wanted.weights);
    } else if (meaning.role == Role::Euler) {
        const QVector3D angles = anglesAt(own, time, node.rest);
        keys =
            keysByAxis(own, fresh, time, angles,
                       typed ? QVector3D(float((*typed)[0]), float((*typed)[1]), float((*typed)[2]))
                             : anglesNear(wanted.local.rotation, angles));
    } else {
        keys =
            keysByAxis(own, fresh, time, valueOf(part, present).toVector3D(), value.toVector3D());
    }
    // The first keys are the drives', in their order.
    for (qsizetype i = own.size() - 1; wanted.typed >= 0 && i >= 0; --i) {
        if (own[i].meaning.components.value(wanted.typed, -1) < 0)
            keys.remove(i);
    }
    return keys;
}

QVector3D anglesAt(const QList<Drive> &drives, double time, const Placement &rest)
{
    QVector3D angles = rest.rotation.toEulerAngles();
    for (const auto &[channel, meaning] : drives) {
        for (int axis = 0; axis < meaning.components.size() && meaning.role == Role::Euler;
             ++axis) {
            if (meaning.components[axis] >= 0)
                angles[axis] = float(channel.valueAt(time)[meaning.components[axis]]);
        }
    }
    return angles;
}

Part partOf(Role role)
{
    return role == Role::Euler ? Part::Rotation : Part(role);
}

ChannelValue valueOf(Part part, const NodePose &pose)
{
    switch (part) {
    case Part::Location:
        return pose.local.translation;
    case Part::Rotation:
        return pose.local.rotation;
    case Part::Scale:
        return pose.local.scale;
    case Part::Weights:
        break;
    }
    return pose.weights;
}

QString channelNameOf(Part part)
{
    return std::array{"Location", "Rotation", "Scale", "Weights"}[size_t(part)];
}

} // namespace ClipKit::EditorApp
