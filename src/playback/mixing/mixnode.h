#pragma once

#include "playback/mixes/mix.h"
#include "playback/mixing/playhead.h"
#include "playback/mixing/roottrack.h"

namespace ClipKit {
class ClipState;
class ClipStateMachine;
} // namespace ClipKit

namespace ClipKit::Internal {

class Assembly;

/// A marker that was passed, or the end of a state's run.
struct MixEvent
{
    std::optional<Marker> marker = {};
    QPointer<ClipStateMachine> machine = {};
    QPointer<ClipState> state = {};
    quint64 run = 0;
};

/// One frame's passing of time.
struct Step
{
    /// Of the clips' time, so negative for going backwards.
    double seconds = 0;
    /// What fades go by.
    double realSeconds = 0;
    /// Null if no frame has passed, as on a seek: then nothing is reported, and the root stays.
    std::vector<MixEvent> *events = nullptr;
    /// Whether this input's markers fire.
    bool isHeard = true;
    /// False for an input of weight 0.
    bool counts = true;
    /// The player's own, which its one clip follows in place of `seconds`.
    const Playhead *playhead = nullptr;
};

/// What one player has of a clip or a mix: its time, and the means to work out its values.
class MixNode
{
public:
    virtual ~MixNode() = default;

    /// Follows the description, keeping whatever time still applies. It comes before any other call
    /// but evaluate() once the description has changed its structure.
    virtual void bind(const Playable &playable, Assembly &assembly) = 0;

    virtual void restart(Playhead::Direction direction) = 0;
    /// Negative is endless.
    virtual void setLoops(int loops) = 0;
    virtual bool hasEnded() const = 0;
    /// Returns the root's motion.
    virtual Stride advance(const Step &step) = 0;
    /// To where it would be that long after a restart.
    virtual void seek(double seconds)
    {
        restart(Playhead::Direction::Forward);
        advance({.seconds = seconds});
    }

    /// The seconds that one cycle takes; 0 if there is nothing to keep step with.
    virtual double cycle() = 0;
    /// From 0 to 1.
    virtual double phase() = 0;
    virtual void setPhase(double phase) = 0;

    /// Gives the values as of the last advance(). It reads no description, and any thread may call
    /// it.
    virtual void evaluate(Frame &frame) = 0;
};

/// A place for a clip or a mix. It always has a node once it is bound, which may play nothing.
struct Voice
{
    Playable playable = {};
    std::unique_ptr<MixNode> node = {};
    double rate = 1;
    bool isMix = false;

    /// Whether bind() would make a new node, which is so unless this is an edit.
    bool isReplacedBy(const Playable &next) const
    {
        return !node || next.serial != playable.serial || isMix == next.mix.isNull();
    }
    /// True if the node is new.
    bool bind(Playable next, Assembly &assembly);

    Stride advance(Step step) const
    {
        step.seconds *= rate;
        return node->advance(step);
    }
};

} // namespace ClipKit::Internal
