#pragma once

#include "clip/channel.h"

#include <atomic>
#include <span>
#include <vector>

namespace ClipKit::Internal {

struct ChannelKeys;

/// A channel's keys where each is only a time and a value, as sampled motion's are. They take an
/// eighth of the room of KeyFrames, which are made only for whoever asks. It never changes.
class CLIPKIT_CORE_EXPORT PlainKeys : public QSharedData
{
public:
    /// The times are in order, and there is at least one. `numbers` has each key's in turn.
    PlainKeys(QList<float> times, qsizetype width, std::vector<float> numbers);
    virtual ~PlainKeys();
    Q_DISABLE_COPY_MOVE(PlainKeys)

    qsizetype width() const { return m_width; }
    const QList<float> &times() const { return m_times; }
    virtual std::span<const float> numbers() const { return m_numbers; }
    /// Whether validation can pass them without a look at numbers().
    virtual bool areKnownToBeValid() const { return false; }

    /// The KeyFrames, which are kept from then on. Any thread may ask, always with the same type.
    const ChannelKeys &keys(ChannelType type) const;
    /// Components that are not kept, unless they have been asked for before.
    QList<ChannelComponent> components(ChannelType type) const;

    /// Null if the channel holds KeyFrames.
    static const PlainKeys *of(const Channel &channel);

private:
    int m_width;
    QList<float> m_times;
    std::vector<float> m_numbers;
    mutable std::atomic<const ChannelKeys *> m_keys = nullptr;
};

using SharedPlainKeys = QExplicitlySharedDataPointer<const PlainKeys>;

/// Gives a channel these keys, which are as wide as its type, and fixes that type. If it is
/// discrete, its interpolation is Constant and the keys are whole.
CLIPKIT_CORE_EXPORT void setPlainKeys(Channel &channel, const PlainKeys *keys);
/// The same from at least one time, in any order, and each key's numbers in turn.
CLIPKIT_CORE_EXPORT void setPlainKeys(Channel &channel, const QList<float> &times,
                                      std::vector<float> numbers);

/// The channel's plain keys, or those that say all that its KeyFrames do. Null if there are none.
CLIPKIT_CORE_EXPORT SharedPlainKeys asPlainKeys(const Channel &channel);

/// How many numbers a value has, without making keys. Also for a channel of a compiled clip, which
/// may have no components.
CLIPKIT_CORE_EXPORT qsizetype numberCountOf(const Channel &channel);

/// An equal channel, whose keys can be looked at without the original's keeping them afterwards.
CLIPKIT_CORE_EXPORT Channel withOwnKeys(Channel channel);

} // namespace ClipKit::Internal
