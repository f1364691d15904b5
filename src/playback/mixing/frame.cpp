#include "playback/mixing/frame.h"

#include "playback/sampling/interned.h"

#include <deque>

namespace ClipKit::Internal {
namespace {

struct ScratchStack
{
    std::deque<Frame> frames;
    size_t used = 0;
};

thread_local ScratchStack scratchStack;

} // namespace

void Frame::growTo(size_t turnFloats, size_t numberFloats)
{
    for (const size_t size = 4 * inWholeVectors(turnFloats / 4); turns.size() < size;)
        turns.insert(turns.end(), {1, 0, 0, 0});
    numbers.resize(std::max(numbers.size(), inWholeVectors(numberFloats)));
}

ScratchFrame::ScratchFrame()
{
    ScratchStack &stack = scratchStack;
    if (stack.used == stack.frames.size())
        stack.frames.emplace_back();
    m_frame = &stack.frames[stack.used++];
}

ScratchFrame::~ScratchFrame()
{
    --scratchStack.used;
}

void ScratchFrame::reserve(int count, const Frame &like)
{
    const ScratchFrame frame;
    frame->turns.reserve(like.turns.size());
    frame->numbers.reserve(like.numbers.size());
    if (count > 1)
        reserve(count - 1, like);
}

void blendInto(Frame &frame, const Frame &other, double share, const Mask *mask)
{
    blendRotations(frame.turns.data(), other.turns.data(), frame.turns.size() / 4, float(share),
                   mask ? mask->turns.data() : nullptr);
    blendNumbers(frame.numbers.data(), other.numbers.data(), frame.numbers.size(), float(share),
                 mask ? mask->numbers.data() : nullptr);
}

std::shared_ptr<const Mask> sharedMask(Mask mask)
{
    const size_t hash =
        qHashBits(mask.turns.data(), mask.turns.size() * sizeof(float),
                  qHashBits(mask.numbers.data(), mask.numbers.size() * sizeof(float)));
    return interned(std::move(mask), hash);
}

} // namespace ClipKit::Internal
