#pragma once

#include "curve/smalllist.h"
#include "playback/player/footprint.h"
#include "playback/player/lifeline.h"
#include "playback/sampling/cursor.h"
#include "playback/targets/channeltarget.h"
#include "playback/targets/targetproperty.h"

namespace ClipKit::Internal {

/// A clip, and where its channels ask to go.
struct Source
{
    CompiledClip clip;
    QList<ChannelTarget> targets;

    bool operator==(const Source &) const = default;
};

/// Samples a clip, the one that it fades in over and an additive one, and writes the result.
class Mixer
{
public:
    struct Setup
    {
        Source main;
        Source additive;
        QPointer<QObject> target;
        bool addsChangeOnly = false; // since the additive clip's first frame
    };

    struct Moment
    {
        double time = 0;
        double outgoingTime = 0;
        double fade = 1; // the main clip's share
        double additiveTime = 0;
        double additiveWeight = 1;
    };

    enum class Fade : quint8 {
        Keep,
        FromClip, // the main clip so far becomes the outgoing one
        FromPose, // the present pose, standing still
    };

    /// As in Bindings, for both clips.
    struct Findings
    {
        Diagnostics warnings;
        QObjectList loaders;
    };

    /// Finds the properties, and writes none.
    Findings bind(const Setup &setup, Fade fade);
    void endFade();
    /// Whether every channel has a property whose object is still there.
    bool isFullyBound() const;
    /// Whether write() needs more than the time.
    bool isMixing() const { return m_mix != nullptr; }

    /// These stop early if a handler destroys the mixer, binds it or writes another pose.
    void write(double time);
    void write(const Moment &moment);
    void prefetch() const;

private:
    struct Output
    {
        /// In the main cursor. No data if only the additive clip animates the property.
        const float *values = nullptr;
        size_t width = 0;
        TargetProperty property;
    };

    using Values = SmallList<float, 4>;

    /// What is mixed into the output of the same index.
    struct Blend
    {
        Values held; // stands in for a clip that does not animate the property
        Values base; // the latest value before the additive clip
        const float *outgoing = nullptr;
        const float *offset = nullptr;
        Values reference; // the offset that changes nothing
        bool multiplies = false;
        /// The main clip writes a part of this property, or the whole that it is part of.
        bool overlaps = false;

        void addTo(std::span<float> value, double weight, ChannelType type) const;
    };

    struct Mix
    {
        std::vector<Blend> blends;
        Cursor outgoing;
        Cursor additive;
        Values result;
        bool fades = false;
        bool adds = false;
        /// Properties that an additive clip has let go of, to be put back once.
        std::vector<std::pair<TargetProperty, Values>> released;
    };

    class Rebinding;

    Lifeline m_lifeline;
    std::unique_ptr<Mix> m_mix;
    std::vector<Output> m_outputs;
    std::vector<Footprint> m_footprints; // of the outputs' objects
    Footprint m_firstFootprint;
    Cursor m_main;
    bool m_leftOut = false;
};

} // namespace ClipKit::Internal
