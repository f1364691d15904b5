#include <ClipKit/ClipFile>

#include <cstdio>
#include <cstdlib>

using namespace ClipKit;

namespace {

void require(bool condition, const char *promise)
{
    if (!condition) {
        std::fprintf(stderr, "Broken promise: %s\n", promise);
        std::abort();
    }
}

} // namespace

extern "C" Q_DECL_EXPORT int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    // With no path no other file is read. The key limit keeps each run short.
    const auto file =
        readClipData(QByteArray(reinterpret_cast<const char *>(data), qsizetype(size)),
                     ClipFormat::CLIPKIT_FUZZED_FORMAT, {}, {.maximumKeyCount = 2000});
    if (!file) {
        require(!file.errorString().isEmpty(), "a refusal gives its cause");
        return 0;
    }
    for (const AnimationClip &clip : file->clips) {
        require(!hasErrors(clip.validate()), "what is read is valid");
        for (const Channel &channel : clip.channels()) {
            for (const double fraction : {-1.0, 0.3, 0.77, 2.0})
                require(channel.valueAt(fraction * clip.length()).size() > 0, "it has a value");
        }
    }
    const auto saved = writeClipData({file->clips}, ClipFormat::Native);
    require(saved.isOk(), "what is read can be saved");
    const auto again = readClipData(*saved, ClipFormat::Native);
    require(again && again->clips == file->clips, ".clipkit loses nothing");
    return 0;
}
