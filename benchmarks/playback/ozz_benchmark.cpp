#include "cast.h"
#include "joints.h"
#include "ratios.h"

#include <ClipKit/Pose>

#include <benchmark/benchmark.h>
#include <ozz/animation/offline/animation_builder.h>
#include <ozz/animation/offline/raw_animation.h>
#include <ozz/animation/offline/raw_skeleton.h>
#include <ozz/animation/offline/skeleton_builder.h>
#include <ozz/animation/runtime/animation.h>
#include <ozz/animation/runtime/blending_job.h>
#include <ozz/animation/runtime/local_to_model_job.h>
#include <ozz/animation/runtime/sampling_job.h>
#include <ozz/animation/runtime/skeleton.h>
#include <ozz/base/maths/soa_transform.h>

#include <deque>

// The same work as the other benchmarks', done by ozz-animation.
namespace {

namespace Offline = ozz::animation::offline;
using ClipKit::AnimationClip;
using ClipKit::Rig;
using ozz::animation::Animation;
using ozz::animation::SamplingJob;
using SoaPose = ozz::vector<ozz::math::SoaTransform>;

/// ozz numbers the joints depth first.
int jointOf(const Rig &rig, int node)
{
    return int(rig.order().indexOf(node));
}

ozz::unique_ptr<Animation> animationOf(const AnimationClip &clip, float secondsBetweenSnapshots = 0)
{
    const Rig &rig = clip.rig();
    Offline::RawAnimation raw;
    raw.duration = float(std::max(clip.length(), 1e-3));
    raw.tracks.resize(size_t(rig.isNull() ? JointCount : rig.nodeCount()));
    for (const ClipKit::Channel &channel : clip.channels()) {
        auto &track = raw.tracks[size_t(rig.isNull() ? channel.jointIndex()
                                                     : jointOf(rig, rig.indexOf(channel.node())))];
        for (const ClipKit::KeyFrame &key : channel.components().first().keyFrames()) {
            const auto time = float(key.time());
            const QVector4D v = channel.valueAt(time).toVector4D();
            if (channel.name() == u"Rotation")
                track.rotations.push_back({time, {v.y(), v.z(), v.w(), v.x()}});
            else if (channel.name() == u"Location")
                track.translations.push_back({time, {v.x(), v.y(), v.z()}});
            else if (channel.name() == u"Scale")
                track.scales.push_back({time, {v.x(), v.y(), v.z()}});
        }
    }
    Offline::AnimationBuilder builder;
    builder.iframe_interval = secondsBetweenSnapshots;
    return builder(raw);
}

ozz::unique_ptr<ozz::animation::Skeleton> skeletonOf(const Rig &rig)
{
    Offline::RawSkeleton raw;
    QList<std::pair<QList<int>, Offline::RawSkeleton::Joint::Children *>> pending{
        {rig.parts().roots, &raw.roots}};
    while (!pending.isEmpty()) {
        const auto [nodes, joints] = pending.takeLast();
        joints->resize(size_t(nodes.size()));
        for (qsizetype i = 0; i < nodes.size(); ++i) {
            auto &joint = (*joints)[size_t(i)];
            joint.transform = ozz::math::Transform::identity();
            pending.append({rig.nodes()[nodes[i]].children, &joint.children});
        }
    }
    return Offline::SkeletonBuilder()(raw);
}

void sampleInto(SoaPose &pose, const Animation &animation, SamplingJob::Context &context,
                double ratio)
{
    SamplingJob job;
    job.animation = &animation;
    job.context = &context;
    job.ratio = float(ratio - std::floor(ratio));
    job.output = ozz::make_span(pose);
    job.Run();
}

void ozzSample(benchmark::State &state, JointCurves curves, bool random)
{
    const auto animation = animationOf(jointClip(curves), random ? 1 : 0);
    SamplingJob::Context context(JointCount);
    SoaPose pose(size_t(animation->num_soa_tracks()));
    const QList<double> times = jointTimes(random);
    for ([[maybe_unused]] const auto pass : state) {
        for (const double time : times)
            sampleInto(pose, *animation, context, time / JointClipLength);
    }
    state.counters["bytes a joint"] = double(animation->size()) / JointCount;
}

/// What need not outlast a character's turn is shared by all, which is kindest to the cache.
void ozzCharacters(benchmark::State &state)
{
    const Cast &cast = Cast::get();
    const Rig &rig = cast.walk.rig();
    const auto skeleton = skeletonOf(rig);
    const std::array animations{animationOf(cast.walk), animationOf(cast.run),
                                animationOf(cast.layer)};
    const auto soaCount = size_t(skeleton->num_soa_joints());

    std::vector<float> upper(4 * soaCount);
    for (const int node : rig.order()) {
        const int parent = rig.parentOf(node);
        upper[size_t(jointOf(rig, node))] = rig.nodes()[node].name == cast.upperBody
            ? float(Cast::LayerWeight)
            : (parent < 0 ? 0 : upper[size_t(jointOf(rig, parent))]);
    }
    QT_WARNING_DISABLE_GCC("-Wignored-attributes")
    std::array<ozz::vector<ozz::math::SimdFloat4>, 2> masks;
    for (size_t i = 0; i < soaCount; ++i) {
        masks[1].push_back(ozz::math::simd_float4::LoadPtrU(&upper[4 * i]));
        masks[0].push_back(ozz::math::simd_float4::one() - masks[1].back());
    }
    std::vector<size_t> skin;
    for (const int node : rig.skins()[0].joints)
        skin.push_back(size_t(jointOf(rig, node)));
    const ozz::vector<ozz::math::Float4x4> inverseBinds(skin.size(),
                                                        ozz::math::Float4x4::identity());

    struct OzzCharacter
    {
        std::array<SamplingJob::Context, 3> contexts;
        ozz::vector<ozz::math::Float4x4> palette;
        double blend;
        double time;
    };
    std::deque<OzzCharacter> all(Cast::Size);
    for (int i = 0; i < Cast::Size; ++i) {
        OzzCharacter &character = all[size_t(i)];
        for (SamplingJob::Context &context : character.contexts)
            context.Resize(skeleton->num_joints());
        character.palette.resize(skin.size());
        character.blend = Cast::blendOf(i);
        character.time = Cast::headStartOf(i);
    }

    std::array<SoaPose, 4> poses;
    poses.fill(SoaPose(soaCount));
    ozz::vector<ozz::math::Float4x4> models(size_t(skeleton->num_joints()));
    for ([[maybe_unused]] const auto pass : state) {
        for (OzzCharacter &character : all) {
            character.time += 0.016;
            const double cycle =
                std::lerp(animations[0]->duration(), animations[1]->duration(), character.blend);
            const std::array weights{1 - character.blend, character.blend, 1.0};
            std::array<ozz::animation::BlendingJob::Layer, 3> layers;
            for (size_t i = 0; i < 3; ++i) {
                sampleInto(poses[i], *animations[i], character.contexts[i],
                           character.time / (i < 2 ? cycle : animations[i]->duration()));
                layers[i].transform = ozz::make_span(poses[i]);
                layers[i].weight = float(weights[i]);
                layers[i].joint_weights = ozz::make_span(masks[i / 2]);
            }
            ozz::animation::BlendingJob blend;
            blend.layers = {layers.data(), layers.size()};
            blend.rest_pose = skeleton->joint_rest_poses();
            blend.output = ozz::make_span(poses[3]);
            ozz::animation::LocalToModelJob toModel;
            toModel.skeleton = skeleton.get();
            toModel.input = ozz::make_span(poses[3]);
            toModel.output = ozz::make_span(models);
            if (!blend.Run() || !toModel.Run())
                state.SkipWithError("a job was refused");
            for (size_t joint = 0; joint < skin.size(); ++joint)
                character.palette[joint] = models[skin[joint]] * inverseBinds[joint];
        }
    }
    for (const AnimationClip &clip : cast.clips)
        state.counters["kB of all clips"] += double(animationOf(clip)->size()) / 1000;
}

BENCHMARK(ozzCharacters)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(ozzSample, linear, JointCurves::Linear, false);
BENCHMARK_CAPTURE(ozzSample, linearRandom, JointCurves::Linear, true);
BENCHMARK_CAPTURE(ozzSample, ownTimes, JointCurves::OwnTimes, false);
BENCHMARK_CAPTURE(ozzSample, ownTimesRandom, JointCurves::OwnTimes, true);

const bool ozzRatios = reportRatio("characters", "ozzCharacters", "at most 0.33")
    && reportRatio("charactersPacked", "ozzCharacters", "at most 0.33")
    && reportRatio("sample/linear", "ozzSample/linear", "at most 0.5")
    && reportRatio("sample/linearRandom", "ozzSample/linearRandom", "at most 0.25")
    && reportRatio("sample/ownTimes", "ozzSample/ownTimes", "at most 1")
    && reportRatio("sample/ownTimesRandom", "ozzSample/ownTimesRandom", "at most 1");

} // namespace
