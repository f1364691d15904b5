#pragma once

#include "ClipKit/nesting/innerclips.h"
#include "porting/pastedanimation.h"

namespace ClipKit::Qml {

/// The channels of the Qt Quick animation, or Timeline, that is written inside it.
class QuickChannels : public ClipKit::Qml::ChannelSource
{
    Q_OBJECT
    QML_ELEMENT
    Q_CLASSINFO("DefaultProperty", "animation")
    Q_PROPERTY(QObject *animation READ animation WRITE setAnimation NOTIFY animationChanged)
    Q_PROPERTY(QObject *target READ target WRITE setTarget NOTIFY targetChanged)
    Q_PROPERTY(QString node READ node WRITE setNode NOTIFY nodeChanged)

public:
    using ChannelSource::ChannelSource;

    QObject *animation() const { return m_pasted.object(); }
    void setAnimation(QObject *animation);
    /// For animations that name none.
    QObject *target() const { return m_target; }
    void setTarget(QObject *target) { assign(m_target, target, &QuickChannels::targetChanged); }
    QString node() const { return m_node; }
    void setNode(const QString &node) { assign(m_node, node, &QuickChannels::nodeChanged); }

    /// Has the clip read the animation, and the present values of its properties, again.
    Q_INVOKABLE void refresh() { edited(); }

    Result<ClipContent> produce(const ClipSettings &settings) override;
    const QObject *culprit(const Diagnostic &diagnostic) const override;
    QList<Clip *> innerClips() const override { return m_inner.clips(); }

Q_SIGNALS:
    void animationChanged();
    void targetChanged();
    void nodeChanged();

private Q_SLOTS:
    void _q_animationEdited() { edited(); }

private:
    void watch(const QObject *element);

    Internal::PastedAnimation m_pasted;
    InnerClips m_inner{this};
    QPointer<QObject> m_target;
    QString m_node;
    QList<QPointer<QObject>> m_watched;
    QList<QPointer<QObject>> m_culprits;
};

/// A whole port as a clip's content.
Result<ClipContent> contentOfPort(const Internal::Port &port, const ClipSettings &settings);

} // namespace ClipKit::Qml
