#include "playback/body/propertybody.h"

#include "rig/route.h"

#include <QtCore/QMutex>

#include <algorithm>
#include <unordered_map>

namespace ClipKit::Internal {

namespace {

Body::Numbers presentNumbers(const TargetProperty &property, qsizetype width)
{
    const ChannelValue value = property.read();
    Body::Numbers numbers(width);
    for (qsizetype i = 0; i < width; ++i)
        numbers[i] = std::isfinite(value[i]) ? float(value[i]) : 0;
    if (property.type == ChannelType::Quaternion)
        storeRotation(rotationAt(numbers.data()).normalized(), numbers.data());
    return numbers;
}

/// Each object's bodies, until it is deleted.
struct BodyRegistry
{
    QMutex mutex;
    std::unordered_map<const QObject *, std::vector<std::shared_ptr<PropertyBody>>> bodies;

    /// Never deleted, since objects may be at any time.
    static BodyRegistry &instance()
    {
        static auto *const registry = new BodyRegistry;
        return *registry;
    }

    static void forget(const QObject *object)
    {
        const QMutexLocker lock(&instance().mutex);
        const auto entry = instance().bodies.extract(object);
        for (size_t i = 0; entry && i < entry.mapped().size(); ++i)
            entry.mapped()[i]->outdateWriters();
    }
};

} // namespace

std::shared_ptr<PropertyBody> PropertyBody::of(TargetProperty property, uint32_t width)
{
    // Its choices are its own, since each clip numbers them otherwise.
    const bool chooses = property.slot.storage() == PropertySlot::Storage::Choice;
    if (chooses)
        property.slot = property.slot.choosing({});
    const auto identity = [](const TargetProperty &it) {
        return std::tuple(it.slot.property().propertyIndex(), it.slot.field(), it.conversion,
                          it.slot.storage(), it.type == ChannelType::Quaternion);
    };
    const Numbers present = presentNumbers(property, width);
    BodyRegistry &registry = BodyRegistry::instance();
    const QMutexLocker lock(&registry.mutex);
    auto &bodies = registry.bodies[property.slot.object()];
    if (bodies.empty())
        QObject::connect(property.slot.object(), &QObject::destroyed, &BodyRegistry::forget);
    auto found = std::ranges::find_if(bodies, [&](const auto &body) {
        return body->size() == width && identity(body->m_property) == identity(property);
    });
    if (found == bodies.end())
        found = bodies.insert(found, std::make_shared<PropertyBody>(property, present));
    PropertyBody &body = **found;
    if (!chooses)
        body.m_property = property;
    body.m_holdsStill = body.kind() != Kind::CameraAim && !property.slot.behavior();
    return *found;
}

PropertyBody::PropertyBody(const TargetProperty &property, const Numbers &present)
    : Body(property.conversion == TargetProperty::Conversion::CameraAim ? Kind::CameraAim
                                                                        : Kind::Property,
           present),
      m_property(property),
      m_shown(present),
      m_rest(present)
{
}

PropertyBody::Bits PropertyBody::bitsOf(const Runs &runs)
{
    Bits bits = 0;
    for (const auto [first, count] : runs) {
        for (uint32_t i = first; i < first + count; ++i)
            bits |= bitOf(i);
    }
    return bits;
}

void PropertyBody::expectUntilNoticed(const Runs &runs)
{
    expect(runs);
    m_hasSilentWriter = true;
}

void PropertyBody::notice()
{
    if (isGone())
        return;
    const Numbers present = presentNumbers(m_property, size());
    const bool isTurn = m_property.type == ChannelType::Quaternion;
    if (isTurn && m_expected == 0 && present != m_shown) {
        takeInTurn(m_rest, m_shown, present);
        takeInTurn(ground(), m_shown, present);
    }
    for (qsizetype i = 0; i < present.size(); ++i) {
        if (!isTurn && (m_expected & bitOf(i)) == 0 && present[i] != m_shown[i])
            m_rest[i] = ground()[i] = present[i];
        else if ((m_left & bitOf(i)) != 0)
            ground()[i] = present[i];
    }
    m_shown = present;
    m_expected = m_left = 0;
    if (std::exchange(m_hasSilentWriter, false))
        outdateWriters();
}

void takeInTurn(Body::Numbers &kept, const Body::Numbers &before, const Body::Numbers &now)
{
    constexpr float SmallestAngle = 0.01F;
    const auto anglesOf = [](const Body::Numbers &turn) {
        return rotationAt(turn.data()).toQuaternion().toEulerAngles();
    };
    const QVector3D present = anglesOf(now);
    const QVector3D change = present - anglesOf(before);
    QVector3D angles = anglesOf(kept);
    for (int axis = 0; axis < 3; ++axis)
        angles[axis] = std::abs(change[axis]) > SmallestAngle ? present[axis] : angles[axis];
    if ((angles - present).length() <= 2 * SmallestAngle)
        kept = now;
    else
        storeEulerAngles(angles, kept.data());
}

void PropertyBody::write(const float *values, const Runs &runs)
{
    if (runs.isEmpty())
        return;
    expect(runs);
    if (runs[0].count == size()) {
        m_property.write({values, size()});
        return;
    }
    Numbers whole = presentNumbers(m_property, size());
    for (const auto [first, count] : runs)
        std::copy_n(values + first, count, &whole[first]);
    m_property.write(whole);
}

} // namespace ClipKit::Internal
