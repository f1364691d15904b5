#pragma once

#include "playback/mixing/lifeline.h"
#include "playback/mixing/route.h"
#include "playback/targets/channelbinding.h"
#include "rig/poseholder.h"

#include <map>

namespace ClipKit::Internal {

/// Where a player's frames go: to its target's pose, and to properties. It gives each property a
/// place in the frame, which it keeps, so that frames outlast a change of clip.
class Sink
{
public:
    /// Who asks for a property.
    enum class Claim : quint8 {
        Main,
        Layer,
        None, // a clip that is fading out, which only goes where others still do
    };

    /// Starts a round of route(). True if the frames so far have lost their meaning.
    bool begin(QObject *target);
    /// Null unless the target has a pose.
    const Rig &rig() const { return m_rig; }
    /// Whether the target has got another rig since begin().
    bool isStale() const;
    void claimPose() { m_writesPose = true; }
    void route(const ChannelBinding &binding, const Program &program, Claim claim, Route &route);
    /// Ends the round. What the main clip has left to a layer rests where `lastOfMain` has it.
    void commit(const Frame *lastOfMain);

    /// The rig's rest pose, and what each property had before it was first written.
    const std::shared_ptr<const Frame> &rest() const { return m_rest; }
    /// Whether the frame is nothing but the pose.
    bool isOnlyPose() const { return m_outputs.empty(); }
    bool writesPose() const { return m_writesPose; }
    /// Brings a frame from before the round up to date: what is new is at rest, or no difference.
    void refresh(Frame &frame, bool holdsDifferences) const;
    /// The values that the target has now.
    void capture(Frame &frame) const;
    bool hasLostObjects() const;

    /// Whether anything that no clip animates any more is still on its way to rest.
    bool hasLeavers() const { return m_hasLeavers; }
    void dropLeavers();

    /// Asks the processor for the pose that write() will fill.
    void prefetch() const;
    /// Stops as soon as the watch is not current.
    void write(const Frame &frame, const Lifeline::Watch &watch) const;

private:
    /// One bit for each of the first numbers of a value; the last stands for all the others.
    using Bits = quint32;
    using Key = std::tuple<quintptr, int, int, TargetProperty::Conversion, bool, uint32_t>;

    struct Output
    {
        TargetProperty property;
        Frame::Place place;
        uint32_t width = 0;
        bool hasRest = false;
        Bits main = 0;
        Bits layers = 0;
        Bits leaving = 0;
        // During a round: what was written, what of that came from the main clip, and what is new.
        Bits earlier = 0;
        Bits earlierMain = 0;
        Bits fresh = 0;

        Bits written() const { return main | layers | leaving; }
        void copy(Bits bits, const float *from, float *to) const;
        void read(Bits bits, Frame &frame) const;
    };

    std::optional<Frame::Place> placeOf(const TargetProperty &property, uint32_t width, Bits bits,
                                        bool hasRest, Claim claim);
    void listActive();

    QPointer<QObject> m_target;
    PoseHolder *m_holder = nullptr;
    /// Only for prefetching, because it may be gone.
    std::span<const float> m_poseNumbers;
    Rig m_rig;
    bool m_writesPose = false;
    bool m_hasLeavers = false;
    /// Indices of the outputs that are written, in the order for that.
    std::vector<uint32_t> m_active;
    std::vector<Output> m_outputs;
    std::map<Key, size_t> m_index;
    size_t m_turnFloats = 0;
    size_t m_numberFloats = 0;
    std::shared_ptr<const Frame> m_rest;
};

} // namespace ClipKit::Internal
