#pragma once

#include "playback/steps/frame.h"

#include <span>

namespace ClipKit::Internal {

class Writer;

/// The numbers of one thing that players share: a model's pose, or a property. It lives as long as
/// that thing does, and knows who writes it, in the order in which they were started.
class Body
{
public:
    using Numbers = SmallList<float, 4>;

    /// Those that come first are written first.
    enum class Kind : quint8 { Pose, Property, CameraAim };

    /// One player's hold on the body.
    struct Claim
    {
        Writer *writer;
        /// Where the body's numbers are in the writer's frames.
        uint32_t first;
        /// What it gave last, while others are running too.
        Numbers latest = {};
    };

    virtual ~Body() = default;
    Q_DISABLE_COPY_MOVE(Body)

    Kind kind() const { return m_kind; }
    uint32_t size() const { return uint32_t(m_ground.size()); }
    /// Whether its object has been deleted, or has another rig.
    virtual bool isGone() const = 0;

    /// What the target had at the last notice(), before any constraint.
    virtual std::span<const float> shown() const = 0;
    /// What an input of a blend has where its clip has nothing.
    virtual std::span<const float> rest() const = 0;
    /// What lies under all running players.
    Numbers &ground() { return m_ground; }

    /// Looks at the target, and takes in what others than ClipKit have done to it.
    virtual void notice() = 0;
    /// Those numbers are being written, so notice() must not take them for someone else's.
    virtual void expect(const Runs & /*runs*/) { }
    /// What is shown there stays, as the ground. It takes a notice() to finish that.
    virtual void leave(const Runs &runs) = 0;
    /// `values` are all the body's. A handler may delete anything, including this.
    virtual void write(const float *values, const Runs &runs) = 0;

    std::span<Claim> claims() { return m_claims; }
    void addClaim(Writer *writer, uint32_t first);
    void removeClaim(const Writer *writer);
    /// For when a writer has started or stopped, or animates other numbers.
    void reorder();
    /// Has the writers work out again who writes what.
    void outdateWriters() const;

protected:
    Body(Kind kind, std::span<const float> present)
        : m_kind(kind), m_ground(present.begin(), present.end())
    {
    }

private:
    Kind m_kind;
    Numbers m_ground;
    SmallList<Claim, 1> m_claims;
};

} // namespace ClipKit::Internal
