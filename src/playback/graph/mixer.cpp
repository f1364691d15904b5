#include "playback/graph/mixer.h"

#include "playback/graph/clipnode.h"

#include <algorithm>

namespace ClipKit::Internal {

Findings Mixer::bind(const Setup &setup, const std::optional<Fade> &fade,
                     const std::shared_ptr<PartWatch> &watch)
{
    m_lifeline.interrupt();
    const bool startsFromShown = fade && (!fade->playhead || !m_top || m_entry);
    Frame lastOfMain;
    if (m_top) {
        m_writer.prepare();
        if (!m_layers.empty())
            m_main.scope().evaluate(m_main, lastOfMain);
        for (Node *node : m_nodes)
            node->prepareToBind();
        if (startsFromShown)
            m_main.endFade();
        else if (fade)
            m_main.fadeOut(fade->seconds, *fade->playhead);
    }

    Binder binder(m_writer, setup.target, watch);
    binder.hasNewLayout = m_writer.begin(setup.target);
    m_main.bind(setup.main, binder);
    bindLayers(setup, binder);
    m_rootMover = setup.rootMotion ? RootMover::bind(*setup.rootMotion, binder) : nullptr;
    binder.root = m_rootMover ? &m_rootMover->track() : nullptr;
    m_writer.commit(binder.hasNewLayout || lastOfMain.empty() ? nullptr : lastOfMain.data());

    const bool enters = startsFromShown && (!fade->onlyTakesOver || m_writer.takesOver());
    if (enters || m_entry)
        startEntry(enters ? fade->seconds : 0, binder);
    m_nodes = std::move(binder.nodes);
    for (Node *node : m_nodes)
        node->finishBinding(binder);
    // The result, what a fade freezes and what is below that, and the root's path take one each.
    constexpr size_t OwnFrames = 6;
    StepList::reserve(m_writer.layout(), m_nodes.size(), binder.mostSpareFrames + OwnFrames);

    m_hasNewValues = false;
    m_hasFaded = fade || m_entry || m_main.isFading() || m_writer.hasLeavers();
    findShortcuts();
    return binder.findings;
}

void Mixer::bindLayers(const Setup &setup, Binder &binder)
{
    m_top = &m_main;
    std::vector<std::unique_ptr<LayerNode>> earlier = std::exchange(m_layers, {});
    for (ClipLayer *part : PartAccess::living(setup.layers)) {
        const auto found = std::ranges::find_if(
            earlier, [part](const auto &layer) { return layer && layer->part() == part; });
        m_layers.push_back(found == earlier.end() ? std::make_unique<LayerNode>(part)
                                                  : std::move(*found));
        m_layers.back()->bindOver(m_top, binder);
        m_top = m_layers.back().get();
    }
}

/// With no seconds, the one that is under way goes on.
void Mixer::startEntry(double seconds, Binder &binder)
{
    if (!m_entry)
        m_entry = std::make_unique<FadeNode>();
    binder.scope = &m_main.scope();
    m_entry->enter(binder);
    m_entry->setPlayed(std::exchange(m_top, m_entry.get()));
    if (seconds > 0)
        m_entry->fadeFrom(m_writer.shown(), seconds);
    binder.nodes.push_back(m_top);
}

void Mixer::findShortcuts()
{
    m_shortcuts.clear();
    m_isDirect = false;
    const bool isAlone = m_top == &m_main && !m_main.input().isMix && !m_hasFaded && !m_rootMover
        && !m_writer.writesPose();
    auto *clip = isAlone ? dynamic_cast<ClipNode *>(m_main.input().node.get()) : nullptr;
    m_cursor = clip ? &clip->cursor() : nullptr;
    if (!clip)
        return;
    for (const ChannelBinding &binding : clip->bindings()) {
        m_shortcuts.push_back({m_cursor->values(size_t(binding.channel)),
                               binding.property.slot.object(), binding.property});
    }
}

double Mixer::fadeLeft() const
{
    return m_hasFaded ? std::max(m_main.secondsLeft(), m_entry ? m_entry->secondsLeft() : 0) : 0;
}

void Mixer::endFade()
{
    m_main.endFade();
    if (m_entry)
        m_entry->endFade();
}

void Mixer::prepare()
{
    if (std::exchange(m_hasNewValues, false)) {
        for (Node *node : m_nodes)
            node->readValues();
    }
    m_writer.prepare();
    m_isDirect = m_cursor && !m_writer.isShared();
    if (m_isDirect)
        m_writer.expectSilentWrites();
}

void Mixer::seekMain(double seconds)
{
    prepare();
    m_main.seek(seconds);
}

void Mixer::seekLayers(double seconds)
{
    prepare();
    for (const auto &layer : m_layers)
        layer->seek(seconds);
}

void Mixer::advanceNodes(const Tick &tick)
{
    prepare();
    m_seconds += tick.realSeconds;
    const Stride stride = m_top->advance(tick);
    if (m_rootMover)
        m_rootMover->add(stride);
}

void Mixer::prefetch() const
{
    if (m_isDirect) {
        m_cursor->prefetch();
        prefetchLines(m_shortcuts.data(), 2);
    } else if (const float *pose = m_writer.poseAsFrame()) {
        prefetchLines(pose, m_writer.layout().size() * sizeof(float) / CacheLine + 1);
    }
}

void Mixer::write(double time)
{
    m_lifeline.interrupt();
    const Lifeline::Watch watch(m_lifeline);
    if (m_isDirect && m_writer.isArranged()) {
        m_cursor->sample(time);
        for (size_t i = 0; watch.isCurrent() && i < m_shortcuts.size(); ++i) {
            if (i + PrefetchLead < m_shortcuts.size()) {
                prefetchLines(m_shortcuts[i + PrefetchLead].object, 1);
                prefetchLines(&m_shortcuts[i + PrefetchLead] + 1, 2);
            }
            m_shortcuts[i].property.write(m_shortcuts[i].values);
        }
        // A handler has had the properties looked at, before all were written.
        if (watch.isCurrent() && !m_writer.isArranged())
            m_writer.expectSilentWrites();
    } else {
        writeFrame(watch);
    }
    if (watch.isCurrent() && !m_writer.isRunning())
        m_writer.leave();
    if (watch.isCurrent() && m_hasFaded && fadeLeft() == 0)
        tidyAfterFade();
}

void Mixer::writeFrame(const Lifeline::Watch &watch)
{
    if (!m_writer.isArranged())
        m_writer.prepare();
    m_isDirect = false;
    StepList steps(m_writer.layout());
    float *frame = m_writer.poseAsFrame() ? m_writer.poseAsFrame() : steps.borrow();
    m_top->list(steps, frame, m_writer.base().data());
    steps.run();
    m_writer.write(frame, std::exchange(m_seconds, 0), watch);
    if (watch.isCurrent() && m_rootMover)
        m_rootMover->move(watch);
}

void Mixer::tidyAfterFade()
{
    m_hasFaded = false;
    m_main.dropOutgoing(m_nodes);
    if (m_entry) {
        m_nodes.pop_back();
        m_entry.reset();
        m_top = m_layers.empty() ? static_cast<Node *>(&m_main) : m_layers.back().get();
    }
    if (m_writer.hasLeavers())
        m_writer.dropLeavers();
    findShortcuts();
}

} // namespace ClipKit::Internal
