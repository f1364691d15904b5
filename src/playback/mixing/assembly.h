#pragma once

#include "playback/mixes/partaccess.h"
#include "playback/mixing/sink.h"
#include "playback/sampling/prefetch.h"

namespace ClipKit::Internal {

class ClipNode;
class Fade;

/// What binding a player has found.
struct Findings
{
    struct Fault
    {
        /// Null for the player itself.
        QPointer<MixPart> culprit;
        QString message;
    };

    QList<Fault> faults;
    /// As in Bindings.
    QObjectList loaders;
    /// Some channel has no property.
    bool isIncomplete = false;
};

/// One round of binding a player's nodes to its target.
class Assembly
{
public:
    /// What the values of the clips that are being bound are measured from.
    enum class Reference : quint8 { None, Identity, FirstFrame };
    /// Nodes call each other, so this bounds the stack.
    static constexpr qsizetype DeepestMix = 64;

    Assembly(Sink &sink, QObject *target, std::shared_ptr<PartWatch> watch)
        : sink(sink), target(target), watch(std::move(watch))
    {
    }

    /// The player is to hear of this part's changes.
    void follow(MixPart &part) const { PartAccess::watch(part, watch); }
    /// Notes memory that is to be prefetched for each frame.
    void readsEachFrame(const void *begin, const void *end)
    {
        for (const char *at = static_cast<const char *>(begin); at < end;
             at += CacheLine - quintptr(at) % CacheLine)
            lines.push_back(at);
    }
    template<typename Object>
    void readsEachFrame(const Object &object)
    {
        readsEachFrame(&object, &object + 1);
    }
    void warn(MixPart *part, const QString &message) { findings.faults.append({part, message}); }

    Sink &sink;
    QObject *target;
    std::shared_ptr<PartWatch> watch;
    /// Frames from before this round mean nothing.
    bool hasNewLayout = false;
    Sink::Claim claim = Sink::Claim::Main;
    Reference reference = Reference::None;
    /// The part whose clip is being bound.
    MixPart *owner = nullptr;
    /// The mixes that are being bound, from the outermost in.
    QList<const Mix *> open;
    qsizetype depth = 0;

    // These need the frame's final layout.
    std::vector<ClipNode *> clips;
    std::vector<std::pair<Fade *, Reference>> fades;
    std::vector<const void *> lines;
    Findings findings;
};

} // namespace ClipKit::Internal
