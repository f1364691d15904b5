#include "playback/sampling/sampler.h"

#include "playback/sampling/cursor.h"

namespace ClipKit {

Sampler::Sampler(const CompiledClip &clip)
    : m_clip(clip), m_cursor(std::make_unique<Internal::Cursor>(Internal::Program::of(clip)))
{
}

Sampler::Sampler(const Sampler &other)
    : m_clip(other.m_clip), m_cursor(std::make_unique<Internal::Cursor>(*other.m_cursor))
{
}

Sampler &Sampler::operator=(const Sampler &other)
{
    if (this != &other) {
        m_clip = other.m_clip;
        *m_cursor = *other.m_cursor;
    }
    return *this;
}

Sampler::~Sampler() = default;

void Sampler::sample(double seconds)
{
    m_cursor->sample(seconds);
}

std::span<const float> Sampler::values(qsizetype channel) const
{
    if (channel < 0 || channel >= m_clip.channelCount())
        return {};
    return m_cursor->values(size_t(channel));
}

ChannelValue Sampler::value(qsizetype channel) const
{
    const std::span<const float> numbers = values(channel);
    if (numbers.empty())
        return {};
    return {m_cursor->program().outline.channels()[channel].type(),
            {numbers.begin(), numbers.end()}};
}

} // namespace ClipKit
