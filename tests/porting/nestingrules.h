#pragma once

#include "support/randomclips.h"

#include <ClipKit/NestedClip>

namespace Testing {

/// Random clips of one channel, laid over each other, and what the manual says they come to.
class RandomNesting
{
public:
    explicit RandomNesting(quint32 seed);

    const QList<ClipKit::NestedClip> &parts() const { return m_parts; }
    double end() const;
    /// Worked out from the inner clips' valueAt() alone.
    ClipKit::ChannelValue valueAt(double time) const;
    /// In tolerances, give or take four float steps of time: up to 1 is good enough.
    double errorOf(const ClipKit::ChannelValue &value, double time) const;

private:
    QList<ClipKit::NestedClip> m_parts;
    double m_allowed = 0;
};

} // namespace Testing
