#include "tools/editor/session/transport.h"

#include "editor/clipdocument.h"
#include "playback/graph/playhead.h"

namespace ClipKit::EditorApp {

Transport::Transport(PosedModel &rig) : m_rig(rig), m_document(rig.document())
{
    connect(&rig, &PosedModel::modelChanged, this, &Transport::halt);
    connect(&m_document, &ClipDocument::clipReplaced, this, [this] {
        if (m_document.currentTime() > m_document.length())
            m_document.setCurrentTime(0);
    });
}

void Transport::play()
{
    if (isPlaying() || m_document.length() == 0)
        return;
    if (m_document.currentTime() > m_document.length() - 0.5 / m_document.frameRate())
        m_document.setCurrentTime(0);
    setTicking(true);
    Q_EMIT playingChanged();
}

void Transport::halt()
{
    setTicking(false);
    Q_EMIT playingChanged();
}

void Transport::pause()
{
    if (!isPlaying())
        return;
    halt();
    m_document.setCurrentTime(
        std::min(m_document.nearestFrame(m_document.currentTime()), m_document.length()));
}

void Transport::advance(double seconds)
{
    // The document has the time, which anything may have changed since the last frame.
    Internal::Playhead playhead;
    playhead.setClip(m_document.length(), {});
    playhead.setLoops(m_loops && m_document.length() > 0 ? -1 : 1);
    playhead.seek(m_document.currentTime());
    qint64 distance = playhead.ticksIn(seconds * m_speed);
    const auto event = playhead.travel(distance, Internal::Playhead::Direction::Forward);
    const bool hasEnded = event == Internal::Playhead::Event::End;
    m_document.setCurrentTime(hasEnded ? m_document.length() : playhead.time());
    if (hasEnded)
        halt();
}

void Transport::scrub(double share)
{
    pause();
    const double length = m_document.length();
    m_document.setCurrentTime(
        share >= 1 ? length : std::min(m_document.nearestFrame(share * length), length));
}

void Transport::stepFrames(int count)
{
    pause();
    m_document.stepFrames(count);
}

void Transport::stepToKey(int direction)
{
    pause();
    const Editing::CurveSet &curves = m_document.curves();
    const QList<int> selected = m_rig.selection();
    QList<Editing::CurveId> own = curves.ids();
    own.removeIf([&](Editing::CurveId id) {
        return !selected.contains(m_rig.binding().nodeOf(id.channel));
    });
    m_document.stepToKey(own.isEmpty() ? curves.ids() : own, direction);
}

} // namespace ClipKit::EditorApp
