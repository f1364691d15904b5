#pragma once

#include "playback/player/clock.h"
#include "tools/editor/rig/posedmodel.h"

namespace ClipKit::EditorApp {

/// Moves the document's playhead.
class Transport : public QObject, private Internal::Ticking
{
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The session has it.")
    Q_PROPERTY(bool playing READ isPlaying NOTIFY playingChanged)
    Q_PROPERTY(bool loops MEMBER m_loops NOTIFY settingsChanged)
    Q_PROPERTY(double speed MEMBER m_speed NOTIFY settingsChanged)

public:
    explicit Transport(PosedModel &rig);

    bool isPlaying() const { return isTicking(); }
    /// From the start, if it stands at the end.
    Q_INVOKABLE void play();
    /// On the nearest frame, which is where a key would be wanted.
    Q_INVOKABLE void pause();
    /// To the frame nearest to this share of the clip's length.
    Q_INVOKABLE void scrub(double share);
    Q_INVOKABLE void stepFrames(int count);
    /// Among the keys of the selected node, or of all nodes if it has none.
    Q_INVOKABLE void stepToKey(int direction);
    void advance(double seconds);

Q_SIGNALS:
    void playingChanged();
    void settingsChanged();

private:
    void tick(double seconds) override { advance(seconds); }
    void halt();

    PosedModel &m_rig;
    ClipDocument &m_document;
    bool m_loops = true;
    double m_speed = 1;
};

} // namespace ClipKit::EditorApp
