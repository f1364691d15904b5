#include "ClipKit/keys/keyelement.h"

namespace ClipKit::Qml {
namespace {

std::optional<ChannelValue> weightFrom(const QVariant &variant)
{
    if (!variant.isValid())
        return {};
    return ChannelValue::fromVariant(variant).value_or(qQNaN()); // which validation reports
}

} // namespace

ClipKit::Interpolation KeyElement::checked(Interpolation value)
{
    return ClipKit::Interpolation(value == Linear || value == Constant ? value : Bezier);
}

void KeyElement::setHandleMode(HandleMode mode)
{
    assign(m_key.handleMode,
           ClipKit::HandleMode(mode == Auto || mode == Vector ? mode : AutoClamped),
           &KeyElement::handleModeChanged);
}

QVariant KeyElement::inWeight() const
{
    return m_key.inWeight.value_or(1.0 / 3).toVariant();
}

void KeyElement::setInWeight(const QVariant &weight)
{
    assign(m_key.inWeight, weightFrom(weight), &KeyElement::inWeightChanged);
}

QVariant KeyElement::outWeight() const
{
    return m_key.outWeight.value_or(1.0 / 3).toVariant();
}

void KeyElement::setOutWeight(const QVariant &weight)
{
    assign(m_key.outWeight, weightFrom(weight), &KeyElement::outWeightChanged);
}

} // namespace ClipKit::Qml
