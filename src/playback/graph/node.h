#pragma once

#include "playback/graph/activity.h"
#include "playback/graph/playhead.h"
#include "playback/mixes/cliplayer.h"
#include "playback/mixes/mix.h"
#include "playback/sampling/footprint.h"
#include "playback/steps/steplist.h"

namespace ClipKit {

class ClipState;
class ClipStateMachine;
} // namespace ClipKit

namespace ClipKit::Internal {

class Binder;
struct Input;

/// A marker that was passed, or the end of a state's or a layer's run.
struct MixEvent
{
    std::optional<Marker> marker = {};
    QPointer<ClipStateMachine> machine = {};
    QPointer<ClipState> state = {};
    quint64 run = 0;
    QPointer<ClipLayer> layer = {};
};

/// One frame's passing of time.
struct Tick
{
    /// Of the clips' time, so negative for going backwards.
    double seconds = 0;
    /// What fades go by.
    double realSeconds = 0;
    /// Null if no frame has passed, as on a seek: then nothing is reported, and the root stays.
    std::vector<MixEvent> *events = nullptr;
    /// Whether this input's markers fire.
    bool isHeard = true;
    /// Whether this input moves the root.
    bool counts = true;
    /// The player's own, which its one clip follows in place of `seconds`.
    const Playhead *playhead = nullptr;
};

/// What one player has of a clip, a mix, a fade or a layer. It keeps the time, and lists the steps
/// that give its values.
class Node
{
public:
    Node() = default;
    virtual ~Node() = default;
    Q_DISABLE_COPY_MOVE(Node)

    /// Follows the description, keeping whatever time still applies. Once that has changed its
    /// structure, only list() and prepareToBind() may come before this.
    virtual void bind(const Playable & /*playable*/, Binder & /*binder*/) { }
    /// Comes while the whole graph can still be listed.
    virtual void prepareToBind() { }
    /// Follows bind(), once the frame has its layout.
    virtual void finishBinding(Binder & /*binder*/) { }
    /// Takes in a change to the description's values, after its inputs have.
    virtual void readValues() { }

    virtual void restart(Playhead::Direction /*direction*/) { }
    /// Negative is endless.
    virtual void setLoops(int /*loops*/) { }
    virtual bool hasEnded() const { return false; }
    /// Returns the root's motion.
    virtual Stride advance(const Tick &tick) = 0;
    /// To where it would be that long after a restart.
    virtual void seek(double seconds)
    {
        restart(Playhead::Direction::Forward);
        advance({.seconds = seconds});
    }

    /// The seconds that one cycle takes; 0 if there is nothing to keep step with.
    virtual double cycle() const { return 0; }
    /// From 0 to 1.
    virtual double phase() const { return 0; }
    virtual void setPhase(double /*phase*/) { }

    /// Adds the steps that fill `frame` with its values as of the last advance(). What its clips
    /// lack is taken from `below`.
    virtual void list(StepList &steps, float *frame, const float *below) = 0;

    virtual void addTo(Footprint &footprint) const { footprint.add(*this); }

    /// For those who only look. It gets each input, with its part and its weight.
    using Visitor = std::function<void(const Input &, Activity)>;
    virtual void visitInputs(const Visitor & /*visit*/) const { }

    /// How much faster than the others a fade plays it.
    double rate = 1;
};

/// A place for a clip or a mix. It always has a node once it is bound, which may play nothing.
struct Input
{
    std::unique_ptr<Node> node = {};
    bool isMix = false;
    Playable playable = {};

    /// Whether bind() would make a new node, which is so unless this is an edit.
    bool isReplacedBy(const Playable &next) const
    {
        return !node || next.serial != playable.serial || isMix == next.mix.isNull()
            || next.mix != playable.mix;
    }
    /// True if the node is new.
    bool bind(Playable next, Binder &binder);
    /// Appends this and all that it holds.
    void describe(Activity activity, Activities &tree) const;
};

} // namespace ClipKit::Internal
