#pragma once

#include "playback/graph/layernode.h"
#include "playback/graph/mainnode.h"
#include "playback/graph/rootmover.h"
#include "playback/sampling/footprint.h"
#include "playback/sampling/segmentcopy.h"

namespace ClipKit::Internal {

class Cursor;

/// One player's nodes: it binds them, moves them on, runs their steps and has the result written.
class Mixer
{
public:
    struct Setup
    {
        Playable main;
        /// From the lowest to the topmost.
        QList<QPointer<ClipLayer>> layers;
        QPointer<RootMotion> rootMotion;
        QPointer<QObject> target;
    };

    /// A fade to the setup's main clip.
    struct Fade
    {
        double seconds;
        /// Where the earlier clip was, if that is to keep moving. Else it starts from what is
        /// shown.
        std::optional<Playhead> playhead;
        /// The clip is the same, so there is only something to hide if another player has written.
        bool onlyTakesOver = false;
    };

    /// Finds the properties, and writes none. It comes before anything else, and again after the
    /// watch has been told of a new structure.
    Findings bind(const Setup &setup, const std::optional<Fade> &fade,
                  const std::shared_ptr<PartWatch> &watch);
    /// The watch has been told of a new value.
    void outdateValues() { m_hasNewValues = true; }
    Writer &writer() { return m_writer; }

    /// Whether it is one clip on properties, which only its own time changes.
    bool isLoneClip() const { return m_cursor != nullptr; }
    double fadeLeft() const;
    void endFade();
    /// The seconds that a cycle of the main mix takes, or 0.
    double cycle() const { return m_main.input().node->cycle(); }
    void seekMain(double seconds);
    void seekLayers(double seconds);

    void advance(const Tick &tick)
    {
        if (!m_isDirect || !m_writer.isArranged())
            advanceNodes(tick);
    }
    /// `time` is the main clip's. It stops early if a handler destroys the mixer, binds it or
    /// writes another pose.
    void write(double time);

    void addTo(Footprint &footprint) const;

    // For those who only look. The playhead is the player's.
    Activities activities(const Playhead &playhead) const;
    /// What it has last written.
    Frame shown(const Playhead &playhead);
    /// Writes a frame that shown() gave while layoutCount() was what it is now.
    void showAgain(const Frame &earlier);
    quint32 layoutCount() const { return m_layoutCount; }

private:
    /// One of a lone clip's channels.
    struct Shortcut
    {
        std::span<const float> values;
        /// It is alive for as long as the writer is arranged.
        QObject *object;
        /// Only for prefetching.
        const void *privateData;
        TargetProperty property;
    };

    void bindLayers(const Setup &setup, Binder &binder);
    void startEntry(double seconds, Binder &binder);
    void prepare();
    void advanceNodes(const Tick &tick);
    void writeFrame(const Lifeline::Watch &watch);
    void tidyAfterFade();
    void findShortcuts();

    Lifeline m_lifeline;
    /// Null unless it is a lone clip.
    Cursor *m_cursor = nullptr;
    /// Whether that goes from its cursor straight to the properties, which nobody else writes.
    bool m_isDirect = false;
    bool m_hasAllObjects = false;
    bool m_hasNewValues = false;
    bool m_hasFaded = false;
    bool m_copiesSegments = false;
    SegmentCopy m_segment;
    QVarLengthArray<Shortcut, 1> m_shortcuts;
    /// The length of the frame that is yet to be written.
    double m_seconds = 0;
    /// The one that gives the result.
    Node *m_top = nullptr;
    std::unique_ptr<RootMover> m_rootMover;
    Writer m_writer;

    MainNode m_main{m_writer};
    std::vector<std::unique_ptr<LayerNode>> m_layers;
    /// Over all the others, while the player fades in from what was shown.
    std::unique_ptr<FadeNode> m_entry;
    /// Each after its inputs.
    std::vector<Node *> m_nodes;
    quint32 m_layoutCount = 0;
};

} // namespace ClipKit::Internal
