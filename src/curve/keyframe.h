#pragma once

#include <ClipKit/Enums>

#include <QtCore/QEasingCurve>
#include <QtGui/QVector2D>

#include <optional>

namespace ClipKit {

/// One number at one time. A key governs the segment that starts at it.
///
/// Each side is automatic, a handle or a tangent, and the right side may be an easing instead.
/// Setting one of these replaces the others on that side.
class CLIPKIT_CORE_EXPORT KeyFrame
{
public:
    /// The reach of an unweighted tangent, as a fraction of its segment.
    static constexpr float DefaultWeight = 1.0F / 3;

    KeyFrame() = default;
    KeyFrame(double time, double value) : m_time(float(time)), m_value(float(value)) { }
    KeyFrame(double time, double value, Interpolation interpolation);
    KeyFrame(double time, double value, const QEasingCurve &easing);
    KeyFrame(QVector2D coords, QVector2D leftHandle, QVector2D rightHandle);

    KeyFrame(const KeyFrame &other) noexcept;
    KeyFrame &operator=(const KeyFrame &other) noexcept;
    ~KeyFrame() { dropEasing(); }

    /// In seconds. Handles are absolute, so they stay where they are when the key moves.
    float time() const { return m_time; }
    void setTime(double time) { m_time = float(time); }
    float value() const { return m_value; }
    void setValue(double value) { m_value = float(value); }
    QVector2D coords() const { return {m_time, m_value}; }

    /// Empty means the channel's.
    std::optional<Interpolation> interpolation() const { return m_interpolation; }
    void setInterpolation(std::optional<Interpolation> value) { m_interpolation = value; }
    HandleMode handleMode() const { return m_handleMode; }
    void setHandleMode(HandleMode mode) { m_handleMode = mode; }

    /// Absolute (time, value) points, as in Qt 3D.
    std::optional<QVector2D> leftHandle() const;
    void setLeftHandle(QVector2D handle);
    std::optional<QVector2D> rightHandle() const;
    void setRightHandle(QVector2D handle);

    /// Value per second, as in Unity. An infinite tangent makes its segment a step.
    std::optional<float> inTangent() const;
    void setInTangent(double slope);
    std::optional<float> outTangent() const;
    void setOutTangent(double slope);

    /// How far a tangent, given or automatic, reaches along its segment: 0 to 1.
    float inWeight() const { return m_leftKind == Kind::Handle ? DefaultWeight : m_left.second; }
    void setInWeight(double weight);
    float outWeight() const;
    void setOutWeight(double weight);

    /// Null unless assigned; it then wins over interpolation(). Lives as long as the key.
    const QEasingCurve *easing() const;
    void setEasing(const QEasingCurve &easing);

    bool isLeftAutomatic() const { return m_leftKind == Kind::Automatic; }
    bool isRightAutomatic() const { return m_rightKind == Kind::Automatic; }
    void resetLeft();
    void resetRight();

    friend CLIPKIT_CORE_EXPORT bool operator==(const KeyFrame &a, const KeyFrame &b);

private:
    enum class Kind : quint8 { Automatic, Handle, Tangent, Eased };
    struct SharedEasing;

    /// (time, value) for a handle, otherwise (slope, weight).
    struct Side
    {
        float first;
        float second;
        bool operator==(const Side &) const = default;
    };

    /// An eased segment has no use for a right handle, so the two share their bytes.
    union RightSide {
        Side side;
        SharedEasing *easing;
    };

    static constexpr Side AutomaticSide = {0, DefaultWeight};

    void dropEasing() noexcept
    {
        if (m_rightKind == Kind::Eased)
            release(m_right.easing);
    }
    static void release(SharedEasing *easing) noexcept;
    void setRight(Kind kind, Side side);

    float m_time = 0;
    float m_value = 0;
    Side m_left = AutomaticSide;
    RightSide m_right = {AutomaticSide};
    std::optional<Interpolation> m_interpolation;
    HandleMode m_handleMode = HandleMode::AutoClamped;
    Kind m_leftKind = Kind::Automatic;
    Kind m_rightKind = Kind::Automatic;
};

static_assert(sizeof(KeyFrame) <= 32);

CLIPKIT_CORE_EXPORT QDebug operator<<(QDebug debug, const KeyFrame &key);

} // namespace ClipKit

QT_BEGIN_NAMESPACE
Q_DECLARE_TYPEINFO(ClipKit::KeyFrame, Q_RELOCATABLE_TYPE);
QT_END_NAMESPACE
