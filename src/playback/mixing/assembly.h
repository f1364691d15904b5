#pragma once

#include "playback/mixes/partaccess.h"
#include "playback/mixing/sink.h"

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
    Findings findings;
};

} // namespace ClipKit::Internal
