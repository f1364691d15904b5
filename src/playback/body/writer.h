#pragma once

#include "playback/body/body.h"
#include "playback/body/lifeline.h"
#include "playback/sampling/footprint.h"
#include "playback/targets/channelbinding.h"
#include "rig/route.h"

#include <unordered_map>

namespace ClipKit::Internal {

class PoseHolder;

/// One player's side of the bodies that it writes. It gives each a place in the player's frames,
/// knows which numbers the player animates, and writes those that no later player does.
class Writer
{
public:
    /// Who animates a number.
    enum Role : quint8 {
        /// A clip that is fading out, which only goes where others still do.
        Nobody = 0,
        Main = 1,
        Layer = 2,
    };

    Writer() = default;
    ~Writer() { releaseAll(); }
    Q_DISABLE_COPY_MOVE(Writer)

    /// Starts a round of binding. True if the frames so far have lost their meaning.
    bool begin(QObject *target);
    /// Null unless the target has a pose, which then starts the frame.
    const Rig &rig() const { return m_rig; }
    /// Makes room for the channels, which start at `firsts` among their clip's floats.
    Route route(const QList<ChannelBinding> &bindings, const AnimationClip &clip,
                std::span<const uint32_t> firsts, Role role);
    void cover(const Route::Reach &reach, Role role);
    /// Ends the round. What the main clip has left to a layer stays as `lastOfMain` has it.
    void commit(const float *lastOfMain);

    const Layout &layout() const { return m_layout; }
    bool animates(uint32_t index) const { return (m_flags[index] & Animated) != 0; }
    bool isInMain(uint32_t index) const { return (m_flags[index] & Main) != 0; }
    bool isInPose(uint32_t index) const { return (m_flags[index] & InPose) != 0; }
    /// Whether this round has begun to animate it.
    bool isFresh(uint32_t index) const { return (m_flags[index] & Fresh) != 0; }
    bool hasFresh() const;
    bool writesPose() const;
    /// Whether a model has gone, or has got another rig, since begin().
    bool isStale() const;
    bool hasLostObjects() const;
    QObjectList objects() const;

    /// Every body at its rest, as of commit().
    const std::shared_ptr<const Frame> &rest() const { return m_rest; }
    /// As of prepare(): the rest where the main clip animates, and elsewhere what lies under.
    const Frame &base() const { return m_base; }
    /// Says that frames depend on the base of properties, which then takes a look each frame.
    void needBase() { m_needsBase = true; }
    Frame shown() const;

    /// Whether anything that no clip animates any more is still on its way back.
    bool hasLeavers() const { return m_hasLeavers; }
    void dropLeavers();

    /// Of two running players, the one with the greater order shows. A stopped one has 0.
    quint64 order() const { return m_order; }
    bool isRunning() const { return m_order != 0; }
    void setOrder(quint64 order);
    /// Greater than all before it.
    static quint64 nextOrder();
    /// Whether another player has written any of its numbers since it last did.
    bool takesOver() const;

    /// Comes before a frame is worked out.
    void prepare()
    {
        if (!m_isArranged || m_followsBase)
            arrange();
    }
    /// Something has changed about a body's other writers.
    void outdate() { m_isArranged = false; }
    bool isArranged() const { return m_isArranged; }
    /// As of prepare(): whether another running player writes one of its bodies.
    bool isShared() const { return m_isShared; }

    /// The pose, if a frame may be worked out right in it. Then write() gets that.
    float *poseAsFrame() const { return m_poseAsFrame; }
    /// `seconds` is the frame's length. It stops as soon as the watch is not current.
    void write(const float *frame, double seconds, const Lifeline::Watch &watch);
    /// For a player that writes its properties by itself, for as long as this is arranged.
    void expectSilentWrites();
    void addTo(Footprint &footprint, bool withFrames) const;
    /// Follows a stopped player's write.
    void leave();

private:
    enum Flag : quint8 {
        Leaving = 4,
        Animated = Main | Layer | Leaving,
        InPose = 8,
        Fresh = 16,
        WasAnimated = 32,
        WasInMain = 64,
    };

    struct Output
    {
        std::shared_ptr<Body> body;
        uint32_t first;
        /// A joint's or a morph target's, which no main clip leaves behind.
        bool returnsToRest = false;
        // Among the body's numbers: those that it writes, and those that the main clip lacks.
        Runs visible = {};
        Runs beyondMain = {};
    };

    std::optional<uint32_t> placeOf(const std::shared_ptr<Body> &body, Role role,
                                    bool returnsToRest);
    void routeProperty(const ChannelBinding &binding, Run from, Role role, Route &route);
    void listActive();
    void arrange();
    void findVisible(Output &output);
    void updateBase(const Output &output);
    void leaveBehind(const Output &output);
    void releaseAll();

    bool m_isArranged = false;
    bool m_followsBase = false;
    bool m_isShared = false;
    bool m_hasLeavers = false;
    bool m_needsBase = false;
    quint64 m_order = 0;
    float *m_poseAsFrame = nullptr;
    PoseHolder *m_holder = nullptr;
    Layout m_layout;
    Frame m_base;

    /// When it last stopped writing, counted as orders are.
    quint64 m_leftAt = 0;
    QPointer<QObject> m_target;
    Rig m_rig;
    std::vector<Output> m_outputs;
    /// Those that it animates any part of, in the order of writing.
    std::vector<Output *> m_active;
    /// Only during a round.
    std::unordered_map<const Body *, size_t> m_index;
    std::vector<quint8> m_flags;
    std::shared_ptr<const Frame> m_rest;
};

} // namespace ClipKit::Internal
