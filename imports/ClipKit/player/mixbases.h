#pragma once

#include <ClipKit/BlendSpace>
#include <ClipKit/ClipLayer>
#include <ClipKit/ClipStateMachine>
#include <ClipKit/Constraints>
#include <ClipKit/RootMotion>

#include <QtQml/qqml.h>

// These make the properties of the C++ classes known to QML's tools.
namespace ClipKit::Qml {

struct ClipPlayerBase
{
    Q_GADGET
    QML_FOREIGN(ClipKit::ClipPlayer)
    QML_ANONYMOUS
};

struct MixPartBase
{
    Q_GADGET
    QML_FOREIGN(ClipKit::MixPart)
    QML_ANONYMOUS
};

struct MixBase
{
    Q_GADGET
    QML_FOREIGN(ClipKit::Mix)
    QML_ANONYMOUS
};

struct MixInputBase
{
    Q_GADGET
    QML_FOREIGN(ClipKit::MixInput)
    QML_ANONYMOUS
};

struct BlendPointBase
{
    Q_GADGET
    QML_FOREIGN(ClipKit::BlendPoint)
    QML_ANONYMOUS
};

struct BlendSpaceBase
{
    Q_GADGET
    QML_FOREIGN(ClipKit::BlendSpace)
    QML_ANONYMOUS
};

struct ClipStateBase
{
    Q_GADGET
    QML_FOREIGN(ClipKit::ClipState)
    QML_ANONYMOUS
};

struct ClipTransitionBase
{
    Q_GADGET
    QML_FOREIGN(ClipKit::ClipTransition)
    QML_ANONYMOUS
};

struct ClipStateMachineBase
{
    Q_GADGET
    QML_FOREIGN(ClipKit::ClipStateMachine)
    QML_ANONYMOUS
};

struct ClipLayerBase
{
    Q_GADGET
    QML_FOREIGN(ClipKit::ClipLayer)
    QML_ANONYMOUS
};

struct RootMotionBase
{
    Q_GADGET
    QML_FOREIGN(ClipKit::RootMotion)
    QML_ANONYMOUS
};

struct PoseConstraintBase
{
    Q_GADGET
    QML_FOREIGN(ClipKit::PoseConstraint)
    QML_ANONYMOUS
};

struct GoalConstraintBase
{
    Q_GADGET
    QML_FOREIGN(ClipKit::GoalConstraint)
    QML_ANONYMOUS
};

struct IKConstraintBase
{
    Q_GADGET
    QML_FOREIGN(ClipKit::IKConstraint)
    QML_ANONYMOUS
};

struct JointLimitBase
{
    Q_GADGET
    QML_FOREIGN(ClipKit::JointLimit)
    QML_ANONYMOUS
};

struct ChainIKBase
{
    Q_GADGET
    QML_FOREIGN(ClipKit::ChainIK)
    QML_ANONYMOUS
};

struct FootPlacementBase
{
    Q_GADGET
    QML_FOREIGN(ClipKit::FootPlacement)
    QML_ANONYMOUS
};

struct SpringChainBase
{
    Q_GADGET
    QML_FOREIGN(ClipKit::SpringChain)
    QML_ANONYMOUS
};

struct TwoBoneIKBase
{
    Q_GADGET
    QML_FOREIGN(ClipKit::TwoBoneIK)
    QML_ANONYMOUS
};

struct LookAtBase
{
    Q_GADGET
    QML_FOREIGN(ClipKit::LookAt)
    QML_ANONYMOUS
};

} // namespace ClipKit::Qml
