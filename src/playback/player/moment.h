#pragma once

#include "clip/nearestname.h"
#include "playback/sampling/compiledclip.h"

namespace ClipKit::Internal {

/// A place in a clip that may be yet to come, or to change.
struct Moment
{
    double seconds = 0;
    /// A share of the length.
    double progress = 0;
    QString marker = {};

    /// A marker that is missing is at 0.
    double timeIn(const CompiledClip &clip) const
    {
        for (const Marker &own : marker.isNull() ? QList<Marker>() : clip.markers()) {
            if (own.name == marker)
                return own.time;
        }
        return seconds + progress * clip.length();
    }

    /// Null unless the marker is missing.
    QString faultIn(const CompiledClip &clip) const
    {
        QStringList names;
        for (const Marker &own : marker.isNull() ? QList<Marker>() : clip.markers())
            names.append(own.name);
        if (marker.isNull() || names.contains(marker))
            return {};
        return QStringLiteral("the clip has no marker \"%1\"").arg(marker)
            + suggestion(marker, names);
    }
};

} // namespace ClipKit::Internal
