#include "playback/mixing/clipnode.h"

#include <numbers>

namespace ClipKit::Internal {

void ClipNode::bind(const Playable &playable, Assembly &assembly)
{
    assembly.clips.push_back(this);
    assembly.readsEachFrame(this, &m_route);
    m_referenceKind = assembly.reference;
    if (m_program != Program::of(playable.clip)) {
        m_program = Program::of(playable.clip);
        m_cursor = Cursor(m_program);
        m_playhead.setClip(playable.clip.length(), playable.clip.markers());
    }
    m_route = {};
    m_bindings.clear();
    Sink &sink = assembly.sink;
    m_rigRoute = m_program && !sink.rig().isNull()
        ? RigRoute::of(m_program, playable.targets, sink.rig())
        : nullptr;
    if (!m_program)
        return;
    const QList<bool> taken = m_rigRoute ? m_rigRoute->takes : QList<bool>();
    if (taken.contains(true))
        sink.claimPose();

    const Bindings bindings = bindChannels(outline(), assembly.target, playable.targets, taken);
    m_bindings = bindings.channels;
    for (const ChannelBinding &binding : bindings.channels)
        sink.route(binding, *m_program, assembly.claim, m_route);
    if (assembly.claim == Sink::Claim::None)
        return;
    for (const Diagnostic &warning : bindings.warnings)
        assembly.warn(assembly.owner, warning.message);
    assembly.findings.loaders += bindings.loaders;
    if (m_bindings.size() + taken.count(true) < playable.clip.channelCount())
        assembly.findings.isIncomplete = true;
}

void ClipNode::prepare(const Sink &sink, const RootTrack *root)
{
    m_base = sink.rest();
    if (m_rigRoute && sink.isOnlyPose()) {
        m_base = {m_rigRoute, &m_rigRoute->base};
    } else if (m_rigRoute) {
        Pose constants(sink.rig());
        copyPose(m_rigRoute->base, constants);
        const auto base = std::make_shared<Frame>(*m_base);
        copyPose(constants, *base);
        m_base = base;
    }
    m_isOnlyPose = m_rigRoute && m_bindings.isEmpty() && !m_rigRoute->route.hasAngles();
    if (m_isOnlyPose)
        m_cursor.sampleBriefly(0); // which makes room now, and not in a frame
    m_root = root;
    if (m_root) {
        m_knownPlace.first = -1;
        m_lastPlace = rootAt(m_playhead.length());
        m_firstPlace = rootAt(0);
    }
    if (m_referenceKind != Assembly::Reference::None)
        prepareReference();
}

void ClipNode::prepareReference()
{
    gatherInPlace(0, m_reference);
    if (m_referenceKind == Assembly::Reference::FirstFrame)
        return;
    for (const auto &[channel, place] : reach()) {
        if (place.isTurn)
            storeRotation({}, m_reference.at(place));
        else
            *m_reference.at(place) = multiplies(outline().channels()[channel]) ? 1 : 0;
    }
}

const AnimationClip &ClipNode::outline() const
{
    static const AnimationClip none;
    return m_program ? m_program->outline : none;
}

std::vector<Route::Reach> ClipNode::reach() const
{
    std::vector<Route::Reach> all = m_route.reach();
    if (m_rigRoute)
        std::ranges::copy(m_rigRoute->route.reach(), std::back_inserter(all));
    return all;
}

void ClipNode::restart(Playhead::Direction direction)
{
    m_playhead.rewind(direction);
    m_hasEnded = false;
}

void ClipNode::setLoops(int loops)
{
    if (loops != m_playhead.loops())
        m_hasEnded = false;
    m_playhead.setLoops(loops);
}

void ClipNode::seek(double seconds)
{
    restart(Playhead::Direction::Forward);
    if (seconds <= m_playhead.length())
        m_playhead.seek(seconds);
    else
        advance({.seconds = seconds});
}

double ClipNode::phase()
{
    return cycle() > 0 ? m_playhead.time() / cycle() : 0;
}

void ClipNode::setPhase(double phase)
{
    // The end of a loop is the phase of its start, and must not be taken for a step back.
    if (std::abs(std::remainder(phase - this->phase(), 1)) > 1e-7)
        m_playhead.seek((phase - std::floor(phase)) * cycle());
}

void ClipNode::travel(const Step &step)
{
    if (step.playhead) {
        m_playhead.placeAs(*step.playhead);
        return;
    }
    if (step.seconds == 0 && (!step.events || cycle() > 0))
        return;
    const auto direction = Playhead::directionOf(step.seconds);
    qint64 distance = m_playhead.loops() == 0 ? 0 : m_playhead.ticksIn(std::abs(step.seconds));
    Playhead::Event event = m_playhead.travel(distance, direction);
    for (; event == Playhead::Event::Marker; event = m_playhead.travel(distance, direction)) {
        if (step.events && step.isHeard)
            step.events->push_back({m_playhead.marker()});
    }
    m_hasEnded = event == Playhead::Event::End || m_playhead.loops() == 0;
}

Stride ClipNode::advance(const Step &step)
{
    const double start = m_playhead.time();
    const qint64 startLoop = m_playhead.loop();
    travel(step);
    if (!m_root || !step.events || !step.counts)
        return {};
    const Stride from = rootAt(start);
    const qint64 wraps = m_playhead.pingPong() ? 0 : m_playhead.loop() - startLoop;
    if (wraps == 0 && m_playhead.time() == start)
        return {};
    Stride stride = from.inverse()
                        .then(m_lastPlace.then(m_firstPlace.inverse()).repeated(wraps))
                        .then(rootAt(m_playhead.time()));
    stride.angle = std::remainder(stride.angle, 2 * std::numbers::pi);
    return stride;
}

Stride ClipNode::rootAt(double time)
{
    if (m_knownPlace.first != time) {
        const ScratchFrame frame;
        gather(time, *frame);
        m_knownPlace = {time, m_root->placeIn(*frame)};
    }
    return m_knownPlace.second;
}

void ClipNode::gather(double time, Frame &frame)
{
    frame = *m_base;
    if (m_isOnlyPose) {
        m_rigRoute->route.apply(m_cursor.sampleBriefly(time), frame);
        return;
    }
    m_cursor.sample(time);
    if (m_rigRoute)
        m_rigRoute->route.apply(m_cursor.floats(), frame);
    m_route.apply(m_cursor.floats(), frame);
}

void ClipNode::gatherInPlace(double time, Frame &frame)
{
    gather(time, frame);
    if (m_root)
        m_root->takeOutOf(frame);
}

void ClipNode::evaluate(Frame &frame)
{
    gatherInPlace(m_playhead.time(), frame);
    if (m_referenceKind == Assembly::Reference::None)
        return;
    for (size_t i = 0; i < frame.turns.size(); i += 4) {
        storeRotation(rotationAt(&m_reference.turns[i]).conjugated() * rotationAt(&frame.turns[i]),
                      &frame.turns[i]);
    }
    for (size_t i = 0; i < frame.numbers.size(); ++i)
        frame.numbers[i] -= m_reference.numbers[i];
}

} // namespace ClipKit::Internal
