#include "formats/sharedfile.h"

#include <QtCore/QFile>
#include <QtCore/QTemporaryDir>

using namespace ClipKit;

/// Reads a glTF file's meshes and materials, and then writes it again with an animation changed.
extern "C" Q_DECL_EXPORT int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const QTemporaryDir folder;
    QFile file(folder.filePath("model.glb"));
    if (!file.open(QIODevice::WriteOnly)
        || file.write(reinterpret_cast<const char *>(data), qint64(size)) < 0)
        std::abort();
    file.close();

    // The limits keep each run short.
    const ReadOptions limits{.maximumFileSize = 4'000'000, .maximumKeyCount = 5000};
    const auto shared = *Internal::SharedFile::open(file.fileName(), limits);
    if (!shared)
        return 0;
    if (const auto model = shared->model(); !model && model.errorString().isEmpty())
        std::abort();
    AnimationClip clip = *shared->clip(0);
    clip.setChannels(clip.channels().mid(1));
    clip.setTolerance({0.1, 10});
    const auto written =
        writeClipData({{clip}, file.fileName()}, ClipFormat::Glb, {}, {.model = limits});
    if (!written && written.errorString().isEmpty())
        std::abort();
    return 0;
}
