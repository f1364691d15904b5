#include "benchmarks/ratios.h"

#include <ClipKit/ChannelBuilder>
#include <ClipKit/Mapper>

#include <Qt3DCore/QEntity>
#include <Qt3DCore/QTransform>

#include <benchmark/benchmark.h>

namespace {

/// One channel for each of that many entities.
void mapNodes(benchmark::State &state)
{
    Qt3DCore::QEntity root;
    ClipKit::AnimationClip clip;
    for (int i = 0; i < state.range(0); ++i) {
        auto *entity = new Qt3DCore::QEntity(&root);
        entity->setObjectName(QString::number(i));
        entity->addComponent(new Qt3DCore::QTransform);
        clip.appendChannel(
            ClipKit::Vector3DChannel("Location").node(entity->objectName()).key(0, {}));
    }
    std::vector<std::unique_ptr<QObject>> mappers;
    for ([[maybe_unused]] auto iteration : state)
        mappers.emplace_back(*ClipKit::createMapper(clip, &root));
}

const bool mappingScales = reportRatio("mapNodes/10000", "mapNodes/1000", "at most 15");

} // namespace

BENCHMARK(mapNodes)->Arg(1000)->Arg(10'000)->Iterations(5)->Unit(benchmark::kMillisecond);
