#include "playback/sampling/compiledclip.h"

#include "playback/sampling/program.h"

namespace ClipKit {

Result<CompiledClip> CompiledClip::compile(const AnimationClip &clip)
{
    const Diagnostics diagnostics = clip.validate();
    if (hasErrors(diagnostics))
        return diagnostics;
    const auto program = Internal::compileProgram(clip);
    if (!program)
        return diagnostics + program.diagnostics();
    CompiledClip compiled;
    compiled.m_program = *program;
    return {compiled, diagnostics};
}

QString CompiledClip::name() const
{
    return m_program ? m_program->outline.name() : QString();
}

double CompiledClip::length() const
{
    return m_program ? m_program->length : 0;
}

QList<Marker> CompiledClip::markers() const
{
    return m_program ? m_program->outline.markers() : QList<Marker>();
}

qsizetype CompiledClip::channelCount() const
{
    return m_program ? qsizetype(m_program->channels.size()) : 0;
}

qsizetype CompiledClip::indexOf(const QString &name, const QString &node) const
{
    return m_program ? m_program->outline.indexOf(name, node) : -1;
}

qsizetype CompiledClip::byteSize() const
{
    if (!m_program)
        return 0;
    const auto bytesOf = [](const auto &...lists) {
        return ((lists.capacity() * sizeof(lists[0])) + ...);
    };
    const Internal::Program &p = *m_program;
    const size_t bytes = sizeof(p)
        + bytesOf(p.blocks, p.data, p.packed, p.copies, p.colors, p.runs, p.channels, p.constants);
    return qsizetype(bytes);
}

} // namespace ClipKit
