#include "qt3d/clipdata.h"

#include "qt3d/loweredclipdata.h"

#include <Qt3DAnimation/QChannel>

namespace ClipKit {
namespace {

using Qt3DAnimation::QKeyFrame;

constexpr std::array Qt3DInterpolations{QKeyFrame::BezierInterpolation,
                                        QKeyFrame::LinearInterpolation,
                                        QKeyFrame::ConstantInterpolation};
constexpr std::array OwnInterpolations{Interpolation::Constant, Interpolation::Linear,
                                       Interpolation::Bezier};

Qt3DAnimation::QChannel toQChannel(const Internal::LoweredChannel &lowered)
{
    Qt3DAnimation::QChannel channel(lowered.name);
    channel.setJointIndex(lowered.jointIndex);
    for (const Internal::LoweredComponent &source : lowered.components) {
        Qt3DAnimation::QChannelComponent component(source.name);
        for (const Internal::LoweredKey &key : source.keys) {
            QKeyFrame frame(key.coords, key.leftHandle, key.rightHandle);
            frame.setInterpolationType(Qt3DInterpolations[size_t(key.interpolation)]);
            component.appendKeyFrame(frame);
        }
        channel.appendChannelComponent(component);
    }
    return channel;
}

} // namespace

Internal::LoweredClip Internal::toLoweredClip(const Qt3DAnimation::QAnimationClipData &data)
{
    LoweredClip clip{data.name(), {}};
    for (const Qt3DAnimation::QChannel &channel : data) {
        LoweredChannel lowered{channel.name(), channel.jointIndex(), {}};
        for (const Qt3DAnimation::QChannelComponent &component : channel) {
            QList<LoweredKey> keys;
            keys.reserve(component.keyFrameCount());
            for (const QKeyFrame &key : component) {
                keys.append(
                    {key.coordinates(), key.leftControlPoint(), key.rightControlPoint(),
                     OwnInterpolations[key.interpolationType() % OwnInterpolations.size()]});
            }
            lowered.components.append({component.name(), keys});
        }
        clip.channels.append(lowered);
    }
    return clip;
}

Qt3DAnimation::QAnimationClipData Internal::fromLoweredClip(const LoweredClip &clip)
{
    Qt3DAnimation::QAnimationClipData data;
    data.setName(clip.name);
    for (const LoweredChannel &channel : clip.channels)
        data.appendChannel(toQChannel(channel));
    return data;
}

Result<Qt3DAnimation::QAnimationClipData> toClipData(const AnimationClip &clip)
{
    const auto lowered = Internal::lowerClip(clip);
    if (!lowered)
        return lowered.diagnostics();
    return {Internal::fromLoweredClip(*lowered), lowered.diagnostics()};
}

Result<AnimationClip> fromClipData(const Qt3DAnimation::QAnimationClipData &data)
{
    return Internal::raiseClip(Internal::toLoweredClip(data));
}

} // namespace ClipKit
