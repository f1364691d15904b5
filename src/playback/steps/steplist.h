#pragma once

#include "playback/steps/steps.h"

#include <variant>

namespace ClipKit::Internal {

/// The steps that work out one frame, and the spare frames that they need. Its memory is the
/// thread's, so that it stays in the cache from player to player, and working allocates nothing.
/// Lists nest as the stack does.
class StepList
{
public:
    using Step =
        std::variant<Steps::Sample, Steps::Copy, Steps::Blend, Steps::Average, Steps::Subtract,
                     Steps::Add, Steps::Offset, Steps::Inertialise, Steps::TakeOutRoot>;

    explicit StepList(const Layout &layout) : m_layout(layout) { }
    ~StepList()
    {
        m_store.borrowed = m_firstFrame;
        m_store.inputs.resize(m_firstInput);
    }
    Q_DISABLE_COPY_MOVE(StepList)

    /// Makes room for a graph of that many nodes, which borrow at most that many frames at once.
    static void reserve(const Layout &layout, size_t nodes, size_t frames)
    {
        constexpr size_t MostStepsOfANode = 6;
        StepList list(layout);
        while (frames-- > 0)
            list.borrow();
        list.m_store.steps.reserve(MostStepsOfANode * nodes);
        list.m_store.inputs.reserve(nodes);
    }

    /// It is not lent again until it is given back, or the list ends.
    float *borrow()
    {
        if (m_store.borrowed == m_store.frames.size())
            m_store.frames.emplace_back();
        Frame &frame = m_store.frames[m_store.borrowed++];
        if (frame.size() < m_layout.size())
            frame.resize(m_layout.size());
        return frame.data();
    }
    /// The latest ones, for steps that are yet to be added.
    void giveBack(size_t count = 1) { m_store.borrowed -= count; }

    /// Room for an Average's inputs, out of what reserve() has made.
    std::span<Steps::Average::Input> inputs(size_t count)
    {
        Q_ASSERT(m_store.inputs.size() + count <= m_store.inputs.capacity());
        m_store.inputs.resize(m_store.inputs.size() + count);
        return std::span(m_store.inputs).last(count);
    }

    template<typename Kind>
    void add(const Kind &step)
    {
        m_store.steps.emplace_back(step);
    }

    void run()
    {
        for (const Step &step : std::span(m_store.steps).subspan(m_firstStep))
            std::visit([this](const auto &kind) { Steps::run(kind, m_layout); }, step);
        m_store.steps.resize(m_firstStep);
        m_store.inputs.resize(m_firstInput);
    }

private:
    struct Store
    {
        std::vector<Step> steps;
        std::vector<Steps::Average::Input> inputs;
        std::vector<Frame> frames;
        size_t borrowed = 0;

        static Store &ofThisThread()
        {
            thread_local Store store;
            return store;
        }
    };

    const Layout &m_layout;
    Store &m_store = Store::ofThisThread();
    size_t m_firstStep = m_store.steps.size();
    size_t m_firstInput = m_store.inputs.size();
    size_t m_firstFrame = m_store.borrowed;
};

} // namespace ClipKit::Internal
