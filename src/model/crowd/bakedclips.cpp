#include "model/crowd/bakedclips.h"

#include "clip/tracks.h"
#include "curve/walk.h"
#include "model/shading.h"
#include "playback/graph/playhead.h"
#include "playback/targets/channelbinding.h"
#include "rig/posebinding.h"
#include "rig/samemodel.h"

#include <cmath>
#include <set>

namespace ClipKit::Internal {
namespace {

/// Of a clip's length. The shader's phase has 24 bits.
constexpr double ShortestShare = 0x1p-22;

Placement between(const Placement &from, const Placement &to, float share)
{
    return {from.translation + share * (to.translation - from.translation),
            QQuaternion::nlerp(from.rotation, to.rotation, share),
            from.scale + share * (to.scale - from.scale)};
}

/// Where the curves may have a corner or a step. False if there are too many.
bool addCorners(const PoseBinding &binding, double length, qsizetype most, std::set<double> &times)
{
    for (const PoseBinding::Drive &drive : binding.drives()) {
        const Channel &channel = binding.clip().channels()[drive.channel];
        const WalkSettings settings{absoluteTolerance(channel, binding.clip().tolerance())};
        for (const Track &track : tracksOf(channel)) {
            const auto add = [&](const Span &span) {
                if (span.start() > 0 && span.start() < length)
                    times.insert(span.start());
            };
            if (!walk(track, 0, length, settings, add) || std::ssize(times) > most)
                return false;
        }
    }
    return true;
}

} // namespace

/// Makes one clip's frames.
class BakedClips::Baker
{
public:
    Baker(const BakedClips &baked, const PoseLayout &layout, const AnimationClip &clip,
          float tolerance)
        : m_baked(baked),
          m_layout(layout),
          m_rig(layout.model().rig()),
          m_length(clip.length()),
          m_tolerance(tolerance)
    {
        QList<Channel> ofNodes;
        QList<Channel> ofWhole;
        for (const Channel &channel : clip.channels())
            (isAboutTheTarget(channel, clip.rig()) ? ofWhole : ofNodes).append(channel);
        AnimationClip part = clip;
        part.setChannels(ofNodes);
        m_nodes = PoseBinding(part, m_rig);
        part.setChannels(ofWhole);
        m_whole = PoseBinding(part, *Rig::create({.nodes = {Rig::Node()}, .subject = 0}));
    }

    Frames frames;

    Diagnostics warnings() const { return m_nodes.warnings() + m_whole.warnings(); }

    /// False if they do not fit.
    bool addFrames()
    {
        std::set<double> corners{m_length};
        if (!addCorners(m_nodes, m_length, framesLeft(), corners)
            || !addCorners(m_whole, m_length, framesLeft(), corners))
            return false;
        Sample last = sampleAt(0);
        add(last, 0);
        for (const double time : corners) {
            Sample at = sampleAt(time);
            const Sample before = sampleAt(std::max(last.time, time - m_length * ShortestShare));
            const bool isStep = distance(before, at) > m_tolerance / 8;
            refine(last, isStep ? before : at);
            // A step comes a hair early, so that a time rounded down still has passed it.
            if (isStep)
                add(before, before.time);
            add(at, isStep ? before.time : time);
            last = std::move(at);
        }
        return m_fits;
    }

private:
    struct Sample
    {
        double time;
        Pose pose;
        Placement whole;
        std::vector<Affine> world = {};
        std::vector<float> texels = {};
        Box bounds = {};
    };

    qsizetype framesLeft() const
    {
        return (MostDataTexels - m_baked.m_texelCount - std::ssize(frames.numbers) / 4)
            / m_baked.m_frameSize;
    }

    Sample completed(Sample sample) const
    {
        sample.world.resize(size_t(m_rig.nodeCount()));
        computeWorld(sample.pose, sample.world);
        const Affine whole = Affine::fromMatrix(sample.whole.matrix());
        for (Affine &node : sample.world)
            node = whole * node;
        sample.texels.resize(4 * size_t(m_layout.texelCount()));
        sample.bounds = m_layout.write(sample.pose, sample.world, sample.texels.data());
        return sample;
    }

    Sample sampleAt(double time) const
    {
        return completed({time, m_nodes.poseAt(time), m_whole.poseAt(time).placement(0)});
    }

    float distance(const Sample &a, const Sample &b) const
    {
        float worst = m_layout.distance(a.texels.data(), b.texels.data());
        for (size_t i = 0; i < a.world.size(); ++i)
            worst = std::max(worst, (a.world[i].translation() - b.world[i].translation()).length());
        return worst;
    }

    /// Whether both of the shader's ways to get from one frame to the next come near enough.
    bool isCovered(const Sample &from, const Sample &to, const Sample &probe) const
    {
        const auto share = float((probe.time - from.time) / (to.time - from.time));
        const auto mix = [share](float a, float b) { return a + share * (b - a); };
        Sample guess = from;
        std::ranges::transform(from.texels, to.texels, guess.texels.begin(), mix);
        for (size_t i = 0; i < guess.world.size(); ++i)
            std::ranges::transform(from.world[i].rows, to.world[i].rows,
                                   guess.world[i].rows.begin(), mix);
        // The probes may miss the worst place by a little.
        const float allowed = 0.75F * m_tolerance;
        if (distance(guess, probe) > allowed)
            return false;
        std::ranges::transform(from.pose.numbers(), to.pose.numbers(), guess.pose.numbers().begin(),
                               mix);
        for (int node = 0; node < m_rig.nodeCount(); ++node)
            guess.pose.setPlacement(
                node, between(from.pose.placement(node), to.pose.placement(node), share));
        guess.whole = between(from.whole, to.whole, share);
        return !(distance(completed(std::move(guess)), probe) > allowed);
    }

    /// Adds the frames that are needed between these two.
    void refine(const Sample &from, const Sample &to)
    {
        if (!m_fits || to.time - from.time <= 4 * m_length * ShortestShare)
            return;
        const auto at = [&](double share) {
            return sampleAt(std::lerp(from.time, to.time, share));
        };
        // Uneven shares, so that whole turns do not slip between them.
        const Sample middle = at(0.5);
        if (isCovered(from, to, middle) && isCovered(from, to, at(0.211))
            && isCovered(from, to, at(0.773)))
            return;
        refine(from, middle);
        add(middle, middle.time);
        refine(middle, to);
    }

    void add(const Sample &sample, double time)
    {
        m_fits = m_fits && framesLeft() > 0;
        if (!m_fits)
            return;
        std::vector<float> &numbers = frames.numbers;
        const size_t start = numbers.size();
        const size_t size = 4 * size_t(m_baked.m_frameSize);
        const auto phase = float(m_length > 0 ? time / m_length : 0);
        const bool follows = std::exchange(m_hasFrame, true);
        if (follows)
            numbers[start - size + 1] = 1 / std::max(phase - numbers[start - size], 0x1p-24F);
        numbers.insert(numbers.end(), {phase, 0, 0, 0});
        numbers.insert(numbers.end(), sample.texels.begin(), sample.texels.end());

        const int whole = m_rig.nodeCount();
        for (int node = 0; node <= whole; ++node) {
            auto [at, turn, scale] = node < whole ? sample.pose.placement(node) : sample.whole;
            const int parent = node == whole ? -1
                : m_rig.parentOf(node) < 0   ? whole
                                             : m_rig.parentOf(node);
            if (follows
                && QQuaternion::dotProduct(turn,
                                           m_baked.localAt(&numbers[start - size], node).rotation)
                    < 0)
                turn = -turn;
            numbers.insert(numbers.end(),
                           {at.x(), at.y(), at.z(), float(parent), turn.x(), turn.y(), turn.z(),
                            turn.scalar(), scale.x(), scale.y(), scale.z(), 0});
        }
        if (!sample.bounds.isEmpty()) {
            frames.reach = std::max(
                frames.reach, sample.bounds.centre().length() + sample.bounds.halfSize().length());
        }
    }

    const BakedClips &m_baked;
    const PoseLayout &m_layout;
    const Rig &m_rig;
    double m_length;
    float m_tolerance;
    PoseBinding m_nodes;
    PoseBinding m_whole;
    bool m_hasFrame = false;
    bool m_fits = true;
};

Shared<BakedClips> BakedClips::of(const Model &model, const QList<AnimationClip> &clips)
{
    return sharedWork<BakedClips>(std::pair(SameModel{model}, clips), [&]() -> Result<BakedClips> {
        if (clips.size() > MostClips) {
            return Diagnostic::error(QStringLiteral("%1 clips are more than the limit of %2")
                                         .arg(clips.size())
                                         .arg(MostClips));
        }
        for (qsizetype i = 0; i < clips.size(); ++i) {
            if (const Diagnostics faults = clips[i].validate(); hasErrors(faults))
                return Diagnostic::error(QStringLiteral("clip %1: ").arg(i) + errorString(faults));
        }
        return model.isNull() ? BakedClips() : withinMemory([&] { return bake(model, clips); });
    });
}

Result<BakedClips> BakedClips::bake(const Model &model, const QList<AnimationClip> &validClips)
{
    const PoseLayout layout(model);
    const Pose rest(model.rig());
    Box box;
    for (const QVector3D vertex : model.verticesAt(rest))
        box.add(vertex);
    for (int node = 0, count = box.isEmpty() ? model.rig().nodeCount() : 0; node < count; ++node)
        box.add(worldOf(rest, node).translation());
    const float size = box.isEmpty() ? 0 : 2 * box.halfSize().length();

    BakedClips baked;
    baked.m_firstLocal = 1 + layout.texelCount();
    baked.m_frameSize = baked.m_firstLocal + 3 * qsizetype(model.rig().nodeCount() + 1);
    std::vector<float> &numbers = baked.m_tables;
    numbers.resize(4 * size_t(validClips.size() + 1));
    for (const PoseLayout::Slot &slot : layout.allSlots()) {
        numbers.insert(numbers.end(), slot.inverseBind.rows.begin(), slot.inverseBind.rows.end());
        numbers.insert(numbers.end(), {float(slot.node), 0, 0, 0});
    }
    baked.m_texelCount = std::ssize(numbers) / 4;

    Diagnostics warnings;
    for (qsizetype entry = 0; entry <= validClips.size(); ++entry) {
        const AnimationClip clip = validClips.value(entry - 1);
        const QString place = QStringLiteral("clip %1: ").arg(entry - 1);
        const Shared<Frames> frames =
            sharedWork<Frames>(std::pair(SameModel{model}, clip), [&]() -> Result<Frames> {
                Baker baker(baked, layout, clip, Tolerance * (size > 0 ? size : 1));
                if (!baker.addFrames())
                    return Diagnostics();
                baker.frames.numbers.shrink_to_fit();
                return {std::move(baker.frames), baker.warnings()};
            });
        const qsizetype texels = std::ssize((*frames)->numbers) / 4;
        if (!*frames || baked.m_texelCount + texels > MostDataTexels) {
            return Diagnostic::error(place
                                     + QStringLiteral("with it, the clips take more than the limit "
                                                      "of %1 MB, which is %2 frames of this model")
                                           .arg(MostDataTexels * 16 >> 20)
                                           .arg(MostDataTexels / baked.m_frameSize));
        }
        const qsizetype frameCount = texels / baked.m_frameSize;
        numbers[4 * size_t(entry)] = float(baked.m_texelCount);
        numbers[4 * size_t(entry) + 1] = float(frameCount);
        baked.m_texelCount += texels;
        baked.m_entries.push_back(frames);
        baked.m_reach = std::max(baked.m_reach, (*frames)->reach);
        if (entry > 0)
            baked.m_lengths.append(loopLengthOf(clip.length()));
        for (const Diagnostic &warning : frames->diagnostics())
            warnings.append(Diagnostic::warning(place + warning.message));
    }
    return {std::move(baked), warnings};
}

QByteArray BakedClips::texels() const
{
    const QSize size = dataTextureSize(m_texelCount);
    QByteArray bytes(qsizetype(sizeof(QVector4D)) * size.width() * size.height(), 0);
    float *end = std::ranges::copy(m_tables, reinterpret_cast<float *>(bytes.data())).out;
    for (const Shared<Frames> &frames : m_entries)
        end = std::ranges::copy((*frames)->numbers, end).out;
    return bytes;
}

QVector4D BakedClips::layout() const
{
    return {float(m_frameSize), float(m_firstLocal), float(m_lengths.size() + 1), 0};
}

std::pair<const float *, float> BakedClips::momentOf(const Playing &track) const
{
    const float phase = float(track.phase >> 8) * 0x1p-24F;
    const std::span numbers = framesOf(track.entry - 1);
    const float *frame = numbers.data();
    for (qsizetype left = std::ssize(numbers) / 4 / m_frameSize - 1; left > 1; left -= left / 2) {
        if (const float *middle = frame + left / 2 * 4 * m_frameSize; middle[0] <= phase)
            frame = middle;
    }
    return {frame, std::clamp((phase - frame[0]) * frame[1], 0.0F, 1.0F)};
}

Placement BakedClips::localAt(const float *frame, int node) const
{
    const float *n = frame + 4 * (m_firstLocal + 3 * qsizetype(node));
    return {{n[0], n[1], n[2]}, {n[7], n[4], n[5], n[6]}, {n[8], n[9], n[10]}};
}

QVector3D BakedClips::positionOf(int node, std::span<const Playing> tracks) const
{
    const auto positionBy = [&](const auto &localOf) {
        QVector3D point;
        const float *anyFrame = framesOf(-1).data();
        for (int above = node; above >= 0;
             above = int(anyFrame[4 * (m_firstLocal + 3 * qsizetype(above)) + 3])) {
            const Placement local = localOf(above);
            point = local.translation + local.rotation * (local.scale * point);
        }
        return point;
    };
    if (tracks.size() == 1) {
        const std::pair moment = momentOf(tracks[0]);
        const auto inFrame = [&](const float *frame) {
            return positionBy([&](int above) { return localAt(frame, above); });
        };
        const QVector3D from = inFrame(moment.first);
        return from + moment.second * (inFrame(moment.first + 4 * m_frameSize) - from);
    }
    return positionBy([&](int above) {
        Placement local;
        for (auto track = tracks.rbegin(); track != tracks.rend(); ++track) {
            const auto [frame, share] = momentOf(*track);
            const Placement own =
                between(localAt(frame, above), localAt(frame + 4 * m_frameSize, above), share);
            local = track == tracks.rbegin() ? own : between(local, own, track->share);
        }
        return local;
    });
}

} // namespace ClipKit::Internal
