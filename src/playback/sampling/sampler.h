#pragma once

#include <ClipKit/CompiledClip>

#include <span>

namespace ClipKit {

namespace Internal {
class Cursor;
}

/// Works out all the channels of a compiled clip at one time. It remembers where it was, so
/// nearby times are cheapest, but any order is right. Use each sampler on one thread at a time.
class CLIPKIT_CORE_EXPORT Sampler
{
public:
    /// Starts with the values at time 0.
    explicit Sampler(const CompiledClip &clip = {});
    Sampler(const Sampler &other);
    Sampler &operator=(const Sampler &other);
    ~Sampler();

    const CompiledClip &clip() const { return m_clip; }

    /// Never allocates. Times outside the clip give its ends, and NaN its start.
    void sample(double seconds);

    /// A channel's numbers in ChannelValue's order; empty if there is no such channel. The span
    /// shows each later sample too, until the sampler is assigned to or destroyed.
    std::span<const float> values(qsizetype channel) const;
    /// The same as a value of the channel's type.
    ChannelValue value(qsizetype channel) const;

private:
    CompiledClip m_clip;
    std::unique_ptr<Internal::Cursor> m_cursor;
};

} // namespace ClipKit
