#pragma once

#include "playback/body/body.h"
#include "playback/targets/targetproperty.h"

namespace ClipKit::Internal {

/// A property. Its rest is the last value that something other than ClipKit gave it, which shows
/// as a difference from what it had after ClipKit's last write.
class PropertyBody final : public Body
{
public:
    /// The property's object must be alive.
    static std::shared_ptr<PropertyBody> of(TargetProperty property, uint32_t width);

    PropertyBody(const TargetProperty &property, const Numbers &present);

    const TargetProperty &property() const { return m_property; }

    bool isGone() const override { return !m_property.slot.object(); }
    std::span<const float> shown() const override { return m_shown; }
    std::span<const float> rest() const override { return m_rest; }
    void notice() override;
    void expect(const Runs &runs) override { m_expected |= bitsOf(runs); }
    void leave(const Runs &runs) override { m_left |= bitsOf(runs); }
    void write(const float *values, const Runs &runs) override;

    /// A player is going to write it without a word, until it is outdated.
    void expectUntilNoticed(const Runs &runs);
    /// Whether it stays as it is read just after a write. Under a Behavior it does not.
    bool holdsStill() const { return m_holdsStill; }

private:
    /// One for each of the first numbers; the last stands for all the others.
    using Bits = quint32;

    static Bits bitOf(qsizetype index) { return 1U << std::min<qsizetype>(index, 31); }
    static Bits bitsOf(const Runs &runs);

    TargetProperty m_property;
    Numbers m_shown;
    Numbers m_rest;
    Bits m_expected = 0;
    Bits m_left = 0;
    bool m_hasSilentWriter = false;
    bool m_holdsStill = true;
};

/// Follows someone else's change to a rotation. Whoever sets one Euler angle leaves the others as
/// ClipKit had them, and those must not be kept, or what ClipKit adds would add up.
void takeInTurn(Body::Numbers &kept, const Body::Numbers &before, const Body::Numbers &now);

} // namespace ClipKit::Internal
