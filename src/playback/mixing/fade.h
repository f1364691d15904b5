#pragma once

#include "playback/mixing/mixnode.h"

#include <QtCore/QEasingCurve>

namespace ClipKit::Internal {

class Sink;

/// Hides the change from one voice to another. However often it is started again, it evaluates at
/// most two, because an unfinished fade is frozen into one frame.
class Fade
{
public:
    struct Style
    {
        double seconds = 0;
        std::shared_ptr<const QEasingCurve> easing = {};
        bool isInertial = false;
    };

    /// Starts from what `present` gives through this fade. If it is to keep moving, and can, it
    /// must stay alive and bound for as long as isPlaying() says.
    void start(const Style &style, const Voice &present, bool keepsMoving);
    /// Starts from what the sink's target shows.
    void start(double seconds, const Sink &sink);
    void end();
    /// For when frames have lost their meaning.
    void forget();

    bool isActive() const { return m_left > 0; }
    double secondsLeft() const { return m_left; }
    bool isPlaying(const Voice &voice) const { return m_from == &voice; }

    /// Inertial fades need the velocity, which takes a record of the latest frames.
    void setKeepsRecord(bool keeps) { m_keepsRecord = keeps; }
    /// Follows each round of binding. In an additive layer, its frames hold differences.
    void prepare(const Sink &sink, bool holdsDifferences);

    Stride advance(const Voice &to, const Step &step);
    void evaluate(const Voice &to, Frame &frame);

private:
    void begin(const Style &style);
    void record(const Frame &frame);
    void addWhatIsLeft(Frame &frame);

    double m_left = 0;
    double m_share = 1; // of the new voice
    const Voice *m_from = nullptr;
    bool m_keepsRecord = false;
    /// The root's motion in a second of the clips' time, lately and when the frame was frozen.
    Stride m_pace;
    Stride m_frozenPace;
    Style m_style;
    Frame m_frozen;

    /// The last two frames, with the seconds between them and since. None yet, if the gap is
    /// negative.
    Frame m_last;
    Frame m_beforeLast;
    double m_gap = -1;
    double m_sinceLast = 0;
    // An inertial fade keeps the difference in m_frozen, and how fast that changes.
    enum class Inertia : quint8 { NeedsStart, NeedsVelocity, Ready };
    Inertia m_inertia = Inertia::Ready;
    Frame m_velocity;
    Frame m_start;
};

} // namespace ClipKit::Internal
