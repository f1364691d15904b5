#pragma once

#include "playback/mixes/mix.h"

namespace ClipKit::Internal {

/// A node of a blend tree as Qt 3D has them: the first input, blended with the second or with the
/// second added to it. All its clips are at one phase, so a player takes it for a clip of 1 s.
class CLIPKIT_CORE_EXPORT MixPair final : public Mix
{
public:
    MixPair(bool adds, QObject *parent) : Mix(parent), m_adds(adds) { }

    bool adds() const { return m_adds; }
    MixInput &input(size_t index) { return m_inputs[index]; }

    float factor() const { return m_factor; }
    void setFactor(float factor)
    {
        if (std::exchange(m_factor, factor) != factor)
            changed(Change::Value);
    }

    /// Is told what is wrong with the clips.
    void setWarner(const std::function<void(const QString &)> &warner)
    {
        m_inputs[0].warner = m_inputs[1].warner = warner;
    }

private:
    struct Side : MixInput
    {
        void warn(const QString &message) override { warner(message); }
        std::function<void(const QString &)> warner;
    };

    std::unique_ptr<Node> createNode() override;
    bool isPhased() const override { return true; }

    bool m_adds;
    float m_factor = 0;
    std::array<Side, 2> m_inputs;
};

} // namespace ClipKit::Internal
