#pragma once

#include "clip/channel.h"
#include "clip/extent.h"

#include <deque>

namespace ClipKit::Internal {

/// One channel's samples as linear keys. Each sample costs the same, however many came before: it
/// replaces the last key if a line to it passes all those since the key before within tolerance.
class Trace
{
public:
    Trace(QString name, ChannelType type) : m_name(std::move(name)), m_type(type) { }

    const QString &name() const { return m_name; }
    /// Why the sample cannot follow the others, or a null string.
    QString faultOf(double time, const ChannelValue &value) const;
    void append(double time, const ChannelValue &value, Tolerance tolerance);
    /// Keeps what is needed from then on.
    void forgetBefore(double time);
    double range() const { return m_extent.range(); }

    /// The keys that span `first` to `last`, and up to `more` after them, with `origin` as time 0.
    /// Also gives the time up to which that is the whole trace's motion.
    std::pair<Channel, double> excerpt(double origin, double first, double last, size_t more) const;

private:
    struct Key
    {
        double time;
        Numbers value;
    };

    /// From a key to a value, in a space where interpolation is a straight line.
    Numbers offsetFrom(const Key &key, const Numbers &value) const;
    Numbers between(const Key &head, const Key &tail, double time) const;

    QString m_name;
    ChannelType m_type;
    std::deque<Key> m_keys;
    Extent m_extent;
    /// For each component, the slopes from the last key but one that suit all the samples since.
    std::vector<std::pair<double, double>> m_slopes;
};

} // namespace ClipKit::Internal
