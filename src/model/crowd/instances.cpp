#include "model/crowd/instances.h"

#include <algorithm>
#include <cmath>

namespace ClipKit::Internal {
namespace {

constexpr double MicrosecondsPerSecond = 1e6;

quint32 phaseAfter(quint64 step, quint64 time)
{
    return quint32(step * time >> 32);
}

} // namespace

void Instances::splice(int first, int removed, int added)
{
    static_assert(sizeof(PlaceRecord) == 48 && sizeof(PlayRecord) == 64);
    const Track fresh{.since = now};
    m_states.insert(m_states.erase(m_states.begin() + first, m_states.begin() + first + removed),
                    size_t(added), {fresh, fresh, fresh});
    places.splice(first, removed, added);
    plays.splice(first, removed, added);
    std::ranges::fill(places.write<PlaceRecord>(first, added), PlaceRecord());
    encode(first, added);
}

void Instances::move(int first, int count, int to)
{
    moveWithin(std::span(m_states), first, count, to);
    moveWithin(places.write<PlaceRecord>(0, this->count()), first, count, to);
    moveWithin(plays.write<PlayRecord>(0, this->count()), first, count, to);
}

void Instances::place(int first, std::span<const Placement> placements)
{
    const std::span records = places.write<PlaceRecord>(first, std::ssize(placements));
    for (size_t i = 0; i < records.size(); ++i) {
        records[i].position = placements[i].translation;
        records[i].rotation = placements[i].rotation.toVector4D();
        records[i].scale = placements[i].scale;
    }
    // Otherwise all are sent, and looked at then.
    for (size_t i = 0; 2 * records.size() <= m_states.size() && i < records.size(); ++i)
        include(records[i]);
}

void Instances::tint(int first, std::span<const QColor> colors)
{
    const std::span records = places.write<PlaceRecord>(first, std::ssize(colors));
    for (size_t i = 0; i < records.size(); ++i) {
        records[i].rgb = float(colors[i].rgb() & RGB_MASK);
        records[i].alpha = colors[i].alphaF();
    }
}

void Instances::play(int first, std::span<const ModelCrowd::Play> wanted)
{
    for (size_t i = 0; i < wanted.size(); ++i) {
        State &state = m_states[size_t(first) + i];
        const auto &[clip, time, rate, fade] = wanted[i];
        // With all three tracks in use, the lighter of the older two has to go.
        if (shareOf(state[0]) < 1 && shareOf(state[1]) < 0.5F)
            state[1] = state[2];
        state = {
            Track{clip, quint32(std::llround(fade * MicrosecondsPerSecond)), now, now, time, rate},
            state[0], state[1]};
    }
    encode(first, int(wanted.size()));
}

void Instances::setRate(int index, double rate)
{
    Track &track = m_states[size_t(index)][0];
    track.time +=
        track.rate * double(now - std::exchange(track.since, now)) / MicrosecondsPerSecond;
    track.rate = rate;
    encode(index, 1);
}

void Instances::setLengths(const QList<double> &lengths)
{
    m_lengths = lengths;
    encode(0, count());
}

float Instances::shareOf(const Track &track) const
{
    return now - track.began < track.fade ? float(now - track.began) / float(track.fade) : 1;
}

Instances::TrackRecord Instances::recordOf(const Track &track) const
{
    const quint32 entry = track.clip < m_lengths.size() ? quint32(track.clip) + 1 : 0;
    const quint32 entryAndEnd = entry | quint32((track.began + track.fade) >> 32 << 12);
    const double length = m_lengths.value(track.clip);
    const double loops = track.time / length;
    const double loopsPerTick = std::abs(track.rate) / length / MicrosecondsPerSecond;
    if (!std::isfinite(loops + loopsPerTick))
        return {0, 0, 0, entryAndEnd};

    const auto forward = quint64(std::ldexp(std::fmod(loopsPerTick, 1), 64));
    const quint64 step = track.rate < 0 ? 0 - forward : forward;
    // One that is held at its clip's end shows the end, and not the next loop's start.
    const quint32 phase = track.rate == 0 && std::abs(loops - 1) < 1e-7
        ? ~0U
        : quint32(quint64(std::ldexp(loops - std::floor(loops), 32)));
    return {phase - phaseAfter(step, track.since), quint32(step), quint32(step >> 32), entryAndEnd};
}

void Instances::encode(int first, int count)
{
    const State *state = m_states.data() + first;
    for (PlayRecord &record : plays.write<PlayRecord>(first, count)) {
        const auto &[newest, older, oldest] = *state++;
        record = {{recordOf(newest), recordOf(older), recordOf(oldest)},
                  {quint32(newest.began + newest.fade), newest.fade,
                   quint32(older.began + older.fade), older.fade}};
    }
}

Placement Instances::placementOf(int index) const
{
    const PlaceRecord &record = places.read<PlaceRecord>()[size_t(index)];
    return {record.position, QQuaternion(record.rotation).normalized(), record.scale};
}

QVarLengthArray<BakedClips::Playing, 3> Instances::tracksOf(int index) const
{
    QVarLengthArray<BakedClips::Playing, 3> tracks;
    for (const TrackRecord &record : plays.read<PlayRecord>()[size_t(index)].tracks) {
        const quint64 step = quint64(record.stepHigh) << 32 | record.stepLow;
        tracks.append({int(record.entryAndEnd & 0xfff), record.start + phaseAfter(step, now),
                       shareOf(m_states[size_t(index)][size_t(tracks.size())])});
        if (tracks.last().share >= 1)
            break;
    }
    return tracks;
}

QVector4D Instances::clock() const
{
    const auto part = [this](int shift) { return float(now >> shift & 0xffff); };
    return {part(0), part(16), part(32), part(48)};
}

void Instances::include(const PlaceRecord &place)
{
    m_positions.add(place.position);
    m_largestScale = std::max({m_largestScale, std::abs(place.scale.x()), std::abs(place.scale.y()),
                               std::abs(place.scale.z())});
}

void Instances::measure()
{
    m_positions = {};
    m_largestScale = 0;
    for (const PlaceRecord &place : places.read<PlaceRecord>())
        include(place);
}

Box Instances::bounds(float reach) const
{
    const QVector3D margin = QVector3D(1, 1, 1) * reach * m_largestScale;
    return {m_positions.min - margin, m_positions.max + margin};
}

} // namespace ClipKit::Internal
