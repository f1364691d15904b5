#pragma once

#include "lowering/lowerednames.h"
#include "playback/targets/channelbinding.h"
#include "qt3d/clipcontents.h"

#include <Qt3DAnimation/QAbstractClipAnimator>
#include <Qt3DAnimation/QChannelMapper>
#include <QtCore/QBasicTimer>

namespace ClipKit::Internal {

/// In the category "clipkit.mapper".
void logMappingWarning(const QString &message);

/// Makes a mapping for each channel of a clip, and looks again for what is missing or is lost.
class CLIPKIT_QT3D_EXPORT ClipMappings : public QObject
{
    Q_OBJECT

public:
    /// The mappings are added to the mapper, beside any that were added by hand.
    explicit ClipMappings(Qt3DAnimation::QChannelMapper *mapper) : QObject(mapper), m_mapper(mapper)
    {
    }

    static Diagnostic warningOfSharing();
    static ClipMappings *of(const Qt3DAnimation::QChannelMapper *mapper);

    /// Does nothing if the mappings would be the same, unless forget() came first. The clip must be
    /// valid. `entities` are those that expect to be moved, of which the target is the first.
    void map(const ClipContents &contents, QObject *target, qsizetype entities = 1);
    void forget() { m_isCurrent = false; }

    const QList<Qt3DAnimation::QAbstractChannelMapping *> &mappings() const { return m_mappings; }
    const ClipContents &contents() const { return m_contents; }
    QObject *target() const { return m_target; }
    const Diagnostics &warnings() const { return m_warnings; }

    /// One of ClipKit's animators is about to read the mapper.
    void serve(Qt3DAnimation::QAbstractClipAnimator *animator);
    /// Those of them that still have it.
    QList<Qt3DAnimation::QAbstractClipAnimator *> users();

Q_SIGNALS:
    void aboutToServe();
    /// The mappings or the warnings have changed.
    void changed();

protected:
    void timerEvent(QTimerEvent *event) override;

private Q_SLOTS:
    void lookAgain();

private:
    Bindings bind();
    void replaceMappings(const Bindings &bindings);
    void addBinding(const Channel &channel, const LoweredName &name,
                    const TargetProperty &property);
    void loseTarget(const Channel &channel,
                    const QList<Qt3DAnimation::QAbstractChannelMapping *> &mappings);

    Qt3DAnimation::QChannelMapper *m_mapper;
    ClipContents m_contents;
    QPointer<QObject> m_target;
    bool m_isShared = false;
    bool m_isCurrent = false;
    bool m_hasLosses = false;

    QPointer<Qt3DCore::QNode> m_group; // the parent of the mappings and proxies
    QList<Qt3DAnimation::QAbstractChannelMapping *> m_mappings;
    QList<QPointer<QObject>> m_boundObjects;
    /// Those that go to a pose.
    QList<TargetProperty> m_joints;
    Diagnostics m_warnings;
    QBasicTimer m_retry;
    QList<QPointer<Qt3DAnimation::QAbstractClipAnimator>> m_users;
};

} // namespace ClipKit::Internal
