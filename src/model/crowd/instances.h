#pragma once

#include "model/crowd/bakedclips.h"
#include "model/crowd/instancerecords.h"
#include "model/crowd/modelcrowd.h"

namespace ClipKit::Internal {

/// `to` is counted before the move, as item models do.
template<typename Item>
void moveWithin(std::span<Item> items, int first, int count, int to)
{
    const auto at = [&items](int index) { return items.begin() + index; };
    if (to < first)
        std::rotate(at(to), at(first), at(first + count));
    else
        std::rotate(at(first), at(first + count), at(to));
}

/// Where a crowd's instances stand and what they play, as poses.glsl is told it, in 112 bytes each.
/// It checks nothing.
class CLIPKIT_MODELS_EXPORT Instances
{
public:
    struct PlaceRecord
    {
        QVector3D position;
        float rgb = 0xffffff;
        QVector4D rotation = {0, 0, 0, 1};
        QVector3D scale = {1, 1, 1};
        float alpha = 1;
    };

    int count() const { return int(m_states.size()); }
    /// In microseconds.
    quint64 now = 0;

    /// New ones stand at the origin, and start the first clip.
    void splice(int first, int removed, int added);
    void move(int first, int count, int to);
    void place(int first, std::span<const Placement> placements);
    void tint(int first, std::span<const QColor> colors);
    void play(int first, std::span<const ModelCrowd::Play> wanted);
    /// It goes on from where it is.
    void setRate(int index, double rate);
    /// The clips', in seconds. An instance whose clip is not among them is at rest.
    void setLengths(const QList<double> &lengths);

    Placement placementOf(int index) const;
    /// The newest first.
    QVarLengthArray<BakedClips::Playing, 3> tracksOf(int index) const;

    /// The shader's poseClock.
    QVector4D clock() const;
    /// Makes the bounds tight again. For when all the places are sent anyway.
    void measure();
    /// `reach` is how far a vertex gets from an instance of scale 1.
    Box bounds(float reach) const;

    InstanceRecords places{sizeof(PlaceRecord)};
    InstanceRecords plays{sizeof(PlayRecord)};

private:
    /// The phase is a share of the loop in 32 bits: `start` + the upper half of `step` × the time.
    struct TrackRecord
    {
        quint32 start;
        quint32 stepLow;
        quint32 stepHigh;
        /// The entry in 12 bits, and above them the upper half of the fade's end.
        quint32 entryAndEnd;
    };

    struct PlayRecord
    {
        std::array<TrackRecord, 3> tracks;
        /// For the first two tracks: the lower half of the fade's end, and its duration.
        std::array<quint32, 4> fades;
    };

    struct Track
    {
        int clip = 0;
        quint32 fade = 0;
        /// When it began to fade in.
        quint64 began = 0;
        /// When it was at `time`.
        quint64 since = 0;
        double time = 0;
        double rate = 1;
    };
    using State = std::array<Track, 3>;

    float shareOf(const Track &track) const;
    TrackRecord recordOf(const Track &track) const;
    void encode(int first, int count);
    void include(const PlaceRecord &place);

    std::vector<State> m_states;
    QList<double> m_lengths;
    /// They only grow, until measure().
    Box m_positions;
    float m_largestScale = 0;
};

} // namespace ClipKit::Internal
