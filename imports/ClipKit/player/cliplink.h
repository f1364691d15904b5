#pragma once

#include "ClipKit/player/clipfeed.h"

#include <ClipKit/Mix>

namespace ClipKit::Qml {

/// The object in a `clip` property: a Clip, whose edits it follows, or a mix.
class ClipLink
{
public:
    /// How the owner is given what to play.
    struct Setters
    {
        std::function<void(const CompiledClip &, const QList<ChannelTarget> &)> set;
        std::function<void(const CompiledClip &, const QList<ChannelTarget> &)> update;
        /// Empty where a mix will not do.
        std::function<void(Mix *)> setMix;
        std::function<void()> notify;
    };

    ClipLink(QObject *owner, const char *name, Setters setters,
             Qt::ConnectionType onDeath = Qt::DirectConnection)
        : m_owner(owner), m_name(name), m_setters(std::move(setters)), m_onDeath(onDeath)
    {
    }
    /// For a ClipPlayer's or a MixInput's `clip`.
    template<typename Owner>
    explicit ClipLink(Owner *owner)
        : ClipLink(
              owner, "clip",
              {[owner](const auto &clip, const auto &targets) { owner->setClip(clip, targets); },
               [owner](const auto &clip, const auto &targets) { owner->updateClip(clip, targets); },
               [owner](Mix *mix) { owner->setClip(mix); },
               [owner] { Q_EMIT owner->clipChanged(); }})
    {
    }

    /// The owner's connections outlive this, and handlers of its `destroyed` may still set them
    /// off.
    ~ClipLink() { disconnect(); }
    Q_DISABLE_COPY_MOVE(ClipLink)

    QObject *object() const { return m_object; }
    void setObject(QObject *object);

private:
    void take(QObject *object, const ClipFeed *feed);
    void disconnect();

    QObject *m_owner;
    const char *m_name;
    Setters m_setters;
    Qt::ConnectionType m_onDeath;
    QPointer<QObject> m_object;
    QList<QMetaObject::Connection> m_connections;
};

} // namespace ClipKit::Qml
