#include "playback/sampling/compiledclip.h"

#include "clip/sharedwork.h"
#include "clip/validation.h"
#include "playback/packing/packedclip.h"
#include "playback/sampling/program.h"
#include "rig/model.h"

namespace ClipKit {

Result<CompiledClip> CompiledClip::compile(const AnimationClip &clip)
{
    const Diagnostics diagnostics = clip.validate();
    if (hasErrors(diagnostics))
        return diagnostics;
    if (const auto packed = Internal::packedBehind(clip))
        return {Internal::PackedClip::compiled(packed), diagnostics};
    const auto program = Internal::compileProgram(clip);
    if (!program)
        return diagnostics + program.diagnostics();
    CompiledClip compiled;
    compiled.m_program = *program;
    return {compiled, diagnostics};
}

Result<CompiledClip> CompiledClip::pack(const AnimationClip &clip,
                                        std::optional<Tolerance> tolerance)
{
    return pack(clip, tolerance.value_or(clip.tolerance()), Model());
}

Result<CompiledClip> CompiledClip::pack(const AnimationClip &clip, Tolerance tolerance,
                                        const Model &model)
{
    using namespace Internal;
    const Diagnostics diagnostics =
        clip.validate() + errorsOf(tolerance, QStringLiteral("cannot pack: "));
    if (hasErrors(diagnostics))
        return diagnostics;
    // Packing it again would add to its error.
    if (const SharedPackedClip own = packedBehind(clip, tolerance))
        return {PackedClip::compiled(own), diagnostics};
    const Result<SharedPackedClip> packed =
        withinMemory([&] { return packClip(clip, tolerance, model); });
    if (!packed)
        return diagnostics + packed.diagnostics();
    return {PackedClip::compiled(*packed), diagnostics};
}

std::shared_ptr<const Internal::Program> Internal::Program::of(const CompiledClip &clip)
{
    return clip.m_packed ? programOf(clip.m_packed) : clip.m_program;
}

const AnimationClip &CompiledClip::outline() const
{
    static const AnimationClip none;
    return m_packed ? m_packed->outline : m_program ? m_program->outline : none;
}

QString CompiledClip::name() const
{
    return outline().name();
}

double CompiledClip::length() const
{
    return outline().length();
}

QList<Marker> CompiledClip::markers() const
{
    return outline().markers();
}

qsizetype CompiledClip::channelCount() const
{
    return outline().channels().size();
}

qsizetype CompiledClip::indexOf(const QString &name, const QString &node) const
{
    return outline().indexOf(name, node);
}

qsizetype CompiledClip::byteSize() const
{
    if (!m_program)
        return m_packed ? m_packed->byteSize() : 0;
    const auto bytesOf = [](const auto &...lists) {
        return ((lists.capacity() * sizeof(lists[0])) + ...);
    };
    const Internal::Program &p = *m_program;
    const size_t bytes = sizeof(p)
        + bytesOf(p.blocks, p.data, p.packed, p.copies, p.colors, p.runs, p.channels, p.constants);
    return qsizetype(bytes);
}

} // namespace ClipKit
