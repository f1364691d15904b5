#pragma once

#include "ClipKit/Qt3D/animatorwatch.h"
#include "ClipKit/reporter.h"
#include "qt3d/clipmappings.h"

#include <QtQml/QQmlParserStatus>
#include <QtQml/qqmlregistration.h>

namespace ClipKit::Qml {

/// Keeps its mappings in step with a clip and a target.
class AutoChannelMapper : public Qt3DAnimation::QChannelMapper, public QQmlParserStatus
{
    Q_OBJECT
    QML_ELEMENT
    Q_INTERFACES(QQmlParserStatus)
    Q_PROPERTY(QObject *clip READ clip WRITE setClip NOTIFY clipChanged)
    Q_PROPERTY(QObject *target READ target WRITE setTarget RESET resetTarget NOTIFY targetChanged)

public:
    explicit AutoChannelMapper(Qt3DCore::QNode *parent = nullptr);

    /// Unless set, the clip or blend tree of the animator that uses this mapper.
    QObject *clip() const { return m_clip; }
    void setClip(QObject *clip);
    /// Unless set, the entity that the animator is a component of.
    QObject *target() const { return m_target; }
    void setTarget(QObject *target);
    void resetTarget();

    /// Looks every channel up again, for when objects were added below the target.
    Q_INVOKABLE void remap();

    void classBegin() override { m_complete = false; }
    void componentComplete() override;

Q_SIGNALS:
    void clipChanged();
    void targetChanged();

protected:
    void connectNotify(const QMetaMethod &signal) override;

private:
    /// All that the mappings depend on.
    struct Request
    {
        AnimationClip clip;
        QList<ChannelTarget> ownTargets;
        QPointer<QObject> target;
        /// The target is only one of several entities that expect to be played on.
        bool isGuess = false;

        bool mapsLike(const Request &other) const;
    };

    void scheduleUpdate();
    void announce(void (AutoChannelMapper::*signal)());
    void update();
    Qt3DAnimation::QAbstractClipAnimator *findAnimator();
    bool servesSeveralEntities(const Qt3DAnimation::QAbstractClipAnimator &animator);
    void addChannelsOf(QObject *clip, Request &request);

    Internal::ClipMappings *m_mappings;
    QPointer<AnimatorWatch> m_watch;
    Reporter m_reporter;
    QPointer<QObject> m_clip;
    QPointer<QObject> m_target;
    std::optional<Request> m_mapped;
    bool m_wasGivenTarget = false;
    bool m_complete = true;
    bool m_sceneIsLoading = false;
    bool m_updateIsQueued = false;
};

} // namespace ClipKit::Qml
