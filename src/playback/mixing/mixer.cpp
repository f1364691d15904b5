#include "playback/mixing/mixer.h"

#include "playback/mixing/carrier.h"
#include "playback/mixing/clipnode.h"
#include "playback/mixing/fade.h"
#include "playback/mixing/layer.h"
#include "playback/sampling/prefetch.h"

#include <algorithm>

namespace ClipKit::Internal {

class Mixer::Graph
{
public:
    Findings bind(const Setup &setup, const std::optional<Change> &change,
                  const std::shared_ptr<PartWatch> &watch, std::vector<const void *> &lines)
    {
        std::optional<Frame> lastOfMain;
        if (main && !layers.empty())
            fade.evaluate(*main, lastOfMain.emplace());
        if (main && change)
            startFade(*change);

        Assembly assembly(sink, setup.target, watch);
        assembly.hasNewLayout = sink.begin(setup.target);
        if (assembly.hasNewLayout) {
            fade.forget();
            lastOfMain.reset();
        }
        bindMain(setup.main, assembly);
        bindLayers(setup, assembly);
        sink.commit(lastOfMain ? &*lastOfMain : nullptr);
        carrier = setup.rootMotion ? Carrier::bind(*setup.rootMotion, assembly) : nullptr;

        for (ClipNode *clip : assembly.clips)
            clip->prepare(sink, carrier ? &carrier->track() : nullptr);
        fade.prepare(sink, false);
        for (const auto &[inner, reference] : assembly.fades)
            inner->prepare(sink, reference != Assembly::Reference::None);
        for (Layer &layer : layers)
            layer.prepare(assembly);
        frame = *sink.rest();
        // A mix borrows one at each level, and the result, a fade, a layer and root motion one
        // each.
        ScratchFrame::reserve(int(assembly.depth) + 4, frame);
        assembly.readsEachFrame(this, &sink + 1);
        assembly.readsEachFrame(&fade, reinterpret_cast<const char *>(&fade) + CacheLine);
        assembly.readsEachFrame(*main);
        lines = std::move(assembly.lines);
        return assembly.findings;
    }

    void evaluate(Frame &result)
    {
        fade.evaluate(*main, result);
        for (Layer &layer : layers)
            layer.applyTo(result);
    }

    void prefetchFrame() const
    {
        for (const Floats *floats : {&frame.turns, &frame.numbers})
            prefetchLines(floats->data(), floats->size() * sizeof(float) / CacheLine);
    }

    /// Null unless it is all that there is to play, and goes only to properties.
    ClipNode *loneClip() const
    {
        const bool isAlone = !main->isMix && !fade.isActive() && layers.empty() && !carrier
            && !sink.writesPose() && !sink.hasLeavers();
        return isAlone ? static_cast<ClipNode *>(main->node.get()) : nullptr;
    }

    // What a frame needs comes first.
    Frame frame;
    std::unique_ptr<Voice> main;
    std::unique_ptr<Voice> outgoing;
    std::vector<Layer> layers;
    std::unique_ptr<Carrier> carrier;
    Sink sink;
    Fade fade;

private:
    void startFade(const Change &change)
    {
        if (!change.playhead && layers.empty()) {
            fade.start(change.seconds, sink);
            return;
        }
        if (change.playhead && !main->isMix)
            main->advance({.playhead = &*change.playhead});
        fade.start({change.seconds}, *main, change.playhead.has_value());
        if (fade.isPlaying(*main))
            outgoing = std::move(main);
    }

    void bindMain(const Playable &playable, Assembly &assembly)
    {
        if (!main)
            main = std::make_unique<Voice>();
        main->bind(playable, assembly);
        if (outgoing && fade.isPlaying(*outgoing)) {
            const qsizetype faults = assembly.findings.faults.size();
            assembly.claim = Sink::Claim::None;
            outgoing->bind(outgoing->playable, assembly);
            assembly.findings.faults.resize(faults);
        } else {
            outgoing.reset();
        }
    }

    void bindLayers(const Setup &setup, Assembly &assembly)
    {
        std::vector<Layer> earlier = std::exchange(layers, {});
        for (ClipLayer *part : setup.layers + QList{QPointer(setup.additive)}) {
            if (!part)
                continue;
            const auto found = std::ranges::find(earlier, part, &Layer::part);
            layers.push_back(found == earlier.end() ? Layer(part, part == setup.additive)
                                                    : std::move(*found));
            layers.back().bind(assembly);
        }
    }
};

Mixer::Mixer() = default;
Mixer::~Mixer() = default;

Findings Mixer::bind(const Setup &setup, const std::optional<Change> &change,
                     const std::shared_ptr<PartWatch> &watch)
{
    m_lifeline.interrupt();
    if (!m_graph)
        m_graph = std::make_unique<Graph>();
    m_isEvaluated = false;
    Findings findings = m_graph->bind(setup, change, watch, m_lines);
    m_isHeavy = m_graph->sink.writesPose();
    findShortcuts();
    return findings;
}

void Mixer::findShortcuts()
{
    m_shortcuts.clear();
    ClipNode *clip = m_graph->loneClip();
    m_cursor = clip ? &clip->cursor() : nullptr;
    if (!clip)
        return;
    for (const ChannelBinding &binding : clip->bindings()) {
        const auto values = m_cursor->values(size_t(binding.channel));
        m_shortcuts.push_back(
            {values.data(), values.size(), binding.property.slot.object(), binding.property});
    }
    m_firstObject = m_shortcuts.empty() ? nullptr : m_shortcuts.front().object;
}

bool Mixer::isSinkStale() const
{
    return m_graph && m_graph->sink.isStale();
}

bool Mixer::hasLostObjects() const
{
    return m_graph && m_graph->sink.hasLostObjects();
}

double Mixer::fadeLeft() const
{
    return m_cursor || !m_graph ? 0 : m_graph->fade.secondsLeft();
}

void Mixer::endFade()
{
    if (m_graph)
        m_graph->fade.end();
}

void Mixer::seekMain(double seconds)
{
    m_graph->main->node->seek(seconds);
}

void Mixer::seekLayers(double seconds)
{
    for (Layer &layer : m_graph->layers)
        layer.seek(seconds);
}

void Mixer::advanceGraph(const Step &step)
{
    Graph &graph = *m_graph;
    m_isEvaluated = false;
    Step own = step;
    if (graph.main->isMix)
        own.playhead = nullptr;
    const Stride stride = graph.fade.advance(*graph.main, own);
    if (graph.carrier)
        graph.carrier->add(stride);
    for (Layer &layer : graph.layers)
        layer.advance(step);
}

void Mixer::evaluate()
{
    if (m_cursor || std::exchange(m_isEvaluated, true))
        return;
    m_graph->prefetchFrame();
    m_graph->evaluate(m_graph->frame);
}

void Mixer::prefetch(Lead lead) const
{
    if (m_cursor && lead == Lead::Near) {
        m_cursor->prefetch();
        prefetchLines(m_shortcuts.data(), 2);
        prefetchLines(m_firstObject, 1);
    } else if (m_isEvaluated && lead == Lead::Near) {
        m_graph->prefetchFrame();
        m_graph->sink.prefetch();
    } else if (m_isEvaluated) {
        prefetchLines(m_graph.get(), (sizeof(Graph) - sizeof(Fade)) / CacheLine + 2);
    } else if (!m_cursor && lead == Lead::Near) {
        for (const void *line : m_lines)
            prefetchLines(line, 1);
    } else if (!m_cursor) {
        prefetchLines(static_cast<const void *>(m_lines.data()),
                      m_lines.size() * sizeof(void *) / CacheLine + 1);
    }
}

void Mixer::write(double time)
{
    m_lifeline.interrupt();
    const Lifeline::Watch watch(m_lifeline);
    if (m_cursor) {
        m_cursor->sample(time);
        for (size_t i = 0; watch.isCurrent() && i < m_shortcuts.size(); ++i) {
            if (i + PrefetchLead < m_shortcuts.size()) {
                prefetchLines(m_shortcuts[i + PrefetchLead].object, 1);
                prefetchLines(&m_shortcuts[i + PrefetchLead] + 1, 2);
            }
            const Shortcut &shortcut = m_shortcuts[i];
            shortcut.property.write({shortcut.values, shortcut.width});
        }
        return;
    }
    Graph &graph = *m_graph;
    if (std::exchange(m_isEvaluated, false)) {
        graph.sink.write(graph.frame, watch);
    } else {
        const ScratchFrame frame; // which is in the cache, unlike the graph's own
        graph.sink.prefetch();
        graph.evaluate(*frame);
        graph.sink.write(*frame, watch);
    }
    if (watch.isCurrent() && graph.carrier)
        graph.carrier->move(watch);
    if (!watch.isCurrent() || graph.fade.isActive())
        return;
    graph.outgoing.reset();
    if (graph.sink.hasLeavers())
        graph.sink.dropLeavers();
    if (!m_isHeavy)
        findShortcuts();
}

} // namespace ClipKit::Internal
