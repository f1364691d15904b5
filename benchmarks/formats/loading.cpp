#include "ratios.h"

#include <ClipKit/ChannelBuilder>
#include <ClipKit/ClipFile>

#include <QtCore/QFile>
#include <QtCore/QFileInfo>
#include <QtCore/QTemporaryDir>

#include <benchmark/benchmark.h>

#include <cmath>
#include <map>

#ifdef __GLIBC__
#include <malloc.h>
#endif

using namespace ClipKit;

namespace {

/// Ten nodes' locations. A key is one number at one time, so each time has three.
AnimationClip clipOf(qint64 keyCount)
{
    AnimationClip clip;
    for (int node = 0; node < 10; ++node) {
        Vector3DChannel channel("Location");
        channel.node(QString("node%1").arg(node)).interpolation(Interpolation::Linear);
        for (qint64 i = 0; i * 30 < keyCount; ++i) {
            const auto phase = float(i + node);
            channel.key(double(i) / 60, {std::sin(phase), std::cos(phase), std::sin(phase / 7)});
        }
        clip.appendChannel(channel);
    }
    return clip;
}

QByteArray unityTextOf(const AnimationClip &clip)
{
    QByteArray text = "AnimationClip:\n  m_PositionCurves:\n";
    for (const Channel &channel : clip.channels()) {
        text += "  - curve:\n      m_Curve:\n";
        for (const KeyFrame &key : channel.components().first().keyFrames()) {
            const ChannelValue value = channel.valueAt(key.time());
            text += QString::asprintf("      - time: %.9g\n        value: {x: %g, y: %g, z: %g}\n"
                                      "        inSlope: {x: 0, y: 0, z: 0}\n"
                                      "        outSlope: {x: 0, y: 0, z: 0}\n",
                                      key.time(), value[0], value[1], value[2])
                        .toLatin1();
        }
        text += "    path: " + channel.node().toLatin1() + '\n';
    }
    return text;
}

QByteArray csvTextOf(const AnimationClip &clip)
{
    QByteArray text = "time";
    for (const Channel &channel : clip.channels())
        text += QString(",%1.x,%1.y,%1.z").arg(channel.node()).toLatin1();
    for (const KeyFrame &key : clip.channels().first().components().first().keyFrames()) {
        text += '\n' + QByteArray::number(key.time(), 'g', 9);
        for (const Channel &channel : clip.channels()) {
            const ChannelValue value = channel.valueAt(key.time());
            text += QString::asprintf(",%g,%g,%g", value[0], value[1], value[2]).toLatin1();
        }
    }
    return text;
}

QString fileOf(const QString &extension, qint64 keyCount)
{
    static const QTemporaryDir folder;
    const QString path = folder.filePath(QString::number(keyCount) + '.' + extension);
    if (QFile file(path); !file.exists() && file.open(QIODevice::WriteOnly)) {
        const AnimationClip clip = clipOf(keyCount);
        file.write(extension == "anim"      ? unityTextOf(clip)
                       : extension == "csv" ? csvTextOf(clip)
                                            : *writeClipData({{clip}}, *clipFormatOf(path)));
    }
    return path;
}

double kilobytesOf(const QByteArray &field)
{
    QFile status("/proc/self/status");
    const QByteArray text = status.open(QIODevice::ReadOnly) ? status.readAll() : QByteArray();
    return text.mid(text.indexOf(field) + field.size(), 30)
        .simplified()
        .split(' ')
        .first()
        .toDouble();
}

/// Otherwise a small file would load into memory that is mapped already, and a large one not.
void returnFreedMemory()
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

/// How far resident memory rises while the file loads. Linux only; 0 elsewhere.
double peakMegabytesOf(const QString &path)
{
    returnFreedMemory();
    QFile peakReset("/proc/self/clear_refs");
    if (!peakReset.open(QIODevice::WriteOnly | QIODevice::Unbuffered) || peakReset.write("5") != 1)
        return 0;
    const double before = kilobytesOf("VmRSS:");
    const auto file = readClipFile(path);
    return (kilobytesOf("VmHWM:") - before) / 1000;
}

void load(benchmark::State &state, const QString &extension)
{
    const QString path = fileOf(extension, state.range(0));
    for ([[maybe_unused]] auto iteration : state) {
        state.PauseTiming();
        returnFreedMemory();
        state.ResumeTiming();
        if (const auto file = readClipFile(path); !file) {
            state.SkipWithError(qPrintable(file.errorString()));
            return;
        }
    }
    static std::map<QString, double> peaks;
    if (!peaks.contains(path))
        peaks[path] = peakMegabytesOf(path);
    state.counters["fileMB"] = double(QFileInfo(path).size()) / 1e6;
    state.counters["peakMB"] = peaks[path];
    if (state.range(0) == 1'000'000 && peaks.contains(fileOf(extension, 100'000)))
        state.counters["peakRatio"] = peaks[path] / peaks[fileOf(extension, 100'000)];
}

#define LOADING(extension)                                                                         \
    BENCHMARK_CAPTURE(load, extension, QString(#extension))                                        \
        ->Arg(100'000)                                                                             \
        ->Arg(1'000'000)                                                                           \
        ->Unit(benchmark::kMillisecond);                                                           \
    const bool extension##Scales =                                                                 \
        reportRatio("load/" #extension "/1000000", "load/" #extension "/100000",                   \
                    "at most 12, as for peakRatio");

LOADING(glb)
LOADING(gltf)
LOADING(clipkit)
LOADING(json)
LOADING(anim)
LOADING(bvh)
LOADING(csv)

void save(benchmark::State &state, ClipFormat format)
{
    AnimationClip clip;
    for (qint64 node = 0; node < state.range(0); ++node)
        clip.appendChannel(Vector3DChannel("Location")
                               .node(QString::number(node))
                               .key(0, {}, Interpolation::Linear)
                               .key(1, {1, 2, float(node)}));
    for ([[maybe_unused]] auto iteration : state)
        benchmark::DoNotOptimize(writeClipData({{clip}}, format).isOk());
}

#define WRITING(format)                                                                            \
    BENCHMARK_CAPTURE(save, format, ClipFormat::format)                                            \
        ->Arg(1000)                                                                                \
        ->Arg(30'000)                                                                              \
        ->Unit(benchmark::kMillisecond);                                                           \
    const bool writing##format##Scales =                                                           \
        reportRatio("save/" #format "/30000", "save/" #format "/1000", "about 30");

WRITING(Qt3DJson)
WRITING(Native)
WRITING(Glb)
WRITING(Qml)

} // namespace
