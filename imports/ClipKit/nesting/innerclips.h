#pragma once

#include "ClipKit/channels/channelsource.h"
#include "porting/port.h"

namespace ClipKit::Qml {

/// The clips that a channel source plays inside its own. It hears of their edits as of its own.
class InnerClips
{
public:
    explicit InnerClips(ChannelSource *source) : m_source(source) { }
    ~InnerClips() { clear(); }
    Q_DISABLE_COPY_MOVE(InnerClips)

    /// Does nothing unless the object is a Clip or an AnimationClip.
    void add(QObject *object);
    void clear();
    QList<Clip *> clips() const;

    /// Adds the object, and gives its clip with every edit so far. Null gives an empty one.
    Result<Internal::InnerClip> fetch(QObject *object);

    /// Builds those inside a clip first, since bindings to their ends may yet edit it.
    static void flushIn(Clip &outer);
    /// The same, and waits for those that are loading.
    static void waitIn(Clip &outer);

private:
    ChannelSource *m_source;
    QList<QPointer<Element>> m_clips; // not as Clips, since they report their end from ~Element()
    QList<QMetaObject::Connection> m_connections;
};

} // namespace ClipKit::Qml
