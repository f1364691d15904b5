#include "playback/graph/binder.h"

#include "playback/graph/clipnode.h"

#include <QtCore/QScopedValueRollback>

namespace ClipKit::Internal {

bool Scope::takesFromBelow(uint32_t index) const
{
    if (reference != Reference::None || !writer->animates(index))
        return false;
    if (mask)
        return (*mask)[writer->layout().maskIndex(index)] != 0;
    // A pose's rest never changes.
    return role != Writer::Main || !writer->isInPose(index) || !writer->isInMain(index);
}

void Scope::evaluate(Node &node, Frame &frame, Frame *below) const
{
    const Layout &layout = writer->layout();
    StepList steps(layout);
    float *lower = steps.borrow();
    float *result = steps.borrow();
    if (under)
        under->list(steps, lower, writer->base().data());
    else
        steps.add(Steps::Copy{lower, writer->base().data()});
    node.list(steps, result, lower);
    steps.run();
    frame.assign(result, result + layout.size());
    if (below)
        below->assign(lower, lower + layout.size());
}

bool Binder::bind(Input &input, MixInput *part)
{
    const QScopedValueRollback<MixPart *> owning(owner, part);
    if (part)
        follow(*part);
    return input.bind(part ? PartAccess::playableOf(*part) : Playable(), *this);
}

bool Input::bind(Playable next, Binder &binder)
{
    if (next.mix && binder.open.contains(next.mix)) {
        binder.warn(binder.owner, "a mix cannot contain itself, so this plays nothing");
        next.mix = nullptr;
    } else if (next.mix && binder.open.size() == Binder::DeepestMix) {
        binder.warn(binder.owner,
                    QStringLiteral("mixes nest at most %1 deep, so this plays nothing")
                        .arg(Binder::DeepestMix));
        next.mix = nullptr;
    }

    const bool isNew = isReplacedBy(next);
    playable = std::move(next);
    isMix = !playable.mix.isNull();
    if (isNew)
        node = isMix ? PartAccess::createNode(*playable.mix) : std::make_unique<ClipNode>();
    if (isMix)
        binder.follow(*playable.mix);

    const QScopedValueRollback borrowing(binder.spareFrames, binder.spareFrames + 1);
    binder.mostSpareFrames = std::max(binder.mostSpareFrames, binder.spareFrames);
    binder.open.append(playable.mix);
    node->bind(playable, binder);
    binder.open.removeLast();
    binder.nodes.push_back(node.get());
    if (isNew)
        node->restart(Playhead::Direction::Forward);
    return isNew;
}

void Input::describe(Activity activity, Activities &tree) const
{
    activity.clip = playable.clip;
    activity.mix = playable.mix;
    activity.effectiveWeight *= activity.weight;
    activity.time = isMix ? 0 : node->phase() * node->cycle();
    tree.push_back(activity);
    node->visitInputs([&](const Input &input, Activity inner) {
        inner.effectiveWeight = activity.effectiveWeight;
        inner.depth = activity.depth + 1;
        input.describe(std::move(inner), tree);
    });
}

} // namespace ClipKit::Internal
