#include "editor/curve.h"

#include "clip/channeldata.h"
#include "clip/componentnames.h"
#include "clip/tracks.h"
#include "rig/channelmeaning.h"

#include <algorithm>

namespace ClipKit::Internal::Editing {
namespace {

constexpr qsizetype SummaryRun = 8;

Rotation rotationAt(const Track &track, qsizetype index)
{
    return {track.key(0, index).value(), track.key(1, index).value(), track.key(2, index).value(),
            track.key(3, index).value()};
}

/// The angles that `old` has for this key, if it has the key and came to it from the same angles.
/// An edit leaves most keys as they were, counted from one end or the other.
std::optional<Angles> knownAngles(const Curve &old, const Track &track, qsizetype index,
                                  const Angles &previous)
{
    const Rotation key = rotationAt(track, index);
    for (const qsizetype twin : {index, index + old.keyCount() - track.keyCount()}) {
        if (twin < 1 || twin >= old.keyCount() || old.keyAngles(twin - 1) != previous)
            continue;
        const Rotation other = rotationAt(old.track(), twin);
        if (key.w == other.w && key.x == other.x && key.y == other.y && key.z == other.z
            && other.dot(rotationAt(old.track(), twin - 1)) >= 0)
            return old.keyAngles(twin);
    }
    return {};
}

/// Each key takes the angles closest to the one before, so that the curves do not wrap round.
/// `old` is the same rotation before an edit, or null.
QList<QList<KeyFrame>> angleKeys(const Track &track, const Curve *old, std::optional<Angles> first)
{
    QList<QList<KeyFrame>> keys(3);
    for (QList<KeyFrame> &list : keys)
        list.reserve(track.keyCount());
    // Starting from the angles shown before lets the first key be dragged past half a turn.
    Angles angles = first.value_or(old ? old->keyAngles(0) : Angles());
    for (qsizetype i = 0; i < track.keyCount(); ++i) {
        const Rotation rotation = rotationAt(track, i);
        std::optional<Angles> known;
        if (i > 0 && rotation.dot(rotationAt(track, i - 1)) < 0) { // it may go the long way round
            const Span span = track.span(i - 1);
            for (const double fraction : {0.2, 0.4, 0.6, 0.8}) {
                const double time = std::lerp(span.start(), span.end(), fraction);
                angles = anglesOf(Rotation::of(span.valueAt(time)), angles);
            }
        } else if (old) {
            known = knownAngles(*old, track, i, angles);
        }
        angles = known ? *known : anglesOf(rotation, angles);
        for (size_t axis = 0; axis < angles.size(); ++axis)
            angles[axis] =
                keys[qsizetype(axis)].emplace_back(track.keyTime(i), angles[axis]).value();
    }
    return keys;
}

QList<Rig::MorphTarget> morphTargetsOf(const Channel &channel, const Rig &rig)
{
    if (channel.type() != ChannelType::List)
        return {};
    const auto targets = rig.nodes().value(rig.indexOf(channel.node())).morphTargets;
    const auto meaning = meaningOf(channel, targets);
    return meaning && meaning->role == ChannelMeaning::Role::Weights ? targets
                                                                     : QList<Rig::MorphTarget>();
}

std::vector<Curve> curvesOf(const Channel &channel, const Rig &rig, bool asAngles, const Curve *old,
                            std::optional<Angles> first)
{
    const bool continues = old && old->isAngle() && old->channel().node() == channel.node()
        && old->channel().name() == channel.name();
    const auto targets = morphTargetsOf(channel, rig);
    std::vector<Curve> curves;
    for (const Track &track : tracksOf(channel)) {
        const auto angles = track.isRotation() && asAngles
            ? angleKeys(track, continues ? old : nullptr, first)
            : QList<QList<KeyFrame>>();
        for (qsizetype i = 0; i < (angles.isEmpty() ? track.width() : 3); ++i)
            curves.emplace_back(channel, track, qsizetype(curves.size()), angles,
                                targets.value(qsizetype(curves.size())).name);
    }
    return curves;
}

} // namespace

Curve::Curve(const Channel &channel, Track track, qsizetype component,
             QList<QList<KeyFrame>> angles, QString morphName)
    : m_channel(channel),
      m_morphName(std::move(morphName)),
      m_track(std::move(track)),
      m_component(component),
      m_angles(std::move(angles)),
      m_keys(isAngle() ? std::span<const KeyFrame>(m_angles.at(component))
                       : m_track.components[part()])
{
}

QString Curve::label() const
{
    const ChannelType type = isAngle() ? ChannelType::Vector3D : m_channel.type();
    if (type == ChannelType::Number)
        return {};
    if (type != ChannelType::List)
        return componentLetters(type).mid(m_component, 1);
    const QString &name =
        m_morphName.isEmpty() ? m_channel.components()[m_component].name() : m_morphName;
    return name.isEmpty() ? QString::number(m_component) : name;
}

Angles Curve::keyAngles(qsizetype index) const
{
    return {m_angles[0][index].value(), m_angles[1][index].value(), m_angles[2][index].value()};
}

qsizetype Curve::firstKeyFrom(double time) const
{
    return std::ranges::lower_bound(m_keys, float(time), {}, &KeyFrame::time) - m_keys.begin();
}

double Curve::shown(const Numbers &value, double time) const
{
    if (!isAngle()) {
        const double number = value[part()];
        if (m_track.isRotation())
            return number;
        return m_channel.type() == ChannelType::Color ? std::clamp(number, 0.0, 1.0) : number;
    }
    // Straight lines through the keys' angles say which turn the curve is on.
    Angles guide;
    const qsizetype head = m_track.keyIndexAt(time);
    const bool within = head >= 0 && head + 1 < keyCount();
    for (qsizetype axis = 0; axis < 3; ++axis) {
        const QList<KeyFrame> &keys = m_angles[axis];
        guide[size_t(axis)] = within
            ? Segment::linear(keyTime(head), keyTime(head + 1), keys[head].value(),
                              keys[head + 1].value())
                  .valueAt(time)
            : Track{{keys}, Interpolation::Linear, m_track.before, m_track.after}.valueAt(time)[0];
    }
    return anglesOf(Rotation::of(value), guide)[size_t(m_component)];
}

void Curve::summarize() const
{
    for (size_t count = m_keys.size() / SummaryRun; count > 0; count /= SummaryRun) {
        std::vector<Interval> level(count);
        for (size_t i = 0; i < count * SummaryRun; ++i) {
            if (m_summaries.empty())
                level[i / SummaryRun].include(m_keys[i].value());
            else
                level[i / SummaryRun].include(m_summaries.back()[i]);
        }
        m_summaries.push_back(std::move(level));
    }
}

Interval Curve::keyRange(qsizetype first, qsizetype end) const
{
    if (m_summaries.empty() && end - first >= SummaryRun)
        summarize();
    Interval range;
    for (size_t level = 0; first < end; ++level, first /= SummaryRun, end /= SummaryRun) {
        const auto include = [&](qsizetype index) {
            if (level == 0)
                range.include(keyValue(index));
            else
                range.include(m_summaries[level - 1][size_t(index)]);
        };
        while (first < end && first % SummaryRun != 0)
            include(first++);
        while (first < end && end % SummaryRun != 0)
            include(--end);
    }
    return range;
}

std::optional<Handle> Curve::handle(qsizetype index, Side side) const
{
    const auto tangents = tangentsOf(m_track, index, side);
    if (!tangents)
        return {};
    if (!isAngle())
        return Handle{tangents->slopes[part()], tangents->weights[part()], tangents->reach};
    const Angles slopes =
        angleSlopes(Rotation::of(m_track.keyValue(index)), keyAngles(index), tangents->slopes);
    return Handle{slopes[size_t(m_component)], tangents->weights[0], tangents->reach};
}

HandleKind Curve::handleKind(qsizetype index) const
{
    const KeyFrame &own = key(index);
    if (own.isLeftAutomatic() && (own.isRightAutomatic() || own.easing()))
        return HandleKind(own.handleMode());
    // The mode means nothing to a key with its own slopes, so Vector is free to mark a break.
    if (own.handleMode() == HandleMode::Vector)
        return HandleKind::Broken;
    const auto left = handle(index, Side::Left);
    const auto right = handle(index, Side::Right);
    const bool kinked = left && right
        && std::abs(left->slope - right->slope)
            > 1e-3 * std::max({std::abs(left->slope), std::abs(right->slope), 0.01});
    return kinked ? HandleKind::Broken : HandleKind::Aligned;
}

void CurveSet::update(const AnimationClip &clip, const QMap<qsizetype, Angles> &firstAngles)
{
    m_channels.resize(clip.channels().size());
    for (qsizetype i = 0; i < m_channels.size(); ++i) {
        const Channel &channel = clip.channels()[i];
        const Curve *old = contains({i, 0}) ? &(*this)[{i, 0}] : nullptr;
        const auto first = firstAngles.contains(i) ? std::optional(firstAngles[i]) : std::nullopt;
        if (old && &ChannelData::of(old->channel()) == &ChannelData::of(channel)
            && (!first || !old->isAngle() || old->keyAngles(0) == first))
            continue;
        m_channels[i] = std::make_shared<const std::vector<Curve>>(
            curvesOf(channel, clip.rig(), m_showsAngles, old, first));
    }
}

QMap<qsizetype, Angles> CurveSet::firstAngles() const
{
    QMap<qsizetype, Angles> angles;
    for (qsizetype i = 0; i < m_channels.size(); ++i) {
        if (contains({i, 0}) && (*this)[{i, 0}].isAngle())
            angles.insert(i, (*this)[{i, 0}].keyAngles(0));
    }
    return angles;
}

void CurveSet::reset(bool showsAngles)
{
    m_showsAngles = showsAngles;
    m_channels.clear();
}

QList<CurveId> CurveSet::idsOf(qsizetype channel) const
{
    QList<CurveId> found;
    while (contains({channel, found.size()}))
        found.append({channel, found.size()});
    return found;
}

QList<CurveId> CurveSet::ids() const
{
    QList<CurveId> found;
    for (qsizetype channel = 0; channel < m_channels.size(); ++channel)
        found.append(idsOf(channel));
    return found;
}

bool CurveSet::contains(CurveId id) const
{
    return id.channel >= 0 && id.channel < m_channels.size() && m_channels[id.channel]
        && id.component >= 0 && size_t(id.component) < m_channels[id.channel]->size();
}

Selection CurveSet::existing(const Selection &selection) const
{
    Selection kept;
    for (const auto &[id, given] : selection.asKeyValueRange()) {
        const qsizetype count = contains(id) ? (*this)[id].keyCount() : 0;
        KeyIndices indices = given;
        indices.removeIf([count](qsizetype index) { return index < 0 || index >= count; });
        if (std::ranges::adjacent_find(std::as_const(indices), std::greater_equal())
            != indices.cend()) {
            std::ranges::sort(indices);
            indices.erase(std::unique(indices.begin(), indices.end()), indices.end());
        }
        if (!indices.isEmpty())
            kept.insert(id, indices);
    }
    return kept;
}

Interval CurveSet::timesOf(const Selection &selection) const
{
    Interval times;
    for (const auto &[id, indices] : selection.asKeyValueRange())
        times.include({(*this)[id].keyTime(indices.first()), (*this)[id].keyTime(indices.last())});
    return times;
}

} // namespace ClipKit::Internal::Editing
