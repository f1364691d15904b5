#include "editor/edits/draft.h"

namespace ClipKit::Internal::Editing {

bool isSameMoment(double a, double b)
{
    const double gap = std::abs(a - b);
    const double size = std::max(std::abs(a), std::abs(b));
    return gap <= size * 1e-6 && gap <= 2 * floatStep(size);
}

TrackKeys::TrackKeys(const Curve &curve) : m_settings(curve.track())
{
    for (const auto &keys : m_settings.components)
        lists.append(QList<KeyFrame>(keys.begin(), keys.end()));
}

Track TrackKeys::track() const
{
    Track view = m_settings;
    for (qsizetype i = 0; i < lists.size(); ++i)
        view.components[i] = lists[i];
    return view;
}

qsizetype TrackKeys::indexAt(double moment) const
{
    const qsizetype index = track().keyIndexAt(moment + 2 * floatStep(moment));
    return index >= 0 && isSameMoment(time(index), moment) ? index : -1;
}

qsizetype TrackKeys::ensureKey(double moment)
{
    if (const qsizetype found = indexAt(moment); found >= 0)
        return found;
    const qsizetype index = track().keyIndexAt(moment) + 1;
    const Numbers value = track().valueAt(moment);
    for (qsizetype i = 0; i < lists.size(); ++i) {
        KeyFrame key(moment, value[i]);
        key.setInterpolation(lists[i][std::max<qsizetype>(0, index - 1)].interpolation());
        lists[i].insert(index, key);
    }
    return index;
}

void TrackKeys::turn(const Track &before, qsizetype index, const Rotation &rotation)
{
    const Rotation old = Rotation::of(before.keyValue(index));
    const Rotation change = rotation * old.conjugated().scaled(1 / old.dot(old));
    const std::array sides{tangentsOf(before, index, Side::Left),
                           tangentsOf(before, index, Side::Right)};
    const Numbers value = rotation.numbers();
    for (qsizetype i = 0; i < lists.size(); ++i) {
        KeyFrame &key = lists[i][index];
        shiftValue(key, value[i]);
        for (const Side side : BothSides) {
            const auto &tangents = sides[size_t(side)];
            if (tangents && !isAutomatic(key, side) && !isTaken(key, side)) {
                setTangent(key, side, (change * Rotation::of(tangents->slopes)).numbers()[i],
                           tangents->weights[i]);
            }
        }
        unmark(key);
    }
}

void TrackKeys::alignSigns(qsizetype anchor)
{
    const Track view = track();
    if (!view.isRotation())
        return;
    std::vector<bool> flipped{false};
    for (qsizetype i = 1; i < count(); ++i) {
        const Rotation key = Rotation::of(view.keyValue(i));
        const bool byNegative = key.dot(Rotation::of(view.keyValue(i - 1))) < 0
            && key.dot(Rotation::of(view.span(i - 1).to())) < 0;
        flipped.push_back(flipped.back() != byNegative);
    }
    for (QList<KeyFrame> &keys : lists) {
        for (qsizetype i = 0; i < keys.size(); ++i) {
            if (flipped[size_t(i)] != flipped[size_t(anchor)])
                negate(keys[i]);
        }
    }
}

QList<TrackSelection> Draft::selectedTracks() const
{
    QList<TrackSelection> tracks;
    for (const auto &[id, indices] : selection.asKeyValueRange()) {
        const bool joins = !tracks.isEmpty() && curves[id].track().isRotation()
            && tracks.last().curves[0].channel == id.channel;
        if (!joins)
            tracks.emplace_back();
        tracks.last().curves.append(id);
        tracks.last().indices = united(tracks.last().indices, indices);
    }
    return tracks;
}

void Draft::store(CurveId id, const TrackKeys &keys)
{
    Channel channel = clip.channels()[id.channel];
    QList<ChannelComponent> components = channel.components();
    const qsizetype first = keys.lists.size() > 1 ? 0 : id.component;
    for (qsizetype i = 0; i < keys.lists.size(); ++i)
        components[first + i].setKeyFrames(keys.lists[i]);
    channel.setComponents(components);
    setChannel(id.channel, channel);
}

void Draft::setChannel(qsizetype index, const Channel &channel)
{
    QList<Channel> channels = clip.channels();
    channels[index] = channel;
    setChannels(channels);
}

void Draft::setChannels(const QList<Channel> &channels)
{
    clip.setChannels(channels);
    curves.update(clip);
}

void Draft::selectOnTrack(CurveId id, const KeyIndices &indices)
{
    for (const CurveId other : curves.idsOf(id.channel)) {
        if (other == id || curves[id].track().isRotation())
            selection.insert(other, indices);
    }
}

} // namespace ClipKit::Internal::Editing
