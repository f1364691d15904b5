#pragma once

#include "playback/body/writer.h"
#include "playback/graph/node.h"
#include "playback/mixes/partaccess.h"

namespace ClipKit::Internal {

class ClipNode;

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

/// What holds for all the nodes of the main clip, or of one layer.
struct Scope
{
    /// What the values of its clips are measured from. With any, its frames hold differences.
    enum class Reference : quint8 { None, Zero, Identity, FirstFrame };

    Writer *writer = nullptr;
    Writer::Role role = Writer::Main;
    Reference reference = Reference::None;
    /// For a layer: the node that it lies on, and by mask index what it animates.
    Node *under = nullptr;
    std::shared_ptr<const Frame> mask = {};

    /// Whether a clip that lacks this number takes it from below, and not from the rest.
    bool takesFromBelow(uint32_t index) const;
    /// Works out a node's frame at once, and if asked for the one below it.
    void evaluate(Node &node, Frame &frame, Frame *below = nullptr) const;
};

/// One round of binding a player's nodes to its target.
class Binder
{
public:
    /// Nodes call each other, so this bounds the stack.
    static constexpr qsizetype DeepestMix = 64;

    Binder(Writer &writer, QObject *target, std::shared_ptr<PartWatch> watch)
        : writer(writer), target(target), watch(std::move(watch))
    {
    }

    /// The player is to hear of this part's changes.
    void follow(MixPart &part) const { PartAccess::watch(part, watch); }
    void warn(MixPart *part, const QString &message) { findings.faults.append({part, message}); }
    /// Binds the clip or mix of a point, a state or a layer. True if the node is new.
    bool bind(Input &input, MixInput *part);

    Writer &writer;
    QObject *target;
    std::shared_ptr<PartWatch> watch;
    /// Frames from before this round mean nothing.
    bool hasNewLayout = false;
    /// Known when the nodes finish binding, and kept for as long as they are.
    const RootTrack *root = nullptr;

    const Scope *scope = nullptr;
    /// The part whose clip is being bound.
    MixPart *owner = nullptr;
    /// The mixes that are being bound, from the outermost in.
    QList<const Mix *> open;

    /// All of them, each after its inputs.
    std::vector<Node *> nodes;
    std::vector<ClipNode *> clips;
    /// How many spare frames are in use where a node is listed, and the most anywhere.
    size_t spareFrames = 0;
    size_t mostSpareFrames = 0;
    Findings findings;
};

} // namespace ClipKit::Internal
