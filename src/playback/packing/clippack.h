#pragma once

#include <ClipKit/CompiledClip>

#include <QtCore/QStringList>

namespace ClipKit {

namespace Internal {
class PackFile;
}

/// The clips of a .clippack file, each of which is decoded only when it is asked for. It never
/// changes, so copies are cheap and any thread may use one.
class CLIPKIT_CORE_EXPORT ClipPack
{
public:
    /// A null pack, which has no clips.
    ClipPack() = default;

    /// Reads a file or a resource. Every message starts with the path.
    static Result<ClipPack> open(const QString &path);
    static Result<ClipPack> fromData(const QByteArray &data);

    /// One for each clip, maybe empty or repeated.
    QStringList names() const;
    /// That of the first clip that has one.
    Rig rig() const;

    /// In its packed form, ready to play. It does not keep the pack alive.
    Result<CompiledClip> compiledClip(qsizetype index) const;
    /// The first of this name.
    Result<CompiledClip> compiledClip(const QString &name) const;
    /// As a value, which makes keys only if it is asked for them, and compiles to its packed form.
    Result<AnimationClip> clip(qsizetype index) const;

private:
    std::shared_ptr<const Internal::PackFile> m_file;
    QString m_place;
};

} // namespace ClipKit
