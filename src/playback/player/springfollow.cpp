#include "playback/player/springfollow.h"

#include "clip/faultlog.h"
#include "curve/rotation.h"
#include "playback/mixes/partaccess.h"
#include "playback/player/clock.h"
#include "playback/targets/propertylookup.h"
#include "playback/targets/scenelookup.h"

#include <numbers>
#include <numeric>

namespace ClipKit {

using namespace Internal;

namespace {

/// Where a spring that starts with an offset and a velocity is after some time: each is a sum of
/// the two, by these factors.
struct SpringStep
{
    SpringStep(double omega, double damping, double time)
    {
        const double decay = damping * omega;
        const double spread = omega * std::sqrt(std::abs(1 - damping * damping));
        // The even and the odd solution, of which the second starts with a slope of 1.
        double even = std::exp(-decay * time);
        double odd = even * time;
        if (damping < 1) {
            odd = even * std::sin(spread * time) / spread;
            even *= std::cos(spread * time);
        } else if (damping > 1) {
            const double slow = std::exp(-omega * omega / (decay + spread) * time);
            const double gap = -slow * std::expm1(-2 * spread * time);
            even = slow - gap / 2;
            odd = gap / (2 * spread);
        }
        offset = {even + decay * odd, odd};
        velocity = {-omega * omega * odd, even - decay * odd};
    }

    std::array<double, 2> offset{};
    std::array<double, 2> velocity{};
};

double lengthOfNumbers(const Numbers &numbers)
{
    return std::sqrt(std::inner_product(numbers.begin(), numbers.end(), numbers.begin(), 0.0));
}

} // namespace

struct Q_DECL_HIDDEN SpringFollow::Private : Ticking
{
    /// It rests once it is this share of the furthest that it has been from its goal.
    static constexpr double RestingShare = 1e-4;

    explicit Private(SpringFollow &spring) : spring(spring) { }

    using Ticking::isTicking;

    bool isRotation() const { return goal.type() == ChannelType::Quaternion; }
    double omega() const { return 2 * std::numbers::pi / duration; }

    ChannelValue value() const
    {
        if (isRotation())
            return {
                goal.type(),
                (Rotation::fromTurn(offset[0], offset[1], offset[2]) * Rotation::of(goal.numbers()))
                    .normalized()
                    .numbers()};
        Numbers numbers = goal.numbers();
        for (qsizetype i = 0; i < numbers.size(); ++i)
            numbers[i] += offset[i];
        return {goal.type(), numbers};
    }

    void refuse(const QString &message)
    {
        if (faults.add(message))
            spring.warn(message);
    }

    void takeGoal()
    {
        if (!slot.object() || !givenGoal.isValid())
            return;
        const ChannelValue present = slot.read();
        const ChannelType type = present.size() > 0
            ? present.type()
            : ChannelValue::fromVariant(givenGoal).value_or(0.0).type();
        const auto next = ChannelValue::fromVariant(givenGoal, type);
        const double size = next ? lengthOfNumbers(next->numbers()) : qQNaN();
        if (!std::isfinite(float(size)) || (size == 0 && type == ChannelType::Quaternion))
            return refuse(
                QStringLiteral("goal must be a finite %1, so it is refused").arg(typeName(type)));
        faults.startRound();

        const bool isFirst = goal.size() != next->size();
        // Someone else may have moved it while it slept.
        const ChannelValue from = isFirst                                      ? *next
            : isTicking() || present.size() != next->size() || present == left ? value()
                                                                               : present;
        goal = *next;
        if (isRotation()) {
            const auto turn =
                (Rotation::of(from.numbers()) * Rotation::of(goal.numbers()).conjugated())
                    .alignedTo({})
                    .toTurn();
            offset = {turn[0], turn[1], turn[2]};
        } else {
            offset = from.numbers();
            for (qsizetype i = 0; i < offset.size(); ++i)
                offset[i] -= goal[i];
        }
        if (isFirst)
            velocity = offset; // which is 0
        furthest = std::max(furthest, lengthOfNumbers(offset));
        tick(0);
    }

    void tick(double seconds) override
    {
        if (goal.size() == 0)
            return;
        if (duration > 0) {
            const SpringStep step(omega(), 1 - bounce, seconds);
            for (qsizetype i = 0; i < offset.size(); ++i) {
                const double start = offset[i];
                offset[i] = step.offset[0] * start + step.offset[1] * velocity[i];
                velocity[i] = step.velocity[0] * start + step.velocity[1] * velocity[i];
            }
        }
        const bool moves = duration > 0 && slot.object()
            && std::hypot(lengthOfNumbers(offset), lengthOfNumbers(velocity) / omega())
                > RestingShare * furthest;
        if (!moves) {
            std::ranges::fill(offset, 0);
            std::ranges::fill(velocity, 0);
            furthest = 0;
        }
        setTicking(moves);
        const QPointer<QObject> self(&spring);
        slot.write(value());
        if (self && !isTicking())
            left = slot.read();
        if (self && std::exchange(announcedRunning, isTicking()) != isTicking())
            Q_EMIT spring.runningChanged();
    }

    SpringFollow &spring;
    PropertySlot slot;
    QVariant givenGoal;
    double duration = 0.5;
    double bounce = 0;
    ChannelValue goal;
    /// From the goal. For a rotation, an axis times an angle.
    Numbers offset;
    Numbers velocity;
    double furthest = 0;
    /// What the property had as it came to rest.
    ChannelValue left;
    bool announcedRunning = false;
    FaultLog faults;
};

SpringFollow::SpringFollow(QObject *parent) : QObject(parent), d(std::make_unique<Private>(*this))
{
}

SpringFollow::~SpringFollow() = default;

void SpringFollow::setTarget(QObject *object, const QString &property)
{
    using Storage = PropertySlot::Storage;
    d->slot = findSlot(object, property);
    d->goal = {};
    if (object && (!d->slot.property().isWritable() || d->slot.storage() == Storage::Unsupported)) {
        d->slot = {};
        d->refuse(
            QStringLiteral(
                "%1 has no property \"%2\" that takes a number, a vector, a colour or a rotation")
                .arg(describeObject(object), property));
        return;
    }
    d->takeGoal();
}

QVariant SpringFollow::goal() const
{
    return d->givenGoal;
}

void SpringFollow::setGoal(const QVariant &goal)
{
    if (std::exchange(d->givenGoal, goal) == goal)
        return;
    const QPointer<QObject> self(this);
    d->takeGoal();
    if (self)
        Q_EMIT goalChanged();
}

double SpringFollow::duration() const
{
    return d->duration;
}

void SpringFollow::setDuration(double seconds)
{
    constexpr double Shortest = 1e-6;
    if (const QString refusal = refusalOf("duration", seconds, false); !refusal.isNull())
        d->refuse(refusal);
    else if (seconds = seconds < Shortest ? 0 : seconds;
             std::exchange(d->duration, seconds) != seconds)
        Q_EMIT durationChanged();
}

double SpringFollow::bounce() const
{
    return d->bounce;
}

void SpringFollow::setBounce(double bounce)
{
    if (!(bounce <= 1 && bounce >= -100))
        d->refuse(QStringLiteral("bounce must be from -100 to 1, so %1 is refused").arg(bounce));
    else if (std::exchange(d->bounce, bounce) != bounce)
        Q_EMIT bounceChanged();
}

bool SpringFollow::isRunning() const
{
    return d->isTicking();
}

void SpringFollow::advance(double seconds)
{
    if (const QString refusal = refusalOf("the time to advance by", seconds, false);
        !refusal.isNull())
        d->refuse(refusal);
    else if (isRunning())
        d->tick(seconds);
}

void SpringFollow::warn(const QString &message)
{
    qCWarning(playerLog).noquote() << message;
}

} // namespace ClipKit
