#pragma once

#include "ClipKit/nesting/innerclips.h"
#include "ClipKit/nesting/targetlist.h"

namespace ClipKit::Qml {

/// Another clip, or a range of it, as a part of the one that this stands in.
class NestedClipElement : public ClipKit::Qml::ChannelSource
{
    Q_OBJECT
    QML_NAMED_ELEMENT(NestedClip)
    Q_CLASSINFO("DefaultProperty", "clip")
    Q_PROPERTY(QObject *clip READ clip WRITE setClip NOTIFY clipChanged)
    Q_PROPERTY(double at READ at WRITE setAt NOTIFY atChanged)
    Q_PROPERTY(QVariant from READ from WRITE setFrom NOTIFY fromChanged)
    Q_PROPERTY(QVariant to READ to WRITE setTo NOTIFY toChanged)
    Q_PROPERTY(
        double playbackRate READ playbackRate WRITE setPlaybackRate NOTIFY playbackRateChanged)
    Q_PROPERTY(int loops READ loops WRITE setLoops NOTIFY loopsChanged)
    Q_PROPERTY(QObject *target READ target WRITE setTarget RESET resetTarget NOTIFY targetChanged)
    Q_PROPERTY(QString node READ node WRITE setNode NOTIFY nodeChanged)
    Q_PROPERTY(QVariant targets READ targets WRITE setTargets NOTIFY targetsChanged)
    Q_PROPERTY(double stagger READ stagger WRITE setStagger NOTIFY staggerChanged)
    Q_PROPERTY(double fadeIn READ fadeIn WRITE setFadeIn NOTIFY fadeInChanged)
    Q_PROPERTY(double end READ end NOTIFY endChanged)

public:
    enum Loops { Infinite = -1 };
    Q_ENUM(Loops)

    using ChannelSource::ChannelSource;

    QObject *clip() const { return m_clip; }
    void setClip(QObject *clip);
    double at() const { return m_nested.at; }
    void setAt(double seconds) { assign(m_nested.at, seconds, &NestedClipElement::atChanged); }
    QVariant from() const { return m_nested.from; }
    void setFrom(const QVariant &moment)
    {
        assign(m_nested.from, moment, &NestedClipElement::fromChanged);
    }
    QVariant to() const { return m_nested.to; }
    void setTo(const QVariant &moment)
    {
        assign(m_nested.to, moment, &NestedClipElement::toChanged);
    }
    double playbackRate() const { return m_nested.playbackRate; }
    void setPlaybackRate(double rate)
    {
        assign(m_nested.playbackRate, rate, &NestedClipElement::playbackRateChanged);
    }
    int loops() const { return m_nested.loops; }
    void setLoops(int loops) { assign(m_nested.loops, loops, &NestedClipElement::loopsChanged); }
    QObject *target() const { return m_target; }
    /// Null plays on nothing, so that a Loader's item may come and go.
    void setTarget(QObject *target) { aimAt(target, true); }
    void resetTarget() { aimAt(nullptr, false); }
    QString node() const { return m_node; }
    void setNode(const QString &node) { assign(m_node, node, &NestedClipElement::nodeChanged); }
    QVariant targets() const { return m_targets.value(); }
    void setTargets(const QVariant &targets);
    double stagger() const { return m_nested.stagger; }
    void setStagger(double seconds)
    {
        assign(m_nested.stagger, seconds, &NestedClipElement::staggerChanged);
    }
    double fadeIn() const { return m_nested.fadeIn; }
    void setFadeIn(double seconds)
    {
        assign(m_nested.fadeIn, seconds, &NestedClipElement::fadeInChanged);
    }
    double end() const { return m_end; }

    void edited() override;
    Result<ClipContent> produce(const ClipSettings &settings) override;
    QList<Clip *> innerClips() const override { return m_inner.clips(); }

Q_SIGNALS:
    void clipChanged();
    void atChanged();
    void fromChanged();
    void toChanged();
    void playbackRateChanged();
    void loopsChanged();
    void targetChanged();
    void nodeChanged();
    void targetsChanged();
    void staggerChanged();
    void fadeInChanged();
    void endChanged();

private:
    void aimAt(QObject *target, bool isSet);
    QString faultOfSettings() const;

    QPointer<QObject> m_clip;
    InnerClips m_inner{this};
    NestedClip m_nested; // without its clip
    QPointer<QObject> m_target;
    QMetaObject::Connection m_targetWatch;
    QString m_node;
    TargetList m_targets{this};
    double m_end = 0;
    bool m_wasGivenClip = false;
    bool m_wasGivenTarget = false;
};

} // namespace ClipKit::Qml
