#pragma once

#include <ClipKit/AnimationClip>

#include <memory>

namespace ClipKit {

class Model;

namespace Internal {
struct PackedClip;
struct Program;
} // namespace Internal

/// A clip laid out for fast sampling. It never changes, so copies are cheap, and any number of
/// samplers and players on any threads can share one.
class CLIPKIT_CORE_EXPORT CompiledClip
{
public:
    /// A null clip, which has no channels.
    CompiledClip() = default;

    /// Fails if the clip is not valid. The result does not keep `clip`'s keys alive. A clip from a
    /// .clippack file whose curves have not been changed gives its packed form.
    static Result<CompiledClip> compile(const AnimationClip &clip);

    /// The same in a fraction of the memory, by default within the clip's own tolerance. If the
    /// clip knows its rig, an absolute tolerance is how far any node, and any point round it at a
    /// sixtieth of the rig's size, may stray in the rig's space.
    static Result<CompiledClip> pack(const AnimationClip &clip,
                                     std::optional<Tolerance> tolerance = {});
    /// The same, where an absolute tolerance also holds for the model's vertices.
    static Result<CompiledClip> pack(const AnimationClip &clip, Tolerance tolerance,
                                     const Model &model);

    bool isNull() const { return !m_program && !m_packed; }
    bool isPacked() const { return m_packed != nullptr; }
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
    friend struct Internal::PackedClip;
    friend struct Internal::Program;
    const AnimationClip &outline() const;

    // At most one of these is set.
    std::shared_ptr<const Internal::Program> m_program;
    std::shared_ptr<const Internal::PackedClip> m_packed;
};

} // namespace ClipKit
