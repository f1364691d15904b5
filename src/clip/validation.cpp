#include "clip/validation.h"

#include "clip/animationclip.h"
#include "clip/channeldata.h"
#include "clip/choices.h"
#include "clip/componentnames.h"
#include "clip/tracks.h"
#include "curve/bake.h"
#include "curve/rotation.h"

#include <QtCore/QPointF>

#include <algorithm>
#include <set>

namespace ClipKit {
namespace {

using namespace Internal;

// Beyond this, products of values overflow a float in the players.
constexpr float LargestValue = 1e30F;

QString faultOfNumber(double number)
{
    if (std::isnan(number))
        return QStringLiteral("is not a number");
    if (std::abs(number) > LargestValue)
        return std::isinf(number) ? QStringLiteral("is infinite") : QStringLiteral("is too large");
    return {};
}

QString faultOfSide(const char *side, const char *direction, std::optional<QVector2D> handle,
                    std::optional<float> tangent, float weight)
{
    if (handle && !(faultOfNumber(handle->x()).isNull() && faultOfNumber(handle->y()).isNull()))
        return QStringLiteral("the %1 handle is not finite").arg(QLatin1String(side));
    if (tangent && !std::isinf(*tangent) && !faultOfNumber(*tangent).isNull())
        return QStringLiteral("%1Tangent %2")
            .arg(QLatin1String(direction), faultOfNumber(*tangent));
    if (!(weight >= 0) || std::isinf(weight))
        return QStringLiteral("%1Weight is %2; it must be from 0 to 1")
            .arg(QLatin1String(direction))
            .arg(weight);
    return {};
}

bool isUsable(const Rotation &rotation)
{
    return rotation.length() >= 1e-4 && rotation.length() <= 1e4;
}

/// If not, the fault is found among their KeyFrames.
bool areSound(const PlainKeys &keys, ChannelType type)
{
    if (keys.areKnownToBeValid())
        return true;
    const std::span<const float> numbers = keys.numbers();
    for (size_t i = 0; type == ChannelType::Quaternion && i < numbers.size(); i += 4) {
        if (!isUsable({numbers[i], numbers[i + 1], numbers[i + 2], numbers[i + 3]}))
            return false;
    }
    return std::ranges::all_of(keys.times(), [](float time) { return faultOfTime(time).isNull(); })
        && std::ranges::all_of(numbers,
                               [](float number) { return std::abs(number) <= LargestValue; });
}

class ChannelChecker
{
public:
    explicit ChannelChecker(const Channel &channel) : m_channel(channel) { }

    Diagnostics run()
    {
        for (const Diagnostic &fault : ChannelData::of(m_channel).buildFaults)
            add(fault);
        if (m_channel.name().isEmpty())
            add(Diagnostic::error("it needs a name, such as \"Location\" or that of a property"));
        if (m_channel.jointIndex() < -1)
            add(Diagnostic::error(QStringLiteral("jointIndex is %1; it must be -1 or more")
                                      .arg(m_channel.jointIndex())));
        if (m_channel.isDiscrete() && m_channel.type() != ChannelType::Number)
            add(Diagnostic::error("only a number channel can have choices"));
        if (!std::ranges::all_of(m_channel.choices(), isChoice))
            add(Diagnostic::error(
                "its values must be strings, URLs, enums, bools or finite numbers"));
        if (const PlainKeys *plain = PlainKeys::of(m_channel);
            plain && areSound(*plain, m_channel.type()))
            return m_found;
        if (!hasErrors(m_found))
            checkComponentNames();
        for (qsizetype i = 0; !hasErrors(m_found) && i < m_channel.components().size(); ++i)
            checkKeys(i);
        if (!hasErrors(m_found) && m_channel.type() == ChannelType::Quaternion)
            checkRotations();
        return m_found;
    }

private:
    void add(Diagnostic diagnostic)
    {
        diagnostic.message.prepend(describe(m_channel) + (diagnostic.key < 0 ? ": " : ", "));
        m_found.append(diagnostic);
    }

    QString componentLabel(qsizetype index) const
    {
        const QString letter = componentLetters(m_channel.type()).mid(index, 1);
        return QStringLiteral("component %1")
            .arg(letter.isEmpty() ? QString::number(index) : letter);
    }

    void addForKey(Diagnostic diagnostic, qsizetype component, qsizetype index, double time)
    {
        QString place = QStringLiteral("key %1").arg(index);
        if (std::isfinite(time)) {
            place += QStringLiteral(" (at %1 s)").arg(time);
            diagnostic.time = time;
        }
        if (component >= 0 && m_channel.components().size() > 1)
            place += ", " + componentLabel(component);
        diagnostic.message.prepend(place + ": ");
        diagnostic.component = component;
        diagnostic.key = index;
        add(diagnostic);
    }

    void checkComponentNames()
    {
        const auto &declared = ChannelData::of(m_channel).keys().declared;
        if (m_channel.keyFrameCount() == 0) {
            add(Diagnostic::error(declared.isEmpty() ? QStringLiteral("it has no components")
                                                     : QStringLiteral("it has no keys")));
        } else if (!orderedComponents(m_channel.type(), declared)) {
            QStringList names;
            for (const ChannelComponent &component : declared)
                names.append(u'"' + component.name() + u'"');
            const QStringList letters =
                componentLetters(m_channel.type()).split(QString(), Qt::SkipEmptyParts);
            add(Diagnostic::error(
                QStringLiteral("a %1 needs one component each for %2 (the last letter of its "
                               "name), but it has %3")
                    .arg(typeName(m_channel.type()), letters.join(u", "), names.join(u", "))));
        }
    }

    void checkKeys(qsizetype component)
    {
        const auto &keys = m_channel.components()[component].keyFrames();
        if (keys.isEmpty()) {
            add({Diagnostic::Severity::Error, componentLabel(component) + " has no keys", -1,
                 component});
            return;
        }
        for (qsizetype i = 0; i < keys.size(); ++i) {
            const KeyFrame &key = keys[i];
            if (const QString fault = faultOf(key); !fault.isNull()) {
                addForKey(Diagnostic::error(fault), component, i, key.time());
                return;
            }
            const auto left = key.leftHandle();
            const auto right = key.rightHandle();
            const bool backwards = (i > 0 && left && left->x() > key.time())
                || (i + 1 < keys.size() && right && right->x() < key.time());
            if (backwards && !std::exchange(m_warnedOfHandle, true)) {
                addForKey(Diagnostic::warning(QStringLiteral(
                              "a handle is on the wrong side of its key, so it counts as "
                              "vertical; handles are absolute (time, value) points")),
                          component, i, key.time());
            }
        }
        if (keys.last().easing() && !std::exchange(m_warnedOfEasing, true)) {
            addForKey(Diagnostic::warning(QStringLiteral(
                          "easing on the last key does nothing; a key shapes the "
                          "segment that starts at it, so move it to the key before")),
                      component, keys.size() - 1, keys.last().time());
        }
    }

    void checkRotations()
    {
        for (const Track &track : tracksOf(m_channel)) {
            for (qsizetype i = 0; i < track.keyCount(); ++i) {
                const Rotation rotation = Rotation::of(track.keyValue(i));
                if (isUsable(rotation))
                    continue;
                addForKey(Diagnostic::error(
                              rotation.length() < 1
                                  ? QStringLiteral("a zero quaternion is not a rotation")
                                  : QStringLiteral("the quaternion is far from unit length")),
                          -1, i, track.keyTime(i));
                return;
            }
        }
    }

    const Channel &m_channel;
    Diagnostics m_found;
    bool m_warnedOfHandle = false;
    bool m_warnedOfEasing = false;
};

} // namespace

QString Internal::faultOfTime(double seconds)
{
    if (seconds < 0 && std::isfinite(seconds))
        return QStringLiteral("is negative (%1)").arg(seconds);
    // Thirty years: more than any clip, and little enough for Qt 3D's nanosecond counts.
    if (seconds > 1e9 && std::isfinite(seconds))
        return QStringLiteral("is too large (%1); times are in seconds").arg(seconds);
    return faultOfNumber(seconds);
}

QString Internal::faultOf(const QEasingCurve &easing)
{
    if (easing.type() == QEasingCurve::BezierSpline || easing.type() == QEasingCurve::TCBSpline) {
        const QList<QPointF> points = easing.toCubicSpline();
        if (points.isEmpty() || points.last() != QPointF(1, 1))
            return QStringLiteral("the easing's bezierCurve must be given, and end at 1, 1");
    }
    if (swingsOf(easing) > 1 / ShortestPeriod)
        return QStringLiteral("the easing's period is %1; it must be at least %2")
            .arg(easing.period())
            .arg(ShortestPeriod);
    for (const double progress : {0.1, 0.4, 0.6, 0.9}) {
        if (!(std::abs(easing.valueForProgress(progress)) < 1e6))
            return QStringLiteral(
                "the easing's amplitude, period, overshoot or curve gives no usable values");
    }
    return {};
}

QString Internal::faultOf(const KeyFrame &key)
{
    if (const QString fault = faultOfTime(key.time()); !fault.isNull())
        return "the time " + fault;
    if (const QString fault = faultOfNumber(key.value()); !fault.isNull())
        return "the value " + fault;
    if (QString fault =
            faultOfSide("left", "in", key.leftHandle(), key.inTangent(), key.inWeight());
        !fault.isNull())
        return fault;
    if (key.easing())
        return faultOf(*key.easing());
    return faultOfSide("right", "out", key.rightHandle(), key.outTangent(), key.outWeight());
}

Diagnostics Internal::errorsOf(Tolerance tolerance, const QString &prefix)
{
    Diagnostics errors;
    for (const auto &[label, value] : {std::pair{"tolerance", tolerance.value},
                                       {"angleTolerance", tolerance.angle},
                                       {"absoluteTolerance", tolerance.absolute}}) {
        if (!std::isfinite(value) || value < 0)
            errors.append(
                Diagnostic::error(prefix
                                  + QStringLiteral("%1 is %2; it must be finite and not negative")
                                        .arg(QLatin1String(label))
                                        .arg(value)));
    }
    return errors;
}

QString Internal::kindOfChannel(const Channel &channel)
{
    if (channel.type() == ChannelType::List)
        return QStringLiteral("list of %1").arg(numberCountOf(channel));
    return channel.isDiscrete() ? QStringLiteral("discrete channel") : typeName(channel.type());
}

Result<AnimationClip> Internal::validated(const AnimationClip &clip)
{
    const Diagnostics diagnostics = clip.validate();
    if (hasErrors(diagnostics))
        return diagnostics;
    return {clip, diagnostics};
}

Diagnostics Channel::validate() const
{
    return ChannelChecker(*this).run();
}

Diagnostics AnimationClip::validate() const
{
    Diagnostics found;
    if (const QString fault = faultOfTime(m_length.value_or(0)); !fault.isNull())
        found.append(Diagnostic::error("the clip's length " + fault));
    found.append(errorsOf(m_tolerance, QStringLiteral("the clip's ")));
    for (const Marker &marker : m_markers) {
        if (const QString fault = faultOfTime(marker.time); !fault.isNull())
            found.append(Diagnostic::error(
                QStringLiteral("marker \"%1\": the time %2").arg(marker.name, fault)));
    }

    std::set<ChannelIdentity> seen;
    for (qsizetype i = 0; i < m_channels.size(); ++i) {
        const Channel &channel = m_channels[i];
        Diagnostics own = channel.validate();
        if (!seen.insert(identityOf(channel)).second && !hasErrors(found) && !hasErrors(own))
            own.append(Diagnostic::error(
                describe(channel)
                + ": the clip already has it; give one of them another name or node"));
        for (Diagnostic &diagnostic : own)
            diagnostic.channel = i;
        found.append(own);
    }
    return found;
}

} // namespace ClipKit
