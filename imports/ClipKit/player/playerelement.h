#pragma once

#include "ClipKit/player/clipfeed.h"

#include <ClipKit/ClipPlayer>

#include <QtQml/qqml.h>

namespace ClipKit::Qml {

/// Makes the properties of the C++ player known to QML's tools.
struct PlayerBase
{
    Q_GADGET
    QML_FOREIGN(ClipKit::ClipPlayer)
    QML_ANONYMOUS
};

/// A ClipPlayer that takes its clips from QML objects and follows their edits.
class PlayerElement : public ClipKit::ClipPlayer, public QQmlParserStatus
{
    Q_OBJECT
    QML_NAMED_ELEMENT(ClipPlayer)
    Q_INTERFACES(QQmlParserStatus)
    Q_CLASSINFO("DefaultProperty", "clip")
    Q_PROPERTY(QObject *clip READ clipObject WRITE setClipObject NOTIFY clipChanged)
    Q_PROPERTY(QObject *additiveClip READ additiveClipObject WRITE setAdditiveClipObject NOTIFY
                   additiveClipChanged)

public:
    using ClipPlayer::ClipPlayer;

    QObject *clipObject() const { return m_main.object; }
    void setClipObject(QObject *object) { attach(m_main, object); }
    QObject *additiveClipObject() const { return m_additive.object; }
    void setAdditiveClipObject(QObject *object) { attach(m_additive, object); }

    void classBegin() override;
    void componentComplete() override;

Q_SIGNALS:
    void clipChanged();
    void additiveClipChanged();

private:
    void warn(const QString &message) override;

    using Setter = void (ClipPlayer::*)(const CompiledClip &, const QList<ChannelTarget> &);

    struct Input
    {
        const char *name;
        Setter set;
        Setter update;
        void (PlayerElement::*notify)();
        Qt::ConnectionType onDeath;
        QPointer<QObject> object = {};
        std::array<QMetaObject::Connection, 2> connections = {};
    };

    void attach(Input &input, QObject *object);
    void take(Input &input, QObject *object, const ClipFeed *feed);

    Input m_main{"clip", &ClipPlayer::setClip, &ClipPlayer::updateClip, &PlayerElement::clipChanged,
                 Qt::DirectConnection};
    // Losing a layer writes the pose again, which must not happen in a scene that is being deleted.
    Input m_additive{"additiveClip", &ClipPlayer::setAdditiveClip, &ClipPlayer::updateAdditiveClip,
                     &PlayerElement::additiveClipChanged, Qt::QueuedConnection};
};

} // namespace ClipKit::Qml
