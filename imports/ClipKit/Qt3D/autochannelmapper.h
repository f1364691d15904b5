#pragma once

#include "ClipKit/reporter.h"
#include "qt3d/clipmappings.h"
#include "qt3d/reach.h"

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
    void scheduleUpdate();
    void announce(void (AutoChannelMapper::*signal)());
    void update();
    void report();
    QList<Qt3DAnimation::QAbstractClipAnimator *> findAnimators();
    Result<Internal::ClipContents> watchContents(Qt3DAnimation::QAbstractClipAnimator *animator);

    Internal::ClipMappings *m_mappings;
    std::unique_ptr<Internal::NodeWatch> m_watch;
    Reporter m_reporter;
    Diagnostics m_clipWarnings;
    QPointer<QObject> m_clip;
    QPointer<QObject> m_target;
    bool m_wasGivenTarget = false;
    bool m_complete = true;
    bool m_updateIsQueued = false;
};

} // namespace ClipKit::Qml
