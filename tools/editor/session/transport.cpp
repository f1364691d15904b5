#include "tools/editor/session/transport.h"

#include "editor/clipdocument.h"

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
    const double length = m_document.length();
    const double time = m_document.currentTime() + seconds * m_speed;
    if (m_loops && length > 0) {
        m_document.setCurrentTime(std::fmod(time, length));
        return;
    }
    m_document.setCurrentTime(std::min(time, length));
    if (time >= length)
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
