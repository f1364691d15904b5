#include "ClipKit/Editor/Impl/keyinspector.h"

#include "editor/numbertext.h"

#include <QtCore/QMetaEnum>

namespace ClipKit::Qml {
namespace {

/// An angle is worked out from floats, which leaves dust in its last digits.
double tidied(const Editing::Curve &curve, double number, double precision)
{
    return curve.isAngle() ? std::round(number / precision) * precision : number;
}

/// Nothing if this kind of easing has no use for it.
std::optional<double> parameterOf(const QEasingCurve &easing, KeyInspector::Field field)
{
    const auto isFrom = [&easing](QEasingCurve::Type in) { // to its OutIn
        return easing.type() >= in && easing.type() <= in + 3;
    };
    if (field == KeyInspector::Overshoot && isFrom(QEasingCurve::InBack))
        return easing.overshoot();
    if (field == KeyInspector::Period && isFrom(QEasingCurve::InElastic))
        return easing.period();
    if (field == KeyInspector::Amplitude
        && (isFrom(QEasingCurve::InElastic) || isFrom(QEasingCurve::InBounce)))
        return easing.amplitude();
    return {};
}

} // namespace

using Editing::Curve;
using Editing::Side;

KeyInspector::KeyInspector(QObject *parent) : QObject(parent)
{
    connect(this, &KeyInspector::showFramesChanged, this, [this] { m_summary.reset(); });
    connect(this, &KeyInspector::showFramesChanged, this, &KeyInspector::changed);
    connect(this, &KeyInspector::changed, this, &KeyInspector::playheadChanged);
}

void KeyInspector::setDocument(Editing::ClipDocument *document)
{
    using Document = Editing::ClipDocument;
    if (m_document == document)
        return;
    if (m_document)
        m_document->disconnect(this);
    m_document = document;
    // Before the signal, which QML's bindings hear ahead of any slot.
    const auto renew = [this] {
        m_summary.reset();
        Q_EMIT changed();
    };
    if (document) {
        for (const auto signal :
             {&Document::clipChanged, &Document::selectionChanged, &Document::frameRateChanged})
            connect(document, signal, this, renew);
        connect(document, &Document::falloffChanged, this, renew);
        connect(document, &Document::currentTimeChanged, this, &KeyInspector::playheadChanged);
    }
    renew();
}

double KeyInspector::timeUnits() const
{
    return m_showFrames ? m_document->frameRate() : 1;
}

std::optional<double> KeyInspector::common(const Reader &read) const
{
    std::optional<double> found;
    if (!m_document)
        return found;
    for (const auto &[id, indices] : m_document->selection().asKeyValueRange()) {
        for (const qsizetype index : indices) {
            const auto own = read(m_document->curves()[id], index);
            if (own && found && std::abs(*own - *found) > 1e-6 * std::abs(*own))
                return qQNaN();
            found = found ? found : own;
        }
    }
    return found;
}

int KeyInspector::commonChoice(const Reader &read) const
{
    const double choice = common(read).value_or(-1);
    return std::isnan(choice) ? -1 : int(choice);
}

const KeyInspector::Summary &KeyInspector::summary() const
{
    const auto interpolationOf = [](const Curve &curve, qsizetype index) {
        const KeyFrame &key = curve.key(index);
        return key.easing() ? -1 : int(key.interpolation().value_or(curve.track().interpolation));
    };
    const auto easingOf = [](const Curve &curve, qsizetype index) {
        const QEasingCurve *own = curve.key(index).easing();
        return own ? int(own->type()) : -1;
    };
    const auto handleKindOf = [](const Curve &curve, qsizetype index) {
        return int(curve.handleKind(index));
    };
    if (!m_summary) {
        m_summary = {commonTexts(), commonChoice(interpolationOf), commonChoice(easingOf),
                     hasManyKeys() ? -1 : commonChoice(handleKindOf)};
    }
    return *m_summary;
}

QVariantList KeyInspector::commonTexts() const
{
    QVariantList list(FrameRate + 1);
    if (!m_document)
        return list;
    list[FrameRate] = Editing::displayText(m_document->frameRate());
    list[Length] =
        Editing::displayText(std::round(m_document->length() * timeUnits() * 1000) / 1000);
    list[Falloff] = Editing::displayText(m_document->falloff());
    if (m_document->selection().isEmpty())
        return list;
    list[Time] = Editing::displayText(m_document->curves().timesOf(m_document->selection()).low
                                      * timeUnits());
    const auto fill = [&](Field field, const Reader &read) {
        if (const auto number = common(read))
            list[field] = std::isnan(*number) ? QStringLiteral("") : Editing::displayText(*number);
    };
    fill(Value, [](const Curve &curve, qsizetype index) {
        return tidied(curve, curve.keyValue(index), 1e-4);
    });
    for (const Field field : {Amplitude, Period, Overshoot}) {
        fill(field, [field](const Curve &curve, qsizetype index) {
            const QEasingCurve *own = curve.key(index).easing();
            return own ? parameterOf(*own, field) : std::nullopt;
        });
    }
    for (const Field field : {InSlope, InWeight, OutSlope, OutWeight}) {
        if (hasManyKeys()) {
            list[field] = QStringLiteral("");
            continue;
        }
        fill(field, [field](const Curve &curve, qsizetype index) -> std::optional<double> {
            const auto handle = curve.handle(index, field < OutSlope ? Side::Left : Side::Right);
            if (!handle)
                return {};
            return field == InSlope || field == OutSlope ? tidied(curve, handle->slope, 1e-3)
                                                         : handle->weight;
        });
    }
    return list;
}

QString KeyInspector::playheadText() const
{
    if (!m_document)
        return {};
    return Editing::displayText(std::round(m_document->currentTime() * timeUnits() * 1000) / 1000);
}

QString KeyInspector::easingName() const
{
    return QLatin1String(QMetaEnum::fromType<QEasingCurve::Type>().valueToKey(easing()));
}

void KeyInspector::enter(int field, const QString &text)
{
    if (!m_document)
        return;
    const auto parsed = Editing::typedNumber(text);
    if (!parsed) {
        m_document->fail(tr("\"%1\" is not a number.").arg(text));
        return;
    }
    if (field == Time || field == Playhead || field == Length)
        enterTime(Field(field), *parsed / timeUnits());
    else if (field == FrameRate)
        m_document->setFrameRate(*parsed);
    else if (field == Falloff)
        m_document->setFalloff(qRound(std::clamp(*parsed, -1.0, 1e6)));
    else if (!m_document->selection().isEmpty())
        enterForKeys(Field(field), *parsed);
}

void KeyInspector::enterTime(Field field, double seconds)
{
    const double time = m_snapToFrames ? m_document->nearestFrame(seconds) : seconds;
    const Editing::Interval keys = m_document->curves().timesOf(m_document->selection());
    if (seconds < 0)
        m_document->fail(tr("A time cannot be negative."));
    else if (field == Playhead)
        m_document->setCurrentTime(time);
    else if (field == Length)
        m_document->setLength(time);
    else if (!keys.isEmpty())
        m_document->moveKeys(time - keys.low, 0);
}

void KeyInspector::enterForKeys(Field field, double number)
{
    const Editing::Selection keys = m_document->selection();
    const Side side = field < OutSlope ? Side::Left : Side::Right;
    const auto setParameter = [=](QEasingCurve &easing) {
        if (parameterOf(easing, field)) {
            std::invoke(field == Amplitude    ? &QEasingCurve::setAmplitude
                            : field == Period ? &QEasingCurve::setPeriod
                                              : &QEasingCurve::setOvershoot,
                        easing, number);
        }
    };
    if (field == Value)
        m_document->setKeyValues(number);
    else if (field == InSlope || field == OutSlope)
        m_document->moveHandles(keys, {.side = side, .slope = number});
    else if (field >= Amplitude
             && (number < 0 || number > 1000 || (field == Period && number == 0)))
        m_document->fail(tr("An easing takes numbers from 0 to 1000, and a period above 0."));
    else if (field >= Amplitude)
        m_document->changeEasings(setParameter);
    else if (number < 0 || number > 1)
        m_document->fail(tr("A weight is from 0 to 1."));
    else
        m_document->moveHandles(keys, {.side = side, .weight = number});
}

void KeyInspector::setInterpolation(int interpolation)
{
    if (m_document)
        m_document->setInterpolation(Interpolation(interpolation));
}

void KeyInspector::setEasing(int type)
{
    if (m_document)
        m_document->setEasing(QEasingCurve::Type(type));
}

void KeyInspector::setHandleKind(int kind)
{
    if (m_document)
        m_document->setHandleKind(Editing::HandleKind(kind));
}

} // namespace ClipKit::Qml
