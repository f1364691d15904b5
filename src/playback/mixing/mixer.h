#pragma once

#include "playback/mixes/rootmotion.h"
#include "playback/mixing/assembly.h"
#include "playback/mixing/mixnode.h"

namespace ClipKit {
class ClipLayer;
}

namespace ClipKit::Internal {

class Cursor;

/// Works out what one player shows, and writes it: a clip or a mix, the one that it fades in over,
/// and the layers on top.
class Mixer
{
public:
    struct Setup
    {
        Playable main;
        QList<QPointer<ClipLayer>> layers;
        /// Behind ClipPlayer::additiveClip(), and on top of the others.
        ClipLayer *additive = nullptr;
        QPointer<RootMotion> rootMotion;
        QPointer<QObject> target;
    };

    /// A fade to the setup's main clip.
    struct Change
    {
        double seconds;
        /// Where the earlier clip was, if it is to keep moving.
        std::optional<Playhead> playhead;
    };

    Mixer();
    ~Mixer();
    Q_DISABLE_COPY_MOVE(Mixer)

    /// Finds the properties, and writes none. It comes before anything else, and again after the
    /// watch has been told of a new structure.
    Findings bind(const Setup &setup, const std::optional<Change> &change,
                  const std::shared_ptr<PartWatch> &watch);
    /// Whether the target has got another rig.
    bool isStale() const { return !m_cursor && isSinkStale(); }
    bool hasLostObjects() const;

    /// Whether it is one clip on properties, which only its own time changes.
    bool isShortcut() const { return m_cursor != nullptr; }
    double fadeLeft() const;
    void endFade();
    void seekMain(double seconds);
    void seekLayers(double seconds);
    void advance(const Step &step)
    {
        if (!m_cursor)
            advanceGraph(step);
    }

    /// Whether there is enough to evaluate() for another thread to be of use.
    bool isHeavy() const { return m_isHeavy; }
    /// Spares write() the work. It calls nobody, and any thread may do it.
    void evaluate();
    /// `time` is the main clip's. It stops early if a handler destroys the mixer, binds it or
    /// writes another pose.
    void write(double time);
    void prefetch(Lead lead) const;

private:
    class Graph;

    /// One clip alone goes from its cursor straight to the properties.
    struct Shortcut
    {
        const float *values;
        size_t width;
        /// Only for prefetching, because it may be gone.
        const void *object;
        TargetProperty property;
    };

    void advanceGraph(const Step &step);
    bool isSinkStale() const;
    void findShortcuts();

    Lifeline m_lifeline;
    /// Null unless there are shortcuts.
    Cursor *m_cursor = nullptr;
    std::vector<Shortcut> m_shortcuts;
    const void *m_firstObject = nullptr;
    bool m_isHeavy = false;
    bool m_isEvaluated = false; // and not yet written
    /// What a frame of the graph reads, a cache line each.
    std::vector<const void *> m_lines;
    std::unique_ptr<Graph> m_graph;
};

} // namespace ClipKit::Internal
