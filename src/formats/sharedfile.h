#pragma once

#include "formats/clipfile.h"

#include <ClipKit/CompiledClip>
#include <ClipKit/Model>

#include <memory>

namespace ClipKit::Internal {

/// The one load of a file, however many users it has. Each part is made when first asked for, and
/// all is freed with the last handle. Any thread may call anything. Messages start with the path.
class CLIPKIT_FORMATS_EXPORT SharedFile
{
public:
    using Handle = std::shared_ptr<const SharedFile>;

    /// The handle that others hold, unless the file has changed since. The warnings are about the
    /// file as a whole. `options.progress` is not called.
    static Result<Handle> open(const QString &path, const ReadOptions &options = {});
    /// The open glTF file that a rig came from, if there is one.
    static Handle withModelOf(const Rig &rig);
    ~SharedFile();

    /// False once any of files() has changed on disk.
    bool isCurrent() const;
    /// An error if it ends less cleanly than it did `before`, as when it is still being written.
    Diagnostics faultsOfEnding(const SharedFile &before) const;
    /// The file itself, and the buffers and images that have been asked for so far.
    QStringList files() const;

    /// One for each animation, maybe empty or repeated.
    const QStringList &animationNames() const;
    /// The first animation of this name. The error lists the names that there are.
    Result<qsizetype> indexOf(const QString &animationName) const;
    /// As an AnimationClipLoader chooses: by the URL's `animationIndex` or `animationName`, or else
    /// the first.
    Result<qsizetype> indexAskedBy(const QUrl &url) const;

    /// Null if the file has none.
    const Rig &rig() const;

    Result<AnimationClip> clip(qsizetype index) const;
    Result<CompiledClip> compiledClip(qsizetype index) const;
    /// Only glTF has one. Reading it does not hold up clip().
    Result<Model> model() const;

private:
    struct Content;

    SharedFile(const QString &path, const ReadOptions &options);

    std::unique_ptr<Content> d;
};

} // namespace ClipKit::Internal
