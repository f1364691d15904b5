#include "motion/timeline/motion.h"

#include "clip/tracks.h"
#include "clip/validation.h"
#include "curve/rotation.h"
#include "motion/timeline/performance.h"

#include <QtCore/QHash>

#include <algorithm>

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

class MotionCompiler
{
public:
    int add(const MotionData &data, const QString &outerNode)
    {
        const QString &node = data.node.isEmpty() ? outerNode : data.node;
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
            names.markers.append(*data.name);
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
        const std::pair key(channel.node(), channel.name());
        if (!m_voices.contains(key)) {
            m_voices.insert(key, score->voices.size());
            score->voices.push_back(score->addCells(start));
            names.channels.append(channel);
            if (data.kind == Step::Kind::Leg && !data.from)
                return QStringLiteral("its first tween has nowhere to start; add from() or set()");
        }
        const Internal::Voice &voice = score->voices[m_voices.value(key)];
        for (const ChannelValue &value : {start, data.to}) {
            if (value.type() != voice.type || Internal::cellValues(value).size() != voice.cellCount)
                return QStringLiteral("it is a %1, but is given a %2 of %3 numbers")
                    .arg(typeName(voice.type), typeName(value.type()))
                    .arg(value.size());
        }
        writes = Internal::writesFor(voice, data.from, data.to);
        return {};
    }

    QHash<std::pair<QString, QString>, size_t> m_voices;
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
    MotionCompiler compiler;
    compiler.add(*d, {});
    if (!compiler.errors.isEmpty())
        return compiler.errors;
    const auto clip = Internal::perform(compiler.score, compiler.names, length, tolerance);
    return clip ? Internal::validated(*clip) : clip;
}

} // namespace ClipKit
