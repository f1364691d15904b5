#include "motion/timeline/motion.h"

#include "clip/choices.h"
#include "clip/replacing.h"
#include "clip/tracks.h"
#include "clip/validation.h"
#include "curve/rotation.h"
#include "motion/timeline/handover.h"
#include "motion/timeline/performance.h"

#include <algorithm>
#include <map>

namespace ClipKit {
namespace Internal {

struct MotionData
{
    Step::Kind kind = Step::Kind::Leg;
    std::optional<QString> name = {}; // of the channel or marker
    ChannelValue to = {};
    double duration = 0;
    QEasingCurve easing = {};
    std::optional<ChannelValue> from = {};
    QString node = {};
    int loops = 1;
    QList<Motion> children = {};
    QList<NestedClip> clips = {};
    QString fault = {};
    int depth = 0;
    qint64 size = 1;

    static const MotionData &of(const Motion &motion) { return *motion.d; }

    /// A group that is too big drops its children, so that not even freeing it recurses deeply.
    static MotionData group(Step::Kind kind, const QList<Motion> &children)
    {
        MotionData data{kind};
        for (const Motion &child : children) {
            data.depth = std::max(data.depth, of(child).depth + 1);
            data.size += of(child).size;
            if (data.fault.isNull())
                data.fault = of(child).fault;
        }
        if (data.depth > MaximumNesting)
            data.fault = QStringLiteral("groups nest more than %1 deep").arg(MaximumNesting);
        if (data.size > 2 * MaximumLegCount)
            data.fault = QStringLiteral("it has more than %1 parts").arg(2 * MaximumLegCount);
        if (!data.fault.isNull())
            return {.fault = data.fault};
        data.children = children;
        return data;
    }
};

} // namespace Internal

namespace {

using Internal::MotionData;
using Internal::Step;

QString faultOfMotionValue(const ChannelValue &value)
{
    if (value.size() == 0 || !Internal::fitInKeys(value.numbers()))
        return QStringLiteral("a value is empty or not finite");
    if (value.type() != ChannelType::List && value.size() != componentCount(value.type()))
        return QStringLiteral("a %1 has %2 numbers").arg(typeName(value.type())).arg(value.size());
    if (value.type() == ChannelType::Quaternion
        && Internal::Rotation::of(value.numbers()).length() == 0)
        return QStringLiteral("a quaternion is zero");
    return {};
}

Result<AnimationClip> nestedClips(const QList<NestedClip> &clips, std::optional<double> length,
                                  Tolerance tolerance)
{
    AnimationClip result;
    QList<QList<Internal::ChannelPart>> channels;
    std::map<Internal::ChannelIdentity, qsizetype> indices;
    QList<Marker> markers;
    double end = 0;
    for (const NestedClip &nested : clips) {
        if (const Diagnostics faults = nested.clip.validate(); hasErrors(faults))
            return faults;
        const auto part = Internal::placed(nested, std::max<qsizetype>(nested.nodes.size(), 1),
                                           length, tolerance);
        if (!part)
            return Diagnostic::error(QStringLiteral("nested clip %1: %2")
                                         .arg(&nested - clips.constData())
                                         .arg(part.errorString()));
        for (qsizetype i = 0; i < part->channels.size(); ++i) {
            Channel channel = part->channels[i];
            channel.setNode(Internal::nodeBelow(
                nested.nodes.value(i / nested.clip.channels().size()), channel.node()));
            const auto [entry, isNew] =
                indices.try_emplace(Internal::identityOf(channel), channels.size());
            if (isNew)
                channels.emplace_back();
            channels[entry->second].append({channel, part->entrances[i]});
        }
        markers += part->markers;
        end = std::max(end, part->length);
        if (result.rig().isNull())
            result.setRig(nested.clip.rig());
    }
    for (const QList<Internal::ChannelPart> &parts : std::as_const(channels)) {
        const Result<Channel> channel = Internal::handedOver(parts, end, tolerance);
        if (!channel)
            return channel.diagnostics();
        result.appendChannel(*channel);
    }
    result.setMarkers(markers);
    result.setLength(end);
    return result;
}

class MotionCompiler
{
public:
    MotionCompiler(std::optional<double> length, Tolerance tolerance)
        : m_length(length), m_tolerance(tolerance)
    {
    }

    int add(const MotionData &data, const QString &outerNode)
    {
        const QString &node = data.node.isEmpty() ? outerNode : data.node;
        if (!data.clips.isEmpty())
            return addClips(data, node);
        Step step{data.kind, data.loops};
        for (const Motion &child : data.children)
            step.children.push_back(add(MotionData::of(child), node));

        std::vector<Internal::Write> writes;
        QString cause = Internal::faultOfTime(data.duration);
        if (cause.isNull())
            step.duration = Internal::ticksOf(data.duration);
        else
            cause.prepend("the duration ");
        step.easing = data.easing;
        if (data.kind == Step::Kind::Marker) {
            step.marker = int(names.markers.size());
            names.markers.append({*data.name});
        } else if (data.name) {
            Channel channel(*data.name);
            channel.setNode(node);
            if (cause.isNull())
                cause = addWrites(data, channel, writes);
            if (!cause.isNull())
                cause.prepend(Internal::describe(channel) + ": ");
        }
        if (!cause.isNull())
            errors.append(Diagnostic::error(cause));
        return score->add(std::move(step), writes);
    }

    std::shared_ptr<Internal::Score> score = std::make_shared<Internal::Score>();
    Internal::ScoreNames names;
    Diagnostics errors;

private:
    int addClips(const MotionData &data, const QString &node)
    {
        const Result<AnimationClip> clip = nestedClips(data.clips, m_length, m_tolerance);
        errors += clip.diagnostics();
        QList<Internal::CellGroup> cellGroups;
        QList<Channel> channels = clip->channels();
        for (Channel &channel : channels) {
            channel.setNode(Internal::nodeBelow(node, channel.node()));
            const ChannelValue start = channel.valueAt(0);
            cellGroups.append(cellGroupOf(channel, start));
            Internal::shareChoices(namedAs(channel), channel);
            if (const QString cause = faultOfType(cellGroups.last(), channel, start);
                !cause.isNull()) {
                errors.append(Diagnostic::error(Internal::describe(channel) + ": " + cause));
                return score->add({});
            }
        }
        return Internal::addClip(*score, names, Internal::withChannels(*clip, channels), cellGroups,
                                 Internal::ticksOf(clip->length()), data.loops);
    }

    /// Returns why it cannot, or a null string.
    QString addWrites(const MotionData &data, const Channel &channel,
                      std::vector<Internal::Write> &writes)
    {
        const ChannelValue start = data.from.value_or(data.to);
        for (const QString &cause : {faultOfMotionValue(data.to), faultOfMotionValue(start),
                                     Internal::faultOf(data.easing)}) {
            if (!cause.isNull())
                return cause;
        }
        const bool isFirst = !m_cellGroups.contains(Internal::identityOf(channel));
        const Internal::CellGroup cellGroup = cellGroupOf(channel, start);
        if (isFirst && data.kind == Step::Kind::Leg && !data.from)
            return QStringLiteral("its first tween has nowhere to start; add from() or set()");
        for (const ChannelValue &value : {start, data.to}) {
            if (const QString cause = faultOfType(cellGroup, channel, value); !cause.isNull())
                return cause;
        }
        writes = Internal::writesFor(cellGroup, data.from, data.to);
        return {};
    }

    /// A new one stands at `start` until something moves it.
    Internal::CellGroup cellGroupOf(const Channel &channel, const ChannelValue &start)
    {
        const auto [entry, isNew] =
            m_cellGroups.try_emplace(Internal::identityOf(channel), score->cellGroups.size());
        if (isNew) {
            score->cellGroups.push_back(score->addCells(start));
            names.channels.append(channel);
        }
        return score->cellGroups[entry->second];
    }

    Channel &namedAs(const Channel &channel)
    {
        return names.channels[qsizetype(m_cellGroups.at(Internal::identityOf(channel)))];
    }

    QString faultOfType(const Internal::CellGroup &cellGroup, const Channel &channel,
                        const ChannelValue &value)
    {
        if (namedAs(channel).isDiscrete() != channel.isDiscrete())
            return QStringLiteral("it is discrete in one part, and not in another");
        if (value.type() == cellGroup.type
            && Internal::cellValues(value).size() == cellGroup.cellCount)
            return {};
        return QStringLiteral("it is a %1, but is given a %2 of %3 numbers")
            .arg(typeName(cellGroup.type), typeName(value.type()))
            .arg(value.size());
    }

    std::optional<double> m_length;
    Tolerance m_tolerance;
    std::map<Internal::ChannelIdentity, size_t> m_cellGroups;
};

} // namespace

Motion::Motion() : Motion(MotionData()) { }

Motion::Motion(MotionData data) : d(std::make_shared<const MotionData>(std::move(data))) { }

Motion Motion::tween(const QString &channel, const ChannelValue &to, double duration,
                     const QEasingCurve &easing)
{
    return Motion(MotionData{Step::Kind::Leg, channel, to, duration, easing});
}

Motion Motion::set(const QString &channel, const ChannelValue &value)
{
    return Motion(MotionData{Step::Kind::Set, channel, value});
}

Motion Motion::pause(double duration)
{
    return Motion(MotionData{.duration = duration});
}

Motion Motion::marker(const QString &name)
{
    return Motion(MotionData{Step::Kind::Marker, name});
}

Motion Motion::nested(const QList<NestedClip> &clips)
{
    return Motion(MotionData{.clips = clips});
}

Motion Motion::sequence(const QList<Motion> &motions)
{
    return Motion(MotionData::group(Step::Kind::Sequence, motions));
}

Motion Motion::parallel(const QList<Motion> &motions)
{
    return Motion(MotionData::group(Step::Kind::Parallel, motions));
}

Motion Motion::from(const ChannelValue &value) const
{
    MotionData data = *d;
    data.from = value;
    if (data.fault.isNull() && (data.kind != Step::Kind::Leg || !data.name))
        data.fault = QStringLiteral("from() is only for a tween");
    return Motion(std::move(data));
}

Motion Motion::looped(int count) const
{
    MotionData data = d->loops == 1 ? *d : MotionData::group(Step::Kind::Sequence, {*this});
    data.loops = count;
    return Motion(std::move(data));
}

Motion Motion::onNode(const QString &node) const
{
    MotionData data = *d;
    if (data.node.isEmpty())
        data.node = node;
    return Motion(std::move(data));
}

Result<AnimationClip> Motion::toClip(std::optional<double> length, Tolerance tolerance) const
{
    if (!d->fault.isNull())
        return Diagnostic::error(d->fault);
    MotionCompiler compiler(length, tolerance);
    compiler.add(*d, {});
    if (!compiler.errors.isEmpty())
        return compiler.errors;
    const auto clip = Internal::perform(compiler.score, compiler.names, length, tolerance);
    return clip ? Internal::validated(*clip) : clip;
}

} // namespace ClipKit
