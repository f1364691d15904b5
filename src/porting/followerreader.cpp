#include "porting/courses.h"
#include "porting/quickobjects.h"
#include "porting/readers.h"

// SmoothedAnimation and SpringAnimation, whose durations depend on where they start.
namespace ClipKit::Internal {
namespace {

/// Qt Quick lets a SmoothedAnimation run on for this long after it has arrived.
constexpr Ticks SmoothedLinger = 32 * Millisecond;
constexpr Ticks SpringInterval = 16 * Millisecond;
constexpr Ticks LongestSpring = 600 * Second;

Span heldNumber(Ticks start, Ticks end, double value)
{
    return Span::constant(secondsOf(start), secondsOf(end), {value}, false);
}

std::shared_ptr<const Course> singleCourse(Ticks duration, std::vector<Span> spans)
{
    return std::make_shared<const Course>(Course{duration, {std::move(spans)}});
}

struct Smoothing
{
    double to;
    double velocity;
    int duration;
    int easingTime;

    /// Steady acceleration, a steady speed if the easing time is limited, and steady braking.
    std::shared_ptr<const Course> courseFrom(double from) const
    {
        if (velocity == 0 || from == to)
            return singleCourse(0, {heldNumber(0, 0, from)});
        if (duration < 0 && velocity < 0)
            return singleCourse(0, {heldNumber(0, 0, to)});
        double time = velocity > 0 ? std::abs(to - from) / velocity : qInf();
        time = std::min(time, duration >= 0 ? duration / 1000.0 : secondsOf(Never) / 2);

        std::vector<Span> spans;
        if (easingTime == 0) {
            const double reached = from + (to > from ? time : -time) * velocity;
            spans.push_back(Span::linear(0, time, {from}, {reached}, false));
        } else if (time > 0) {
            const double ramp = (easingTime < 0 ? time : std::min(time, easingTime / 1000.0)) / 2;
            const double way = (to - from) * ramp / (time - ramp) / 2;
            const auto parabola = [](double start, double end, std::array<double, 4> values) {
                return Span{{Segment{Segment::Shape::Bezier, start, end, values[0], values[3],
                                     Segment::Third, values[1], Segment::Third, values[2]}}};
            };
            spans.push_back(parabola(0, ramp, {from, from, from + way / 3, from + way}));
            if (time > 2 * ramp)
                spans.push_back(Span::linear(ramp, time - ramp, {from + way}, {to - way}, false));
            spans.push_back(parabola(time - ramp, time, {to - way, to - way / 3, to, to}));
        }
        spans.push_back(Span::constant(time, time, {to}, false));
        return singleCourse(Ticks(std::ceil(time * 1000)) * Millisecond + SmoothedLinger, spans);
    }
};

struct Spring
{
    double to;
    double stiffness;
    double damping;
    double mass;
    double velocity;
    double epsilon;
    double modulus;

    double wrapped(double value) const
    {
        const double rest = modulus == 0 ? value : std::fmod(value, modulus);
        return modulus != 0 && rest < 0 ? rest + modulus : rest;
    }

    double goal() const { return modulus == 0 ? to : std::fmod(to, modulus); }

    double wayToGoal(double value) const
    {
        const double way = goal() - value;
        return modulus != 0 && std::abs(way) > modulus / 2 ? way - std::copysign(modulus, way)
                                                           : way;
    }

    /// Its value after each interval until it rests; nothing if it never does.
    QList<double> swings(double value) const
    {
        QList<double> values;
        for (double speed = 0; values.size() < LongestSpring / SpringInterval;) {
            value = modulus == 0 ? value : std::fmod(value, modulus);
            speed += (stiffness * wayToGoal(value) - damping * speed) / mass;
            if (velocity > 0)
                speed = std::clamp(speed, -velocity, velocity);
            value = wrapped(value + speed * secondsOf(SpringInterval));
            if (std::abs(speed) < epsilon && std::abs(goal() - value) < epsilon)
                return values << goal();
            values.append(value);
        }
        return {};
    }

    /// With no stiffness it moves at `velocity`. Its value after each millisecond.
    QList<double> strides(double value) const
    {
        double distance = std::abs(value - to);
        if (modulus != 0 && distance > modulus / 2)
            distance = modulus - std::fmod(distance, modulus);
        const double count = std::floor(distance / (velocity / 1000));
        if (!(count < secondsOf(LongestSpring) * 1000))
            return {};
        QList<double> values;
        while (double(values.size() + 1) < count) {
            value = modulus == 0 ? value : std::fmod(value, modulus);
            value = wrapped(value + (wayToGoal(value) > 0 ? velocity : -velocity) / 1000);
            values.append(value);
        }
        return values << to;
    }

    std::shared_ptr<const Course> courseThrough(const QList<double> &values,
                                                Tolerance tolerance) const
    {
        const Ticks duration = (values.size() - 1) * (stiffness > 0 ? SpringInterval : Millisecond);
        if (stiffness <= 0) {
            const double jump = std::abs(velocity) / 400;
            return singleCourse(duration, spansThroughSamples(values, duration, jump, tolerance));
        }
        std::vector<Span> spans;
        spans.reserve(values.size());
        for (qsizetype i = 0; i < values.size(); ++i)
            spans.push_back(heldNumber(i * SpringInterval,
                                       std::min((i + 1) * SpringInterval, duration), values[i]));
        return singleCourse(duration, spans);
    }
};

/// Each property follows on its own, and the element lasts until all have arrived.
int readFollower(PortBuilder &builder, QObject *element, int loops,
                 const std::function<Planner(const AnimatedProperty &, double to)> &plannerFor)
{
    Step group{Step::Kind::Parallel, loops};
    const QVariant given = endpointOf(element, "to");
    if (!given.isValid()) {
        builder.fail(element,
                     QStringLiteral("it has no `to`, and a clip cannot follow a value "
                                    "that changes; set `to`, or keep it in a Behavior"));
        return builder.score().add(group);
    }
    for (const AnimatedProperty &property : builder.propertiesOf(element)) {
        if (!builder.hasType(element, property, ChannelType::Number))
            continue;
        const auto to = builder.value(element, "to", given, property);
        const Planner planner = to ? plannerFor(property, to->toNumber()) : Planner();
        if (!planner)
            continue;
        const bool whole = property.holds(PropertySlot::Storage::Int);
        const Write pattern{.rounding = whole ? Write::Rounding::Nearest : Write::Rounding::None,
                            .rereads = true};
        group.children.push_back(
            builder.score().add({.duration = std::nullopt, .planner = remembering(planner)},
                                writesFor(property.cellGroup, {}, *to, pattern)));
    }
    return builder.score().add(group);
}

} // namespace

int readSmoothedAnimation(PortBuilder &builder, QObject *element, int loops)
{
    return readFollower(builder, element, loops, [&](const AnimatedProperty &, double to) {
        const Smoothing smoothing{to, element->property("velocity").toDouble(),
                                  element->property("duration").toInt(),
                                  element->property("maximumEasingTime").toInt()};
        if (!std::isfinite(smoothing.velocity)) {
            builder.fail(element, QStringLiteral("its velocity is not a finite number"));
            return Planner();
        }
        return Planner([smoothing](const QList<Numbers> &from, bool) {
            return smoothing.courseFrom(from[0][0]);
        });
    });
}

int readSpringAnimation(PortBuilder &builder, QObject *element, int loops)
{
    const auto number = [element](const char *name) { return element->property(name).toDouble(); };
    return readFollower(builder, element, loops, [&](const AnimatedProperty &property, double to) {
        const Spring spring{to,
                            number("spring"),
                            number("damping"),
                            number("mass"),
                            number("velocity"),
                            number("epsilon"),
                            number("modulus")};
        if (spring.stiffness == 0 && spring.velocity == 0) {
            builder.warn(element, QStringLiteral("it moves nothing; set spring or velocity"));
            return Planner();
        }
        // Qt Quick reads a spring's start when the whole animation starts, and only then.
        const QVariant given = endpointOf(element, "from");
        const auto from = given.isValid() ? builder.value(element, "from", given, property)
                                          : presentValue(property.slot);
        if (!from)
            return Planner();
        const QList<double> values = spring.stiffness > 0 ? spring.swings(from->toNumber())
                                                          : spring.strides(from->toNumber());
        if (values.isEmpty()) {
            builder.fail(element,
                         QStringLiteral("it does not come to rest within ten minutes; "
                                        "raise its damping, epsilon or velocity"));
            return Planner();
        }
        return Planner([spring, values, tolerance = builder.options().tolerance](
                           const QList<Numbers> &present, bool again) {
            const QList<double> rest(spring.stiffness > 0 ? 1 : values.size(), values.last());
            return spring.courseThrough(QList{present[0][0]} + (again ? rest : values), tolerance);
        });
    });
}

} // namespace ClipKit::Internal
