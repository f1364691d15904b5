#include "support/stage.h"

#include "qt3d/valuerecorder.h"
#include "support/accuracy.h"
#include "support/randomclips.h"
#include "support/testing.h"

#include <ClipKit/ClipData>
#include <ClipKit/Mapper>

#include <Qt3DAnimation/QAnimationAspect>
#include <Qt3DAnimation/QAnimationClip>
#include <QtCore/QCoreApplication>

using namespace ClipKit;
using Qt3DAnimation::QAbstractClipAnimator;

namespace Testing {

Stage::Stage() : Stage(new Qt3DCore::QEntity) { }

Stage::Stage(QObject *rootEntity) : m_root(qobject_cast<Qt3DCore::QEntity *>(rootEntity))
{
    m_engine.setRunMode(Qt3DCore::QAspectEngine::Manual);
    m_engine.registerAspect(new Qt3DAnimation::QAnimationAspect);
    if (m_root)
        m_engine.setRootEntity(Qt3DCore::QEntityPtr(m_root));
}

void Stage::step(int frames)
{
    for (int i = 0; m_root && i < frames; ++i) {
        QCoreApplication::processEvents();
        m_engine.processFrame();
    }
    QCoreApplication::processEvents();
}

void Stage::seek(const QList<QAbstractClipAnimator *> &animators, const QList<float> &phases)
{
    // Qt 3D ignores a time that is within 1e-5 of the last, so those go by way of another.
    bool detour = false;
    for (qsizetype i = 0; i < animators.size(); ++i) {
        if (std::abs(animators[i]->normalizedTime() - phases[i]) <= 2e-5F * phases[i]) {
            animators[i]->setNormalizedTime(phases[i] < 0.5F ? 0.75F : 0.25F);
            detour = true;
        }
    }
    if (detour)
        step();
    for (qsizetype i = 0; i < animators.size(); ++i)
        animators[i]->setNormalizedTime(phases[i]);
    step();
}

QList<QList<Snapshot>> playOnAnimators(const QList<AnimationClip> &clips,
                                       const QList<QList<double>> &times, const Lowering &lowering)
{
    auto root = std::make_unique<Qt3DCore::QEntity>();
    QList<QAbstractClipAnimator *> animators;
    QList<QList<Internal::ValueRecorder *>> recorders(clips.size());
    for (const AnimationClip &clip : clips) {
        const auto data = lowering ? lowering(clip) : toClipData(clip);
        if (!data) {
            QTest::qFail(qPrintable(data.errorString()), __FILE__, __LINE__);
            return {};
        }
        QList<ChannelTarget> targets;
        for (const Channel &channel : clip.channels()) {
            recorders[animators.size()].append(new Internal::ValueRecorder(root.get()));
            targets.append({recorders[animators.size()].last(), typeName(channel.type())});
        }
        auto *node = new Qt3DAnimation::QAnimationClip;
        node->setClipData(*data);
        auto *animator = new Qt3DAnimation::QClipAnimator(root.get());
        animator->setClip(node);
        animator->setChannelMapper(*createMapper(clip, nullptr, targets));
        animators.append(animator);
    }

    Stage stage(root.release());
    stage.step();
    QList<QList<Snapshot>> poses(clips.size());
    for (qsizetype sample = 0; sample < times.value(0).size(); ++sample) {
        QList<float> phases;
        for (qsizetype i = 0; i < clips.size(); ++i)
            phases.append(clips[i].length() > 0
                              ? float(std::clamp(times[i][sample] / clips[i].length(), 0.0, 1.0))
                              : 0);
        stage.seek(animators, phases);
        for (qsizetype i = 0; i < clips.size(); ++i) {
            Snapshot pose{phases[i] * float(clips[i].length()), {}};
            for (const Internal::ValueRecorder *recorder : std::as_const(recorders[i]))
                pose.values.append(recorder->latest());
            poses[i].append(pose);
        }
    }
    return poses;
}

QList<double> worstErrorsOnAnimators(const QList<AnimationClip> &clips, int sampleCount,
                                     const Lowering &lowering)
{
    RandomClips random(1);
    const auto anyOf = [&random](const auto &list) { return list[random.below(int(list.size()))]; };
    QList<QList<double>> times;
    for (const AnimationClip &clip : clips) {
        QList<double> own{0, clip.length()};
        while (own.size() < sampleCount) {
            const QList<KeyFrame> keys = anyOf(anyOf(clip.channels()).components()).keyFrames();
            const int index = random.below(int(keys.size()));
            const double key = keys[index].time();
            const double neighbour =
                keys[index > 0 && (index + 1 == keys.size() || random.chance(0.5))
                         ? index - 1
                         : std::min<qsizetype>(index + 1, keys.size() - 1)]
                    .time();
            const double fraction = random.chance(0.1) ? 0
                : random.chance(0.25)                  ? random.scaleBetween(1e-4, 0.1)
                                                       : random.between(0, 1);
            own.append(random.chance(0.2) ? random.between(0, clip.length())
                                          : std::lerp(key, neighbour, fraction));
        }
        times.append(own);
    }

    const auto poses = playOnAnimators(clips, times, lowering);
    QList<double> errors(clips.size(), poses.isEmpty() ? qInf() : 0);
    for (qsizetype i = 0; i < poses.size(); ++i) {
        for (qsizetype channel = 0; channel < clips[i].channels().size(); ++channel) {
            const Accuracy accuracy(clips[i].channels()[channel], clips[i].length(),
                                    clips[i].tolerance());
            for (const Snapshot &pose : poses[i])
                errors[i] = std::max(errors[i], accuracy.errorOf(pose.values[channel], pose.time));
        }
    }
    return errors;
}

} // namespace Testing
