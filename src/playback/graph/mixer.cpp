#include "playback/graph/mixer.h"

#include "playback/graph/clipnode.h"

#include <algorithm>

namespace ClipKit::Internal {

namespace {

/// How many of a lone clip's writes ahead their memory is asked for, and how much of an object's.
constexpr qsizetype ShortcutLead = 2;
constexpr size_t PrivateLines = 6;

} // namespace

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
    m_layoutCount += binder.hasNewLayout ? 1 : 0;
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
    m_segment.clear();
    m_copiesSegments = clip && m_cursor->suitsSegmentCopy();
    if (!clip)
        return;
    for (const ChannelBinding &binding : clip->bindings()) {
        QObject *object = binding.property.slot.object();
        m_shortcuts.push_back({m_cursor->values(size_t(binding.channel)), object,
                               object ? &object->children() : nullptr, binding.property});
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
    if (m_isDirect) {
        m_writer.expectSilentWrites();
        m_hasAllObjects = !m_writer.hasLostObjects();
    }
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

void Mixer::addTo(Footprint &footprint) const
{
    footprint.add(m_lifeline, m_cursor);
    m_writer.addTo(footprint, !m_cursor);
    if (!m_cursor) {
        footprint.add(m_seconds, m_top, m_rootMover);
        // What is last in the list is nearest to the result, and most likely to be playing.
        for (const Node *node : std::span(m_nodes).last(std::min<size_t>(m_nodes.size(), 16)))
            node->addTo(footprint);
        return;
    }
    if (m_copiesSegments)
        footprint.add(m_segment);
    else
        m_cursor->addTo(footprint);
    for (const Shortcut &shortcut :
         std::span(m_shortcuts).first(size_t(std::min(m_shortcuts.size(), ShortcutLead)))) {
        footprint.addBytes(&shortcut, Footprint::LineSize + sizeof(QPointer<QObject>));
        footprint.addBytes(shortcut.object, sizeof(QObject));
        footprint.addBytes(shortcut.privateData, PrivateLines * Footprint::LineSize);
    }
}

void Mixer::write(double time)
{
    m_lifeline.interrupt();
    const Lifeline::Watch watch(m_lifeline);
    if (m_isDirect && m_writer.isArranged()) {
        SegmentCopy::Values copied;
        const bool isCopied = m_segment.sample(time, copied);
        if (!isCopied)
            m_cursor->sample(time);
        if (!isCopied && m_copiesSegments)
            m_cursor->copySegment(time, m_segment);
        for (qsizetype i = 0; watch.isCurrent() && i < m_shortcuts.size(); ++i) {
            if (i + ShortcutLead < m_shortcuts.size()) {
                const Shortcut &coming = m_shortcuts[i + ShortcutLead];
                prefetchLine(coming.object);
                for (size_t line = 0; coming.object && line < PrivateLines; ++line)
                    prefetchLine(static_cast<const char *>(coming.privateData)
                                 + line * Footprint::LineSize);
                prefetchLine(&coming + 1);
            }
            const auto &[own, object, privateData, property] = m_shortcuts[i];
            const std::span<const float> values(isCopied ? copied.data() : own.data(), own.size());
            if (property.conversion == TargetProperty::Conversion::None && m_writer.isArranged()
                && m_hasAllObjects)
                property.slot.writeTo(object, values, property.type);
            else
                property.write(values);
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

Activities Mixer::activities(const Playhead &playhead) const
{
    Activities tree;
    if (!m_top)
        return tree;
    const auto describe = [&tree](const Input &input, const Activity &activity) {
        input.describe(activity, tree);
    };
    m_main.visitInputs(describe);
    if (isLoneClip()) // whose node is not told the time
        tree.front().time = playhead.time();
    for (const auto &layer : m_layers)
        layer->visitInputs(describe);
    return tree;
}

Frame Mixer::shown(const Playhead &playhead)
{
    if (!isLoneClip())
        return m_top && !m_writer.isStale() ? m_writer.shown() : Frame();
    Frame frame;
    m_main.advance({.playhead = &playhead});
    m_main.scope().evaluate(m_main, frame);
    return frame;
}

void Mixer::showAgain(const Frame &earlier)
{
    if (earlier.empty() || m_writer.isStale())
        return;
    m_lifeline.interrupt();
    const Lifeline::Watch watch(m_lifeline);
    m_writer.outdate();
    m_writer.prepare();
    m_isDirect = false;
    // Places that have been added since keep what they show.
    Frame frame = m_writer.shown();
    float *values = m_writer.poseAsFrame() ? m_writer.poseAsFrame() : frame.data();
    std::copy_n(earlier.begin(), std::min(earlier.size(), frame.size()), values);
    m_writer.write(values, 0, watch);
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
