#include "playback/packing/packfile.h"

#include <ClipKit/Sampler>

#include <cmath>
#include <cstdio>
#include <cstdlib>

using namespace ClipKit;
using Internal::PackFile;

extern "C" size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t maximumSize);

namespace {

void require(bool condition, const char *promise)
{
    if (!condition) {
        std::fprintf(stderr, "Broken promise: %s\n", promise);
        std::abort();
    }
}

void play(const AnimationClip &clip)
{
    require(!hasErrors(clip.validate()), "what is read is valid");
    const Result<CompiledClip> compiled = CompiledClip::compile(clip);
    require(compiled.isOk(), "it compiles");
    Sampler sampler(*compiled);
    for (const double fraction : {0.3, 0.01, 1.0, 0.77, 0.5}) {
        sampler.sample(fraction * clip.length());
        for (qsizetype i = 0; i < clip.channels().size(); ++i) {
            for (const float number : sampler.values(i))
                require(std::isfinite(number), "it plays finite numbers");
        }
    }
    for (Channel channel : clip.channels()) {
        channel.setComponents(channel.components());
        require(!hasErrors(channel.validate()), "its keys are valid");
    }
}

} // namespace

/// Mostly changes one part, and gives the file right checksums again.
extern "C" Q_DECL_EXPORT size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size,
                                                        size_t maximumSize, unsigned seed)
{
    QByteArrayList parts =
        PackFile::unsealed({reinterpret_cast<const char *>(data), qsizetype(size)});
    if (parts.isEmpty() || seed % 16 == 0)
        return LLVMFuzzerMutate(data, size, maximumSize);
    QByteArray &part = parts[seed / 16 % 4 == 0 ? seed / 64 % parts.size() : 0];
    const auto before = size_t(part.size());
    // Most changes keep the length, since the directory gives the lengths of its parts.
    part.resize(part.size() + (seed % 16 < 4 || before == 0 ? 64 : 0));
    const auto after = qsizetype(
        LLVMFuzzerMutate(reinterpret_cast<uint8_t *>(part.data()), before, size_t(part.size())));
    part.resize(seed % 16 < 4 ? after : qsizetype(before));
    const QByteArray file = PackFile::sealed(parts).left(qsizetype(maximumSize));
    std::copy(file.begin(), file.end(), data);
    return size_t(file.size());
}

extern "C" Q_DECL_EXPORT int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    // The key limit keeps each run short.
    const auto file =
        PackFile::open({reinterpret_cast<const char *>(data), qsizetype(size)}, 20'000);
    require(file || !file.errorString().isEmpty(), "a refusal gives its cause");
    for (qsizetype i = 0; file && i < (*file)->names().size(); ++i) {
        const Result<AnimationClip> clip = (*file)->clip(i);
        require(clip || !clip.errorString().isEmpty(), "a refusal gives its cause");
        if (!clip)
            continue;
        play(*clip);
        const auto saved =
            PackFile::write({Internal::PackedClip::compiled(*(*file)->packedClip(i))}, {});
        require(saved.isOk(), "what is read can be saved");
        require(*(*PackFile::open(*saved))->clip(0) == *clip, "saving it again loses nothing");
    }
    return 0;
}
