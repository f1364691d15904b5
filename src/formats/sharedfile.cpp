#include "formats/sharedfile.h"

#include "clip/sharedwork.h"
#include "formats/codecs.h"
#include "formats/gltf/gltfdocument.h"
#include "playback/packing/packfile.h"

#include <QtCore/QFileInfo>
#include <QtCore/QUrlQuery>

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>

namespace ClipKit::Internal {

namespace {

struct OpenFiles
{
    // The folder counts too, because the buffers of a file that is a link are beside the link.
    using Key = std::tuple<QString, QString, bool, qint64, qsizetype, QString, QString>;

    std::mutex mutex;
    std::map<Key, std::weak_ptr<const SharedFile>> byKey;
};

OpenFiles &allOpenFiles()
{
    static OpenFiles files;
    return files;
}

} // namespace

struct SharedFile::Content
{
    struct Animation
    {
        Once<AnimationClip> clip;
        Once<CompiledClip> compiled;
    };

    Content(const QString &path, const ReadOptions &options)
        : path(path), reading(path, options) { }

    bool read()
    {
        const ClipFormat format = readableFormatOf(path);
        const QByteArray data = reading.load(path);
        if (isGltf(format)) {
            gltf.emplace(data, reading);
            gltf->compact();
            rig = gltf->rig();
            for (const GltfTables::Animation &animation : gltf->tables().animations)
                names.append(animation.name);
        } else if (format == ClipFormat::Packed) {
            pack = openPack(data, reading);
            rig = pack->rig();
            names = pack->names();
        } else {
            clips = decode(data, format, reading).clips;
            rig = clips.value(0).rig();
            for (const AnimationClip &clip : std::as_const(clips))
                names.append(clip.name());
        }
        animations = std::vector<Animation>(size_t(names.size()));
        hasModel = gltf.has_value();
        return true;
    }

    /// Each part has a reading of its own, so that it has its own warnings and can have a thread.
    template<typename T, typename Work>
    Result<T> readPart(const Work &work) const
    {
        Reading own = reading.branch();
        return attempt<T>(path, [&] {
            GltfDocument document(*gltf, own);
            T part = work(document);
            return std::pair{std::move(part), own.warnings()};
        });
    }

    QString path;
    Reading reading;
    Once<bool> opened;
    std::atomic<bool> hasModel = false; // set last
    std::optional<GltfDocument> gltf;
    std::shared_ptr<const PackFile> pack;
    QList<AnimationClip> clips; // of other formats, which are read whole
    QStringList names;
    Rig rig;
    std::vector<Animation> animations;
    Once<Model> model;
};

SharedFile::SharedFile(const QString &path, const ReadOptions &options)
    : d(std::make_unique<Content>(path, options))
{
}

SharedFile::~SharedFile() = default;

Result<SharedFile::Handle> SharedFile::open(const QString &path, const ReadOptions &options)
{
    using Key = OpenFiles::Key;
    auto &[mutex, openFiles] = allOpenFiles();
    const QFileInfo info(path);
    const Key key{info.exists() ? info.canonicalFilePath() : path,
                  info.dir().canonicalPath(),
                  options.allowOutsideBuffers,
                  options.maximumFileSize,
                  options.maximumKeyCount,
                  options.timeColumn,
                  options.timeUnit};
    Handle file;
    {
        const std::scoped_lock lock(mutex);
        std::erase_if(openFiles, [](const auto &entry) { return entry.second.expired(); });
        file = openFiles[key].lock();
        if (!file || !file->isCurrent()) {
            ReadOptions kept = options;
            kept.progress = {};
            file.reset(new SharedFile(path, kept));
            openFiles[key] = file;
        }
    }
    Content &content = *file->d;
    const Result<bool> &opened = content.opened.get([&content] {
        return attempt<bool>(content.path, [&content] {
            return std::pair<bool, Diagnostics>{content.read(), content.reading.warnings()};
        });
    });
    if (!opened)
        return opened.diagnostics();
    return {file, opened.diagnostics()};
}

SharedFile::Handle SharedFile::withModelOf(const Rig &rig)
{
    const std::scoped_lock lock(allOpenFiles().mutex);
    for (const auto &[key, known] : allOpenFiles().byKey) {
        if (Handle file = known.lock(); file && file->d->hasModel && file->rig().isSharedWith(rig))
            return file;
    }
    return {};
}

bool SharedFile::isCurrent() const
{
    return d->reading.files().areCurrent();
}

Diagnostics SharedFile::faultsOfEnding(const SharedFile &before) const
{
    const Ending ending = d->reading.ending();
    if (ending <= before.d->reading.ending())
        return {};
    return atPath(
        d->path,
        {Diagnostic::error(ending == Ending::Cut
                               ? "the file ends too early"
                               : "the file ends too early, or lacks its last line break")});
}

QStringList SharedFile::files() const
{
    return d->reading.files().paths();
}

const QStringList &SharedFile::animationNames() const
{
    return d->names;
}

Result<qsizetype> SharedFile::indexOf(const QString &animationName) const
{
    const Result<qsizetype> found = findAnimation(d->names, animationName);
    return found ? found : atPath(d->path, found.diagnostics());
}

Result<qsizetype> SharedFile::indexAskedBy(const QUrl &url) const
{
    const QUrlQuery query(url);
    bool hasIndex = false;
    const int index = query.queryItemValue(QStringLiteral("animationIndex")).toInt(&hasIndex);
    const QString name = query.queryItemValue(QStringLiteral("animationName"), QUrl::FullyDecoded);
    return (hasIndex && index >= 0) || name.isEmpty() ? qsizetype(std::max(index, 0))
                                                      : indexOf(name);
}

const Rig &SharedFile::rig() const
{
    return d->rig;
}

Result<AnimationClip> SharedFile::clip(qsizetype index) const
{
    if (const Result<qsizetype> found = findAnimation(d->names, index); !found)
        return atPath(d->path, found.diagnostics());
    if (d->pack) {
        return d->animations[size_t(index)].clip.get([&] {
            const Result<AnimationClip> clip = d->pack->clip(index);
            return clip ? clip : atPath(d->path, clip.diagnostics());
        });
    }
    if (!d->gltf)
        return d->clips.at(index);
    return d->animations[size_t(index)].clip.get([&] {
        return d->readPart<AnimationClip>(
            [index](GltfDocument &document) { return readGltfClip(document, index); });
    });
}

Result<CompiledClip> SharedFile::compiledClip(qsizetype index) const
{
    const Result<AnimationClip> source = clip(index);
    if (!source)
        return source.diagnostics();
    return d->animations[size_t(index)].compiled.get(
        [&source] { return CompiledClip::compile(*source); });
}

Result<Model> SharedFile::model() const
{
    if (!d->gltf)
        return atPath(d->path, {Diagnostic::error("it holds no model; only glTF files do")});
    return d->model.get([this] { return d->readPart<Model>(readGltfModel); });
}

} // namespace ClipKit::Internal
