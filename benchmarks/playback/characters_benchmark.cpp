#include "cast.h"
#include "ratios.h"
#include "support/handdriver.h"

#include <ClipKit/BlendSpace>
#include <ClipKit/ClipLayer>
#include <ClipKit/PoseTarget>

#include <benchmark/benchmark.h>

#include <deque>

using namespace ClipKit;

namespace {

class Body : public PoseTarget
{
public:
    explicit Body(const Rig &rig) : PoseTarget(rig), palette(size_t(rig.skins()[0].joints.size()))
    {
    }

    std::vector<Affine> palette;

private:
    void poseWritten() override
    {
        static std::vector<Affine> world(size_t(Cast::get().walk.rig().nodeCount()));
        PoseTarget::poseWritten();
        computeWorld(pose(), world);
        computePalette(pose().rig(), 0, world, palette);
    }
};

constexpr float Gradient = 0.2F;

/// Feet on a slope, and a look at something.
struct Reactions
{
    explicit Reactions(Body &body)
    {
        feet.setGround([](QVector3D at) { return Gradient * at.z(); });
        look.setNode("head");
        look.setGoal({2, 2, 3});
        body.setConstraints({&feet, &look});
    }

    FootPlacement feet;
    LookAt look;
};

struct Character
{
    Character(const std::array<CompiledClip, 3> &clips, int index, bool reacts)
        : body(Cast::get().walk.rig())
    {
        if (reacts)
            reactions = std::make_unique<Reactions>(body);
        speed = float(1 + 4 * Cast::blendOf(index));
        gaits.addPoint(clips[0], 0);
        gaits.addPoint(clips[1], 1);
        gaits.setX(Cast::blendOf(index));
        layer.setClip(clips[2]);
        layer.setMask({Cast::get().upperBody});
        layer.setWeight(Cast::LayerWeight);
        player.setTarget(&body);
        player.setClip(&gaits);
        player.setLayers({&layer});
        player.seek(Cast::headStartOf(index));
        player.start();
    }

    void climb(float seconds)
    {
        way = way > 100 ? 0 : way + speed * seconds;
        body.setSceneTransform({{1, 0, 0, 0, 0, 1, 0, Gradient * way, 0, 0, 1, way}});
    }

    float speed = 0;
    float way = 0;
    Body body;
    std::unique_ptr<Reactions> reactions;
    BlendSpace gaits;
    ClipLayer layer;
    ClipPlayer player;
};

/// One frame, from the clock's tick to the skinning palettes.
void moveCharacters(benchmark::State &state, bool isPacked, bool climbs = false,
                    bool reacts = false)
{
    const Cast &cast = Cast::get();
    const auto compiled = [isPacked](const AnimationClip &clip) {
        return isPacked ? *CompiledClip::pack(clip, Tolerance{.absolute = 1e-4})
                        : *CompiledClip::compile(clip);
    };
    const std::array clips{compiled(cast.walk), compiled(cast.run), compiled(cast.layer)};

    Testing::HandDriver driver;
    std::deque<Character> all;
    for (int i = 0; i < Cast::Size; ++i)
        all.emplace_back(clips, i, reacts);
    driver.step(16);
    const std::vector<Affine> first = all.back().body.palette;
    for ([[maybe_unused]] const auto pass : state) {
        for (size_t i = 0; climbs && i < all.size(); ++i)
            all[i].climb(0.016F);
        driver.tick(16);
    }
    if (all.back().body.palette == first)
        state.SkipWithError("nothing moved");

    for (const AnimationClip &clip : cast.clips)
        state.counters["kB of all clips"] += double(compiled(clip).byteSize()) / 1000;
}

void characters(benchmark::State &state)
{
    moveCharacters(state, false);
}

void charactersPacked(benchmark::State &state)
{
    moveCharacters(state, true);
}

void charactersClimbing(benchmark::State &state)
{
    moveCharacters(state, false, true);
}

void charactersReacting(benchmark::State &state)
{
    moveCharacters(state, false, true, true);
}

BENCHMARK(characters)->Unit(benchmark::kMillisecond);
BENCHMARK(charactersPacked)->Unit(benchmark::kMillisecond);
BENCHMARK(charactersClimbing)->Unit(benchmark::kMillisecond);
BENCHMARK(charactersReacting)->Unit(benchmark::kMillisecond);
const bool reactingIsCheap = reportRatio("charactersReacting", "charactersClimbing", "at most 2");

} // namespace
