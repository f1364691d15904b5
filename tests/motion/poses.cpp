#include "poses.h"

#include <QtTest/QTest>

#ifdef CLIPKIT_HAS_QT3D
#include "support/stage.h"
#endif

namespace Testing {

void addPlayerRows()
{
    QTest::addColumn<bool>("onAnimator");
    QTest::newRow("valueAt") << false;
#ifdef CLIPKIT_HAS_QT3D
    QTest::newRow("ClipAnimator") << true;
#endif
}

QList<Snapshot> posesOf(const ClipKit::AnimationClip &clip, int steps)
{
    const auto timeOf = [&](int step) { return clip.length() * step / steps; };
    QList<Snapshot> poses;
#ifdef CLIPKIT_HAS_QT3D
    if (QTest::currentDataTag() == QByteArray("ClipAnimator")) {
        // A frame takes 1/60 s, so many animators share the work.
        constexpr int AnimatorCount = 100;
        const int share = steps / AnimatorCount;
        QList<QList<double>> times(AnimatorCount);
        for (int i = 0; i < AnimatorCount; ++i) {
            for (int step = 0; step <= share; ++step)
                times[i].append(timeOf(i * share + step));
        }
        for (const auto &played :
             playOnAnimators(QList<ClipKit::AnimationClip>(AnimatorCount, clip), times)) {
            for (qsizetype i = poses.isEmpty() ? 0 : 1; i < played.size(); ++i)
                poses.append(played[i]);
        }
        return poses;
    }
#endif
    for (int step = 0; step <= steps; ++step) {
        Snapshot &pose = poses.emplace_back(Snapshot{timeOf(step), {}});
        for (const ClipKit::Channel &channel : clip.channels())
            pose.values.append(channel.valueAt(pose.time));
    }
    return poses;
}

} // namespace Testing
