#include "curve/keyframe.h"

#include <QtCore/QDebug>
#include <QtCore/QMetaEnum>
#include <QtCore/QPointF>
#include <QtCore/QSharedData>

#include <array>

namespace ClipKit {

struct KeyFrame::SharedEasing : QSharedData
{
    explicit SharedEasing(const QEasingCurve &easing) : curve(easing)
    {
        // A spline sets itself up on first use, which must not race between sampling threads.
        if (!curve.toCubicSpline().isEmpty() && curve.toCubicSpline().last() == QPointF(1, 1))
            curve.valueForProgress(0.5);
    }
    QEasingCurve curve;
};

KeyFrame::KeyFrame(double time, double value, Interpolation interpolation) : KeyFrame(time, value)
{
    m_interpolation = interpolation;
}

KeyFrame::KeyFrame(double time, double value, const QEasingCurve &easing) : KeyFrame(time, value)
{
    setEasing(easing);
}

KeyFrame::KeyFrame(QVector2D coords, QVector2D leftHandle, QVector2D rightHandle)
    : KeyFrame(coords.x(), coords.y(), Interpolation::Bezier)
{
    setLeftHandle(leftHandle);
    setRightHandle(rightHandle);
}

KeyFrame::KeyFrame(const KeyFrame &other) noexcept
{
    *this = other;
}

KeyFrame &KeyFrame::operator=(const KeyFrame &other) noexcept
{
    if (this == &other)
        return *this;
    if (other.m_rightKind == Kind::Eased)
        other.m_right.easing->ref.ref();
    dropEasing();
    m_time = other.m_time;
    m_value = other.m_value;
    m_left = other.m_left;
    m_right = other.m_right;
    m_interpolation = other.m_interpolation;
    m_handleMode = other.m_handleMode;
    m_leftKind = other.m_leftKind;
    m_rightKind = other.m_rightKind;
    return *this;
}

void KeyFrame::release(SharedEasing *easing) noexcept
{
    if (!easing->ref.deref())
        delete easing;
}

void KeyFrame::setRight(Kind kind, Side side)
{
    dropEasing();
    m_rightKind = kind;
    m_right.side = side;
}

std::optional<QVector2D> KeyFrame::leftHandle() const
{
    if (m_leftKind != Kind::Handle)
        return {};
    return QVector2D(m_left.first, m_left.second);
}

void KeyFrame::setLeftHandle(QVector2D handle)
{
    m_leftKind = Kind::Handle;
    m_left = {handle.x(), handle.y()};
}

std::optional<QVector2D> KeyFrame::rightHandle() const
{
    if (m_rightKind != Kind::Handle)
        return {};
    return QVector2D(m_right.side.first, m_right.side.second);
}

void KeyFrame::setRightHandle(QVector2D handle)
{
    setRight(Kind::Handle, {handle.x(), handle.y()});
}

std::optional<float> KeyFrame::inTangent() const
{
    return m_leftKind == Kind::Tangent ? std::optional(m_left.first) : std::nullopt;
}

void KeyFrame::setInTangent(double slope)
{
    m_left = {float(slope), inWeight()};
    m_leftKind = Kind::Tangent;
}

std::optional<float> KeyFrame::outTangent() const
{
    return m_rightKind == Kind::Tangent ? std::optional(m_right.side.first) : std::nullopt;
}

void KeyFrame::setOutTangent(double slope)
{
    setRight(Kind::Tangent, {float(slope), outWeight()});
}

void KeyFrame::setInWeight(double weight)
{
    if (m_leftKind == Kind::Handle)
        resetLeft();
    m_left.second = float(weight);
}

float KeyFrame::outWeight() const
{
    const bool weighted = m_rightKind == Kind::Automatic || m_rightKind == Kind::Tangent;
    return weighted ? m_right.side.second : DefaultWeight;
}

void KeyFrame::setOutWeight(double weight)
{
    if (m_rightKind != Kind::Tangent)
        resetRight();
    m_right.side.second = float(weight);
}

const QEasingCurve *KeyFrame::easing() const
{
    return m_rightKind == Kind::Eased ? &m_right.easing->curve : nullptr;
}

void KeyFrame::setEasing(const QEasingCurve &easing)
{
    // Keys share the latest easing of each type, so a run of eased keys allocates once.
    thread_local std::array<QExplicitlySharedDataPointer<SharedEasing>, QEasingCurve::NCurveTypes>
        latest;
    auto &shared = latest[size_t(easing.type())];
    if (!shared || shared->curve != easing)
        shared.reset(new SharedEasing(easing));
    shared->ref.ref();
    dropEasing();
    m_rightKind = Kind::Eased;
    m_right.easing = shared.data();
}

void KeyFrame::resetLeft()
{
    m_leftKind = Kind::Automatic;
    m_left = AutomaticSide;
}

void KeyFrame::resetRight()
{
    setRight(Kind::Automatic, AutomaticSide);
}

bool operator==(const KeyFrame &a, const KeyFrame &b)
{
    if (a.m_time != b.m_time || a.m_value != b.m_value || a.m_interpolation != b.m_interpolation
        || a.m_handleMode != b.m_handleMode || a.m_leftKind != b.m_leftKind
        || a.m_rightKind != b.m_rightKind || a.m_left != b.m_left)
        return false;
    return a.easing() ? *a.easing() == *b.easing() : a.m_right.side == b.m_right.side;
}

QDebug operator<<(QDebug debug, const KeyFrame &key)
{
    const QDebugStateSaver saver(debug);
    debug.nospace() << "KeyFrame(" << key.time() << ", " << key.value();
    if (const auto interpolation = key.interpolation())
        debug << ", " << QMetaEnum::fromType<Interpolation>().valueToKey(int(*interpolation));
    if (key.handleMode() != HandleMode::AutoClamped)
        debug << (key.handleMode() == HandleMode::Auto ? ", Auto" : ", Vector");
    if (const auto handle = key.leftHandle())
        debug << ", left " << *handle;
    if (const auto handle = key.rightHandle())
        debug << ", right " << *handle;
    if (const auto slope = key.inTangent())
        debug << ", in " << *slope;
    if (key.inWeight() != KeyFrame::DefaultWeight)
        debug << ", inWeight " << key.inWeight();
    if (const auto slope = key.outTangent())
        debug << ", out " << *slope;
    if (key.outWeight() != KeyFrame::DefaultWeight)
        debug << ", outWeight " << key.outWeight();
    if (key.easing())
        debug << ", " << key.easing()->type();
    return debug << ')';
}

} // namespace ClipKit
