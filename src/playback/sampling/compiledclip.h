#pragma once

#include <ClipKit/AnimationClip>

#include <memory>

namespace ClipKit {

namespace Internal {
struct Program;
}

/// A clip laid out for fast sampling. It never changes, so copies are cheap, and any number of
/// samplers and players on any threads can share one.
class CLIPKIT_CORE_EXPORT CompiledClip
{
public:
    /// A null clip, which has no channels.
    CompiledClip() = default;

    /// Fails if the clip is not valid. The result does not keep `clip`'s keys alive.
    static Result<CompiledClip> compile(const AnimationClip &clip);

    bool isNull() const { return !m_program; }
    QString name() const;
    double length() const;
    QList<Marker> markers() const;

    /// Channels have the indices that they had in the AnimationClip.
    qsizetype channelCount() const;
    /// As AnimationClip::indexOf().
    qsizetype indexOf(const QString &name, const QString &node = {}) const;

    /// The memory that the curves take, without names and markers.
    qsizetype byteSize() const;

    /// Whether both are copies of one compilation.
    bool operator==(const CompiledClip &) const = default;

private:
    friend struct Internal::Program;
    std::shared_ptr<const Internal::Program> m_program;
};

} // namespace ClipKit
