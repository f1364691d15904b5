#pragma once

#include "ClipKit/clip/clip.h"
#include "qt3d/animators/nodereference.h"
#include "qt3d/clipcontents.h"

#include <QtQml/qqml.h>

namespace ClipKit::Qml {

/// Gives a node what the clip has now, and tells its animators.
void writeNotes(Internal::LazyClip &node, const Clip &clip);

/// Makes the members of the base class known to QML's tools.
struct LazyClipBase
{
    Q_GADGET
    QML_FOREIGN(ClipKit::Internal::LazyClip)
    QML_ANONYMOUS
};

/// A stock clip node with the properties of a Clip, which does the work.
class AnimationClipNode : public ClipKit::Internal::LazyClip,
                          public QQmlParserStatus,
                          public Internal::ClipHolder,
                          public Internal::PossiblyOwned
{
    Q_OBJECT
    QML_NAMED_ELEMENT(AnimationClip)
    Q_INTERFACES(QQmlParserStatus)
    Q_CLASSINFO("DefaultProperty", "channels")
    // clang-format off
    Q_PRIVATE_PROPERTY(m_clip, QQmlListProperty<ClipKit::Qml::ChannelSource> channels READ channels NOTIFY channelsChanged)
    Q_PRIVATE_PROPERTY(m_clip, QQmlListProperty<ClipKit::Qml::ClipMarker> markers READ markers NOTIFY markersChanged)
    Q_PRIVATE_PROPERTY(m_clip, QQmlListProperty<ClipKit::Qml::ClipModifier> modifiers READ modifiers NOTIFY modifiersChanged)
    Q_PRIVATE_PROPERTY(m_clip, QUrl source READ source WRITE setSource NOTIFY sourceChanged)
    Q_PRIVATE_PROPERTY(m_clip, QString animationName READ animationName WRITE setAnimationName NOTIFY animationNameChanged)
    Q_PRIVATE_PROPERTY(m_clip, int animationIndex READ animationIndex WRITE setAnimationIndex NOTIFY animationIndexChanged)
    Q_PRIVATE_PROPERTY(m_clip, QStringList animationNames READ animationNames NOTIFY animationNamesChanged)
    Q_PRIVATE_PROPERTY(m_clip, bool asynchronous READ isAsynchronous WRITE setAsynchronous NOTIFY asynchronousChanged)
    Q_PRIVATE_PROPERTY(m_clip, bool watch READ watches WRITE setWatch NOTIFY watchChanged)
    Q_PRIVATE_PROPERTY(m_clip, QVariant value READ valueAsVariant WRITE setValue NOTIFY valueChanged)
    Q_PRIVATE_PROPERTY(m_clip, QString name READ name WRITE setName NOTIFY nameChanged)
    Q_PRIVATE_PROPERTY(m_clip, double length READ length WRITE setLength RESET resetLength NOTIFY lengthChanged)
    Q_PRIVATE_PROPERTY(m_clip, double tolerance READ tolerance WRITE setTolerance NOTIFY toleranceChanged)
    Q_PRIVATE_PROPERTY(m_clip, double angleTolerance READ angleTolerance WRITE setAngleTolerance NOTIFY angleToleranceChanged)
    Q_PRIVATE_PROPERTY(m_clip, double absoluteTolerance READ absoluteTolerance WRITE setAbsoluteTolerance NOTIFY absoluteToleranceChanged)
    Q_PRIVATE_PROPERTY(m_clip, QString errorString READ errorString NOTIFY errorStringChanged)
    Q_PRIVATE_PROPERTY(m_clip, int revision READ revision NOTIFY revisionChanged)
    // clang-format on
    Q_PROPERTY(Status status READ status NOTIFY statusChanged)
    Q_PROPERTY(Qt3DAnimation::QAnimationClipData clipData READ demandedData WRITE setClipData NOTIFY
                   clipDataChanged)

public:
    enum Status {
        Null = Clip::Null,
        Ready = Clip::Ready,
        Loading = Clip::Loading,
        Error = Clip::Error
    };
    Q_ENUM(Status)

    explicit AnimationClipNode(Qt3DCore::QNode *parent = nullptr);

    Status status() const { return Status(m_clip->status()); }

    Q_INVOKABLE QVariant valueAt(const QString &name, double time, const QString &node = {})
    {
        return m_clip->valueAt(name, time, node);
    }

    Result<AnimationClip> latestClip() override { return m_clip->latestClip(); }
    Internal::WrittenClip writtenClip() override { return m_clip->writtenClip(); }

    void classBegin() override { m_clip->classBegin(); }
    void componentComplete() override;

Q_SIGNALS:
    void clipDataChanged(const Qt3DAnimation::QAnimationClipData &clipData);
    // Each of Clip's signals is forwarded to the one of the same name here.
    void channelsChanged();
    void markersChanged();
    void modifiersChanged();
    void sourceChanged();
    void animationNameChanged();
    void animationIndexChanged();
    void animationNamesChanged();
    void asynchronousChanged();
    void watchChanged();
    void valueChanged();
    void nameChanged();
    void lengthChanged();
    void toleranceChanged();
    void angleToleranceChanged();
    void absoluteToleranceChanged();
    void statusChanged();
    void errorStringChanged();
    void revisionChanged();

private:
    bool hasOwner() override;
    void dataIsNeeded() override;
    Qt3DAnimation::QAnimationClipData demandedData();

    Clip *m_clip;
};

} // namespace ClipKit::Qml
