#pragma once

#include "ClipKit/player/cliplink.h"
#include "ClipKit/player/mixbases.h"
#include "ClipKit/player/partlist.h"

#include <QtQml/QQmlInfo>

namespace ClipKit::Qml {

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
    Q_PROPERTY(QQmlListProperty<ClipKit::ClipLayer> layers READ layerList NOTIFY layersChanged)
    Q_PROPERTY(ClipKit::RootMotion *rootMotion READ rootMotion WRITE setRootMotion NOTIFY
                   rootMotionChanged)

public:
    using ClipPlayer::ClipPlayer;

    QObject *clipObject() const { return m_main.object(); }
    void setClipObject(QObject *object) { m_main.setObject(object); }
    QObject *additiveClipObject() const { return m_additive.object(); }
    void setAdditiveClipObject(QObject *object) { m_additive.setObject(object); }
    QQmlListProperty<ClipLayer> layerList()
    {
        return partList<&ClipPlayer::layers, &ClipPlayer::setLayers>(this);
    }

    void classBegin() override { setHeld(true); }
    void componentComplete() override { setHeld(false); }

Q_SIGNALS:
    void clipChanged();
    void additiveClipChanged();

private:
    void warn(const QString &message) override { qmlWarning(this) << message; }

    ClipLink m_main{this};
    // Losing a layer writes the pose again, which must not happen in a scene that is being deleted.
    ClipLink m_additive{this,
                        "additiveClip",
                        {std::bind_front(&ClipPlayer::setAdditiveClip, this),
                         std::bind_front(&ClipPlayer::updateAdditiveClip, this),
                         {},
                         [this] { Q_EMIT additiveClipChanged(); }},
                        Qt::QueuedConnection};
};

} // namespace ClipKit::Qml
