#include "playback/player/playback.h"
#include "playback/recorder/cliprecorder.h"
#include "playback/recorder/take.h"

// The part of Playback that plays a recorder's clip as it grows.
namespace ClipKit::Internal {

struct Playback::LiveFeed
{
    std::shared_ptr<const Take> take;
    Take::Stretch stretch;
    double origin = 0;
    QObject listener;
};

void Playback::setRecorder(const ClipRecorder &recorder)
{
    const auto feed = std::make_shared<LiveFeed>();
    feed->take = recorder.m_take;
    feed->origin = feed->take->origin();
    feed->take->cover(feed->stretch, 0);
    QObject::connect(&recorder, &ClipRecorder::recorded, &feed->listener,
                     [this] { partChanged(PartChange::Value); });
    setClip({feed->stretch.clip}, Change::AnotherClip, feed);
}

void Playback::followLiveFeed()
{
    const Take &take = *m_live->take;
    // A window's start moves on, and the time with it.
    const double time = m_playhead.time() - (take.origin() - m_live->origin);
    m_playhead.setClip(take.length(), {});
    if (std::exchange(m_live->origin, take.origin()) != take.origin())
        m_playhead.seek(time > take.length() ? 0 : time);
}

void Playback::coverLiveTime()
{
    if (m_live->take->cover(m_live->stretch, m_playhead.time())) {
        m_setup.main.clip = m_live->stretch.clip;
        m_bound = false;
    }
}

bool Playback::waitsForLiveFeed(double step) const
{
    return m_live->take->isGrowing && step >= 0
        && m_playhead.time() + step >= m_playhead.length() - 2 / Playhead::TicksPerSecond;
}

} // namespace ClipKit::Internal
