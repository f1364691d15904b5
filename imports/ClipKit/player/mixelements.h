#pragma once

#include "ClipKit/player/cliplink.h"
#include "ClipKit/player/mixbases.h"
#include "ClipKit/player/partlist.h"

#include <QtQml/QJSValue>
#include <QtQml/QQmlInfo>

// The parts of a mix as QML sees them: with lists, with clips that are objects, and with warnings
// that say where they stand.
namespace ClipKit::Qml {

class BlendPointElement : public ClipKit::BlendPoint
{
    Q_OBJECT
    QML_NAMED_ELEMENT(BlendPoint)
    // QML reserves the word "synchronized", so nothing can be bound to it.
    Q_PROPERTY(
        bool synchronize READ isSynchronized WRITE setSynchronized NOTIFY synchronizedChanged)
    Q_CLASSINFO("DefaultProperty", "clip")
    Q_PROPERTY(QObject *clip READ clipObject WRITE setClipObject NOTIFY clipChanged)

public:
    using BlendPoint::BlendPoint;

    QObject *clipObject() const { return m_clip.object(); }
    void setClipObject(QObject *object) { m_clip.setObject(object); }

Q_SIGNALS:
    void clipChanged();

private:
    void warn(const QString &message) override { qmlWarning(this) << message; }

    ClipLink m_clip{this};
};

class BlendSpaceElement : public ClipKit::BlendSpace
{
    Q_OBJECT
    QML_NAMED_ELEMENT(BlendSpace)
    Q_CLASSINFO("DefaultProperty", "points")
    Q_PROPERTY(QQmlListProperty<ClipKit::BlendPoint> points READ pointList NOTIFY pointsChanged)

public:
    using BlendSpace::BlendSpace;

    QQmlListProperty<BlendPoint> pointList()
    {
        return partList<&BlendSpace::points, &BlendSpace::setPoints,
                        &BlendSpaceElement::appendPoint>(this);
    }

private:
    void warn(const QString &message) override { qmlWarning(this) << message; }
};

class ClipStateElement : public ClipKit::ClipState
{
    Q_OBJECT
    QML_NAMED_ELEMENT(ClipState)
    Q_CLASSINFO("DefaultProperty", "clip")
    Q_PROPERTY(QObject *clip READ clipObject WRITE setClipObject NOTIFY clipChanged)

public:
    using ClipState::ClipState;

    QObject *clipObject() const { return m_clip.object(); }
    void setClipObject(QObject *object) { m_clip.setObject(object); }

Q_SIGNALS:
    void clipChanged();

private:
    void warn(const QString &message) override { qmlWarning(this) << message; }

    ClipLink m_clip{this};
};

class ClipTransitionElement : public ClipKit::ClipTransition
{
    Q_OBJECT
    QML_NAMED_ELEMENT(ClipTransition)
    Q_PROPERTY(
        bool synchronize READ isSynchronized WRITE setSynchronized NOTIFY synchronizedChanged)

public:
    using ClipTransition::ClipTransition;

private:
    void warn(const QString &message) override { qmlWarning(this) << message; }
};

class ClipStateMachineElement : public ClipKit::ClipStateMachine
{
    Q_OBJECT
    QML_NAMED_ELEMENT(ClipStateMachine)
    Q_CLASSINFO("DefaultProperty", "states")
    Q_PROPERTY(QQmlListProperty<ClipKit::ClipState> states READ stateList NOTIFY statesChanged)
    Q_PROPERTY(QQmlListProperty<ClipKit::ClipTransition> transitions READ transitionList NOTIFY
                   transitionsChanged)

public:
    using ClipStateMachine::ClipStateMachine;

    QQmlListProperty<ClipState> stateList()
    {
        return partList<&ClipStateMachine::states, &ClipStateMachine::setStates,
                        &ClipStateMachineElement::appendState>(this);
    }

    QQmlListProperty<ClipTransition> transitionList()
    {
        return partList<&ClipStateMachine::transitions, &ClipStateMachine::setTransitions,
                        &ClipStateMachineElement::appendTransition>(this);
    }

private:
    void warn(const QString &message) override { qmlWarning(this) << message; }
};

class ClipLayerElement : public ClipKit::ClipLayer
{
    Q_OBJECT
    QML_NAMED_ELEMENT(ClipLayer)
    Q_CLASSINFO("DefaultProperty", "clip")
    Q_PROPERTY(QObject *clip READ clipObject WRITE setClipObject NOTIFY clipChanged)

public:
    using ClipLayer::ClipLayer;

    QObject *clipObject() const { return m_clip.object(); }
    void setClipObject(QObject *object) { m_clip.setObject(object); }

Q_SIGNALS:
    void clipChanged();

private:
    void warn(const QString &message) override { qmlWarning(this) << message; }

    ClipLink m_clip{this};
};

class RootMotionElement : public ClipKit::RootMotion
{
    Q_OBJECT
    QML_NAMED_ELEMENT(RootMotion)

public:
    using RootMotion::RootMotion;

private:
    void warn(const QString &message) override { qmlWarning(this) << message; }
};

class TwoBoneIKElement : public ClipKit::TwoBoneIK
{
    Q_OBJECT
    QML_NAMED_ELEMENT(TwoBoneIK)

public:
    using TwoBoneIK::TwoBoneIK;

private:
    void warn(const QString &message) override { qmlWarning(this) << message; }
};

class LookAtElement : public ClipKit::LookAt
{
    Q_OBJECT
    QML_NAMED_ELEMENT(LookAt)

public:
    using LookAt::LookAt;

private:
    void warn(const QString &message) override { qmlWarning(this) << message; }
};

class JointLimitElement : public ClipKit::JointLimit
{
    Q_OBJECT
    QML_NAMED_ELEMENT(JointLimit)

public:
    using JointLimit::JointLimit;

private:
    void warn(const QString &message) override { qmlWarning(this) << message; }
};

class ChainIKElement : public ClipKit::ChainIK
{
    Q_OBJECT
    QML_NAMED_ELEMENT(ChainIK)
    Q_CLASSINFO("DefaultProperty", "limits")
    Q_PROPERTY(QQmlListProperty<ClipKit::JointLimit> limits READ limitList NOTIFY limitsChanged)

public:
    using ChainIK::ChainIK;

    QQmlListProperty<JointLimit> limitList()
    {
        return partList<&ChainIK::limits, &ChainIK::setLimits>(this);
    }

private:
    void warn(const QString &message) override { qmlWarning(this) << message; }
};

class FootPlacementElement : public ClipKit::FootPlacement
{
    Q_OBJECT
    QML_NAMED_ELEMENT(FootPlacement)
    Q_PROPERTY(QJSValue ground READ function WRITE setFunction NOTIFY groundChanged)

public:
    using FootPlacement::FootPlacement;

    QJSValue function() const { return m_function; }
    void setFunction(const QJSValue &function);

private:
    void warn(const QString &message) override { qmlWarning(this) << message; }

    QJSValue m_function;
};

class SpringChainElement : public ClipKit::SpringChain
{
    Q_OBJECT
    QML_NAMED_ELEMENT(SpringChain)

public:
    using SpringChain::SpringChain;

private:
    void warn(const QString &message) override { qmlWarning(this) << message; }
};

} // namespace ClipKit::Qml
