#include "clip/tracks.h"
#include "curve/rotation.h"
#include "qt3d/valuerecorder.h"
#include "tools/clipkit/commands.h"
#include "tools/clipkit/input.h"
#include "tools/clipkit/labels.h"
#include "tools/clipkit/progress.h"

#include <ClipKit/ClipNode>
#include <ClipKit/Mapper>

#include <Qt3DAnimation/QAnimationAspect>
#include <Qt3DAnimation/QClipAnimator>
#include <Qt3DCore/QAspectEngine>
#include <Qt3DCore/QEntity>
#include <QtCore/QCoreApplication>
#include <QtCore/QtMath>

#include <algorithm>

namespace ClipKit::Cli {

namespace {

using namespace Internal;

// Qt 3D holds 60 frames a second, so several animators show different times in each.
constexpr qsizetype RoundCount = 12;
constexpr qsizetype MostAnimators = 32;
constexpr qsizetype MostMappings = 1500;

struct Deviation
{
    double size = 0; // in the channel's units, or radians
    double allowed = 1;
    double time = 0;

    double inTolerances() const { return size / allowed; }
};

/// How far a value is from all that the channel takes within the allowed slack in time.
double deviationOf(const ChannelValue &played, const Channel &channel, double time, double slack)
{
    const bool rotation = channel.type() == ChannelType::Quaternion;
    const auto isFinite = [](double number) { return std::isfinite(number); };
    if (played.size() != channel.components().size()
        || !std::ranges::all_of(played.numbers(), isFinite))
        return qInf();

    Numbers low(played.size());
    Numbers high(played.size());
    double nearest = qInf();
    for (int step = -8; step <= 8; ++step) {
        Numbers exact = channel.valueAt(time + slack * step / 8).numbers();
        if (rotation)
            exact = Rotation::of(exact).alignedTo(Rotation::of(played.numbers())).numbers();
        nearest = std::min(nearest, distanceBetween(exact, played.numbers(), rotation));
        for (qsizetype i = 0; i < exact.size(); ++i) {
            low[i] = step == -8 ? exact[i] : std::min(low[i], exact[i]);
            high[i] = step == -8 ? exact[i] : std::max(high[i], exact[i]);
        }
    }
    Numbers within;
    for (qsizetype i = 0; i < played.size(); ++i)
        within.append(std::clamp(played[i], low[i], high[i]));
    return std::min(nearest, distanceBetween(within, played.numbers(), rotation));
}

/// As fractions of the length: both ends, then in turn anywhere, on a key, and within a segment.
QList<float> phasesToCheck(const AnimationClip &clip, qsizetype count)
{
    QList<double> keys{0, clip.length()};
    for (const Channel &channel : clip.channels()) {
        for (const ChannelComponent &component : channel.components()) {
            for (const KeyFrame &key : component.keyFrames())
                keys.append(std::min<double>(key.time(), clip.length()));
        }
    }
    std::ranges::sort(keys);
    keys.erase(std::unique(keys.begin(), keys.end()), keys.end());

    QList<float> phases{0, 1};
    for (qsizetype i = 1; phases.size() < count; ++i) {
        const double spread = std::fmod(double(i) * 0.6180339887498949, 1);
        const double position = spread * double(keys.size() - 1);
        const auto index = qsizetype(position);
        const double nearKey = std::lerp(keys[index], keys.value(index + 1, keys.last()),
                                         i % 3 == 1 ? 0 : position - double(index));
        phases.append(float(i % 3 == 0 || keys.size() == 1 ? spread : nearKey / clip.length()));
    }
    return phases;
}

/// Plays one clip on stock animators, without a window.
class Audition
{
public:
    Audition(const AnimationClip &clip, const QString &place) : m_clip(clip)
    {
        const Qt3DCore::QEntityPtr root(new Qt3DCore::QEntity);
        const auto node = createClip(clip, root.data());
        if (!node)
            throw Failure{place + node.errorString()};
        const qsizetype count =
            std::clamp<qsizetype>(MostMappings / clip.channels().size(), 2, MostAnimators);
        while (m_animators.size() < count) {
            QList<ChannelTarget> targets;
            QList<ValueRecorder *> &recorders = m_recorders.emplace_back();
            for (const Channel &channel : clip.channels()) {
                recorders.append(new ValueRecorder(root.data()));
                targets.append({recorders.last(), typeName(channel.type())});
            }
            m_animators.append(new Qt3DAnimation::QClipAnimator(root.data()));
            m_animators.last()->setClip(*node);
            m_animators.last()->setChannelMapper(*createMapper(clip, nullptr, targets));
        }
        m_engine.setRunMode(Qt3DCore::QAspectEngine::Manual);
        m_engine.registerAspect(new Qt3DAnimation::QAnimationAspect);
        m_engine.setRootEntity(root);
        settle();
    }

    qsizetype sampleCount() const { return RoundCount * m_animators.size(); }

    /// The worst of each channel.
    QList<Deviation> run()
    {
        Progress progress("Playing " + titleOf(m_clip));
        QList<Deviation> worst;
        for (const Channel &channel : m_clip.channels()) {
            // A QColor has 16 bits a component.
            const double rounding = channel.type() == ChannelType::Color ? 0.5 / 65535 : 0;
            worst.append({0, absoluteTolerance(channel, m_clip.tolerance()) + rounding});
        }
        const QList<float> phases = phasesToCheck(m_clip, sampleCount());
        for (qsizetype round = 0; round < RoundCount; ++round) {
            for (qsizetype i = 0; i < m_animators.size(); ++i)
                m_animators[i]->setNormalizedTime(phases[round * m_animators.size() + i]);
            settle();
            for (qsizetype i = 0; i < m_animators.size(); ++i)
                compare(i, worst);
            progress.set(double(round + 1) / RoundCount);
        }
        return worst;
    }

private:
    /// Qt 3D needs two frames to act on a change to an idle animator.
    void settle()
    {
        for (int frame = 0; frame < 2; ++frame) {
            m_engine.processFrame();
            QCoreApplication::processEvents();
        }
    }

    void compare(qsizetype animator, QList<Deviation> &worst) const
    {
        // Asked of the animator, which ignores a time that is very near its last.
        const double time = m_animators[animator]->normalizedTime() * float(m_clip.length());
        for (qsizetype i = 0; i < worst.size(); ++i) {
            const ChannelValue &played = m_recorders[animator][i]->latest();
            if (played.size() == 0 && time == 0)
                continue; // an animator starts there, so it had nothing to do
            const double size =
                deviationOf(played, m_clip.channels()[i], time, 4 * floatStep(m_clip.length()));
            if (size > worst[i].size)
                worst[i] = {size, worst[i].allowed, time};
        }
    }

    const AnimationClip &m_clip;
    QList<Qt3DAnimation::QClipAnimator *> m_animators;
    QList<QList<ValueRecorder *>> m_recorders;
    Qt3DCore::QAspectEngine m_engine;
};

} // namespace

void check(const Arguments &arguments)
{
    const ClipFile file = readInput(arguments);
    const QString place = arguments.file(0) + ": ";
    QList<QStringList> rows{
        {"animation", "times", "worst error", "allowed", "at", "in channel", "result"}};
    bool passed = true;
    for (const AnimationClip &clip : file.clips) {
        if (clip.channels().isEmpty()) {
            rows.append({titleOf(clip), "0", "-", "-", "-", "-", "ok"});
            continue;
        }
        Audition audition(clip, place);
        const QList<Deviation> deviations = audition.run();
        const auto worst = std::ranges::max_element(deviations, {}, &Deviation::inTolerances);
        const Channel &channel = clip.channels()[worst - deviations.begin()];
        const auto amount = [&channel](double size) {
            return channel.type() == ChannelType::Quaternion
                ? QString::number(qRadiansToDegrees(size), 'g', 2) + " deg"
                : QString::number(size, 'g', 2);
        };
        const bool good = worst->inTolerances() <= 1;
        passed = passed && good;
        rows.append({titleOf(clip), QString::number(audition.sampleCount()), amount(worst->size),
                     amount(worst->allowed), QString::number(worst->time, 'g', 4) + " s",
                     labelOf(channel), good ? "ok" : "TOO FAR"});
    }
    print(table(rows));
    if (!passed)
        throw Failure{place + "Qt 3D's ClipAnimator strays beyond the tolerance"};
}

} // namespace ClipKit::Cli
