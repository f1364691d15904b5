#include "formats/codecs.h"
#include "formats/modelfile.h"
#include "playback/packing/packfile.h"

namespace ClipKit::Internal {
namespace {

/// The model whose meshes a distance has to hold for, as far as they can be read.
Model modelToPackFor(const ClipFile &file, Writing &writing)
{
    const auto hasDistance = [](const AnimationClip &clip) {
        return clip.tolerance().absolute > 0 && !clip.rig().isNull();
    };
    if (!writing.options().includeModel || file.modelPath.isEmpty()
        || std::ranges::none_of(file.clips, hasDistance))
        return {};
    const Result<Model> model = readModelFile(file.modelPath, writing.options().model);
    if (!model)
        writing.note("the tolerance holds for the joints alone: " + model.errorString());
    return *model;
}

} // namespace

std::shared_ptr<const PackFile> openPack(const QByteArray &data, const Reading &reading)
{
    return valueOrRefuse(PackFile::open(data, reading.options().maximumKeyCount));
}

ClipFile readPack(const QByteArray &data, Reading &reading)
{
    const std::shared_ptr<const PackFile> pack = openPack(data, reading);
    ClipFile file;
    for (qsizetype i = 0; i < pack->names().size(); ++i) {
        for (const Channel &channel :
             file.clips.emplace_back(valueOrRefuse(pack->clip(i))).channels())
            reading.countKeys(double(channel.keyFrameCount()));
        reading.reportProgress(double(i + 1) / double(pack->names().size()));
    }
    return file;
}

QByteArray writePack(const ClipFile &file, Writing &writing)
{
    const Model model = modelToPackFor(file, writing);
    QList<CompiledClip> clips;
    for (const AnimationClip &clip : file.clips) {
        const QString place = describeClip(clip.name(), clips.size()) + ": ";
        clips.append(valueOrRefuse(CompiledClip::pack(clip, clip.tolerance(), model), place));
        for (const Marker &marker : clip.markers())
            writing.valueOf(marker); // for its note
        for (const Channel &channel : clip.channels()) {
            writing.noteUnrolling(channel, clip.length());
            writing.finished(channel);
        }
    }
    return valueOrRefuse(PackFile::write(clips, writing.origin()));
}

} // namespace ClipKit::Internal
