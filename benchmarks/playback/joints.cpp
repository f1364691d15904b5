#include "joints.h"

#include <ClipKit/TypedKeys>

#include <QtCore/QRandomGenerator>

#include <cmath>

using namespace ClipKit;

namespace {

QList<double> keyTimesFor(JointCurves curves, QRandomGenerator &random)
{
    QList<double> times{0};
    while (times.last() < JointClipLength) {
        const double next = curves == JointCurves::OwnTimes
            ? std::round(1000 * times.last() + random.bounded(100, 301)) / 1000
            : double(times.size()) / 30;
        times.append(std::min(next, JointClipLength));
    }
    return times;
}

Channel jointChannel(const QString &name, JointCurves curves, QRandomGenerator &random)
{
    std::array<double, 6> wave{};
    for (double &number : wave)
        number = 1 + random.bounded(5.0);
    const bool rotation = name == u"Rotation";
    QList<ChannelKey> keys;
    for (const double time : keyTimesFor(curves, random)) {
        const auto swing = [&](size_t i) { return float(std::sin(wave[i] * time + wave[i + 3])); };
        const QVector3D value(swing(0), swing(1), swing(2));
        ChannelKey key{time, name == u"Scale" ? QVector3D(1, 1, 1) + value / 4 : value};
        if (rotation)
            key.value = QQuaternion::fromEulerAngles(60 * value);
        if (curves == JointCurves::Linear || curves == JointCurves::OwnTimes) {
            key.interpolation = Interpolation::Linear;
        } else if (curves == JointCurves::Cornered) {
            key.handleMode = HandleMode::Vector;
        } else if (curves == JointCurves::Weighted) {
            key.inWeight = 0.1 + random.bounded(0.5);
            key.outWeight = 0.1 + random.bounded(0.5);
        }
        keys.append(key);
    }
    return channelFromKeys(name, rotation ? ChannelType::Quaternion : ChannelType::Vector3D, keys);
}

} // namespace

AnimationClip jointClip(JointCurves curves)
{
    QRandomGenerator random(1);
    AnimationClip clip;
    for (int joint = 0; joint < JointCount; ++joint) {
        for (const char *name : {"Location", "Rotation", "Scale"}) {
            Channel channel = jointChannel(name, curves, random);
            channel.setJointIndex(joint);
            clip.appendChannel(channel);
        }
    }
    return clip;
}

QList<double> jointTimes(bool random)
{
    QRandomGenerator generator(2);
    QList<double> times;
    for (int frame = 0; frame < 600; ++frame)
        times.append(random ? generator.bounded(JointClipLength) : (frame + 0.25) / 60);
    return times;
}
