#pragma once

#include "ClipKit/generators/channelmodifier.h"
#include "clip/sharedwork.h"

namespace ClipKit::Qml {

/// The QML face of simplified(). Its tolerances are the clip's unless set.
class SimplifyModifier : public ClipKit::Qml::ChannelModifier
{
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(double tolerance READ tolerance WRITE setTolerance RESET resetTolerance NOTIFY
                   toleranceChanged)
    Q_PROPERTY(double angleTolerance READ angleTolerance WRITE setAngleTolerance RESET
                   resetAngleTolerance NOTIFY angleToleranceChanged)
    Q_PROPERTY(double absoluteTolerance READ absoluteTolerance WRITE setAbsoluteTolerance NOTIFY
                   absoluteToleranceChanged)

public:
    using ChannelModifier::ChannelModifier;

    double tolerance() const { return m_value.value_or(Tolerance().value); }
    void setTolerance(double value) { assign(m_value, value, &SimplifyModifier::toleranceChanged); }
    void resetTolerance() { assign(m_value, std::nullopt, &SimplifyModifier::toleranceChanged); }
    double angleTolerance() const { return m_angle.value_or(Tolerance().angle); }
    void setAngleTolerance(double value)
    {
        assign(m_angle, value, &SimplifyModifier::angleToleranceChanged);
    }
    void resetAngleTolerance()
    {
        assign(m_angle, std::nullopt, &SimplifyModifier::angleToleranceChanged);
    }
    double absoluteTolerance() const { return m_absolute; }
    void setAbsoluteTolerance(double value)
    {
        assign(m_absolute, value, &SimplifyModifier::absoluteToleranceChanged);
    }

    Work work() const override;

Q_SIGNALS:
    void toleranceChanged();
    void angleToleranceChanged();
    void absoluteToleranceChanged();

private:
    std::optional<double> m_value;
    std::optional<double> m_angle;
    double m_absolute = 0;
    Internal::Retainer m_result;
};

} // namespace ClipKit::Qml
