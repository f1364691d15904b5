#include "formats/sharedfile.h"
#include "ratios.h"

#include <ClipKit/ClipPack>
#include <ClipKit/Sampler>

#include <QtCore/QFile>
#include <QtCore/QTemporaryDir>

#include <benchmark/benchmark.h>

using namespace ClipKit;

namespace {

QString referencePath(const char *name)
{
    return QStringLiteral(CLIPKIT_SOURCE_DIR "/../shared/data/") + name;
}

/// To be packed within 0.1 mm, for a file whose unit is this many centimetres.
ClipFile toPack(const char *name, double centimetres)
{
    ClipFile file{readClipFile(referencePath(name))->clips};
    for (AnimationClip &clip : file.clips)
        clip.setTolerance({.absolute = 0.01 / centimetres});
    return file;
}

void pack(benchmark::State &state, const char *name, double centimetres)
{
    const ClipFile file = toPack(name, centimetres);
    if (file.clips.isEmpty())
        return state.SkipWithError("the reference data is not there");
    QByteArray data;
    for ([[maybe_unused]] const auto pass : state)
        data = *writeClipData(file, ClipFormat::Packed);

    state.counters["bytes on disk"] = double(data.size());
    const ClipPack packed = *ClipPack::fromData(data);
    for (qsizetype i = 0; i < file.clips.size(); ++i) {
        state.counters["packed"] += double(packed.compiledClip(i)->byteSize());
        state.counters["compiled"] += double(CompiledClip::compile(file.clips[i])->byteSize());
    }
}

BENCHMARK_CAPTURE(pack, mannequin, "characters/Mannequin.glb", 100)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(pack, pab, "characters/pab_locomotions.glb", 100)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(pack, dab, "bvh/fair_dab.bvh", 3.78)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(pack, cmu, "bvh/cmu_example.bvh", 5.64)->Unit(benchmark::kMillisecond);

/// From a path to a pose, as a clip's `source` goes.
void firstPose(benchmark::State &state, const char *name, const char *animation, bool isPacked)
{
    const QTemporaryDir folder;
    const QString path = isPacked ? folder.filePath("clips.clippack") : referencePath(name);
    if (!QFile::exists(referencePath(name))
        || (isPacked && hasErrors(writeClipFile(path, toPack(name, 100)))))
        return state.SkipWithError("the reference data is not there");
    for ([[maybe_unused]] const auto pass : state) {
        const auto file = *Internal::SharedFile::open(path);
        benchmark::DoNotOptimize(Sampler(*file->compiledClip(*file->indexOf(animation))));
    }
}

BENCHMARK_CAPTURE(firstPose, mannequinGlb, "characters/Mannequin.glb", "Walk_Loop", false);
BENCHMARK_CAPTURE(firstPose, mannequinPacked, "characters/Mannequin.glb", "Walk_Loop", true);
BENCHMARK_CAPTURE(firstPose, pabGlb, "characters/pab_locomotions.glb", "walk", false);
BENCHMARK_CAPTURE(firstPose, pabPacked, "characters/pab_locomotions.glb", "walk", true);

const bool firstPoseRatios =
    reportRatio("firstPose/mannequinPacked", "firstPose/mannequinGlb", "under 0.05")
    && reportRatio("firstPose/pabPacked", "firstPose/pabGlb", "under 0.05");

} // namespace
