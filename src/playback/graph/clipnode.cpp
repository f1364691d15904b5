#include "playback/graph/clipnode.h"

#include <algorithm>

namespace ClipKit::Internal {

void ClipNode::bind(const Playable &playable, Binder &binder)
{
    binder.clips.push_back(this);
    m_scope = binder.scope;
    if (m_program != Program::of(playable.clip)) {
        m_program = Program::of(playable.clip);
        m_cursor = Cursor(m_program);
        m_playhead.setClip(playable.clip.length(), playable.clip.markers());
    }

    m_route = {};
    m_bindings.clear();
    Writer &writer = binder.writer;
    m_rigRoute = m_program && !writer.rig().isNull()
        ? RigRoute::of(m_program, playable.targets, writer.rig())
        : nullptr;
    if (!m_program)
        return;

    const QList<bool> taken = m_rigRoute ? m_rigRoute->takes : QList<bool>();
    const Bindings bindings = bindChannels(outline(), binder.target, playable.targets, taken);
    m_bindings = bindings.channels;
    m_route = writer.route(m_bindings, outline(), m_program->channels, m_scope->role);
    if (m_scope->role == Writer::Nobody)
        return;
    // A layer has its mask to go by.
    if (m_scope->role == Writer::Main) {
        for (const Route::Reach &place : reach())
            writer.cover(place, Writer::Main);
    }

    for (const Diagnostic &warning : bindings.warnings)
        binder.warn(binder.owner, warning.message);
    binder.findings.loaders += bindings.loaders;
    if (m_bindings.size() + taken.count(true) < playable.clip.channelCount())
        binder.findings.isIncomplete = true;
}

void ClipNode::finishBinding(Binder &binder)
{
    m_start = binder.writer.rest();
    if (m_rigRoute && m_rigRoute->start.size() == m_start->size()) {
        m_start = {m_rigRoute, &m_rigRoute->start};
    } else if (m_rigRoute) {
        const auto start = std::make_shared<Frame>(*m_start);
        std::ranges::copy(m_rigRoute->start, start->begin());
        m_start = start;
    }
    m_sampling = {nullptr,
                  m_start->data(),
                  &m_cursor,
                  0,
                  m_rigRoute ? &m_rigRoute->route : nullptr,
                  m_route.reach().empty() ? nullptr : &m_route};
    if (m_rigRoute)
        m_cursor.sampleBriefly(0); // which makes room now, and not in a frame

    m_rootPath.reset();
    if (binder.root) {
        m_rootPath = std::make_unique<RootPath>(
            m_playhead.length(),
            [this, root = binder.root](double time) {
                StepList steps(m_scope->writer->layout());
                float *frame = steps.borrow();
                steps.add(sampling(time, frame));
                steps.run();
                return root->placeIn(frame);
            },
            *binder.root);
    }
    findLacking();
    findReference();
}

void ClipNode::findLacking()
{
    std::vector<bool> isOwn(m_start->size());
    for (const Route::Reach &place : reach())
        std::fill_n(isOwn.begin() + place.first, place.count(), true);
    // Under a layer the root is in its place already, but at rest it is not.
    if (m_rootPath && !m_scope->under) {
        for (const Run run : m_rootPath->track().runs())
            std::fill_n(isOwn.begin() + run.first, run.count, true);
    }
    m_lacking = runsWhere(uint32_t(isOwn.size()),
                          [&](uint32_t i) { return !isOwn[i] && m_scope->takesFromBelow(i); });
    if (!m_lacking.isEmpty())
        m_scope->writer->needBase();
}

void ClipNode::findReference()
{
    using Reference = Scope::Reference;
    m_reference.clear();
    if (m_scope->reference == Reference::None)
        return;
    const Layout &layout = m_scope->writer->layout();
    m_reference.resize(layout.size());
    Steps::run(sampling(0, m_reference.data()), layout);
    if (m_rootPath)
        m_rootPath->track().takeOutOf(m_reference.data(), m_rootPath->at(0));
    if (m_scope->reference == Reference::FirstFrame)
        return;
    for (const auto &[channel, first, isTurn] : reach()) {
        if (isTurn)
            storeRotation({}, &m_reference[first]);
        else
            m_reference[first] = m_scope->reference == Reference::Identity
                    && multiplies(outline().channels()[channel])
                ? 1
                : 0;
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

double ClipNode::phase() const
{
    return cycle() > 0 ? m_playhead.time() / cycle() : 0;
}

void ClipNode::setPhase(double phase)
{
    // The end of a loop is the phase of its start, and must not be taken for a step back.
    if (std::abs(std::remainder(phase - this->phase(), 1)) > 1e-7)
        m_playhead.seek((phase - std::floor(phase)) * cycle());
}

void ClipNode::travel(const Tick &tick)
{
    if (tick.playhead) {
        m_playhead.placeAs(*tick.playhead);
        return;
    }
    if (tick.seconds == 0 && (!tick.events || cycle() > 0))
        return;

    const auto direction = Playhead::directionOf(tick.seconds);
    qint64 distance = m_playhead.loops() == 0 ? 0 : m_playhead.ticksIn(std::abs(tick.seconds));
    Playhead::Event event = m_playhead.travel(distance, direction);
    for (; event == Playhead::Event::Marker; event = m_playhead.travel(distance, direction)) {
        if (tick.events && tick.isHeard)
            tick.events->push_back({m_playhead.marker()});
    }
    m_hasEnded = event == Playhead::Event::End || m_playhead.loops() == 0;
}

Stride ClipNode::advance(const Tick &tick)
{
    const double start = m_playhead.time();
    const qint64 startLoop = m_playhead.loop();
    travel(tick);
    if (!m_rootPath || !tick.events || !tick.counts)
        return {};
    return m_rootPath->between(start, m_playhead.time(),
                               m_playhead.pingPong() ? 0 : m_playhead.loop() - startLoop);
}

Steps::Sample ClipNode::sampling(double time, float *frame)
{
    Steps::Sample step = m_sampling;
    step.time = time;
    step.frame = frame;
    return step;
}

void ClipNode::list(StepList &steps, float *frame, const float *below)
{
    const double time = m_playhead.time();
    steps.add(sampling(time, frame));
    if (m_rootPath)
        steps.add(Steps::TakeOutRoot{frame, &m_rootPath->track(), m_rootPath->at(time)});
    if (!m_lacking.isEmpty())
        steps.add(Steps::Copy{frame, below, &m_lacking});
    if (!m_reference.empty())
        steps.add(Steps::Subtract{frame, m_reference.data()});
}

} // namespace ClipKit::Internal
