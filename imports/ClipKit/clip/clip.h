#pragma once

#include "ClipKit/channels/channelsource.h"
#include "ClipKit/clip/clipmarker.h"
#include "ClipKit/clip/clipmodifier.h"
#include "ClipKit/clip/clipsource.h"
#include "ClipKit/elementlist.h"
#include "ClipKit/reporter.h"
#include "clip/clipholder.h"
#include "lowering/loweredclip.h"

#include <QtCore/QVariant>
#include <QtQml/QQmlParserStatus>

#include <QtCore/QSet>
#include <functional>

namespace ClipKit::Qml {

/// Builds the clip value from its elements: on completion, and then at most once per turn of the
/// event loop. A build with errors leaves the last good value in place.
class CLIPKIT_QML_EXPORT Clip : public ClipKit::Qml::Element,
                                public QQmlParserStatus,
                                public Internal::ClipHolder
{
    Q_OBJECT
    QML_ELEMENT
    Q_INTERFACES(QQmlParserStatus)
    Q_CLASSINFO("DefaultProperty", "channels")
    Q_PROPERTY(
        QQmlListProperty<ClipKit::Qml::ChannelSource> channels READ channels NOTIFY channelsChanged)
    Q_PROPERTY(
        QQmlListProperty<ClipKit::Qml::ClipMarker> markers READ markers NOTIFY markersChanged)
    Q_PROPERTY(QQmlListProperty<ClipKit::Qml::ClipModifier> modifiers READ modifiers NOTIFY
                   modifiersChanged)
    Q_PROPERTY(QUrl source READ source WRITE setSource NOTIFY sourceChanged)
    Q_PROPERTY(
        QString animationName READ animationName WRITE setAnimationName NOTIFY animationNameChanged)
    Q_PROPERTY(
        int animationIndex READ animationIndex WRITE setAnimationIndex NOTIFY animationIndexChanged)
    Q_PROPERTY(QStringList animationNames READ animationNames NOTIFY animationNamesChanged)
    Q_PROPERTY(
        bool asynchronous READ isAsynchronous WRITE setAsynchronous NOTIFY asynchronousChanged)
    Q_PROPERTY(bool watch READ watches WRITE setWatch NOTIFY watchChanged)
    Q_PROPERTY(QVariant value READ valueAsVariant WRITE setValue NOTIFY valueChanged)
    Q_PROPERTY(QString name READ name WRITE setName NOTIFY nameChanged)
    Q_PROPERTY(double length READ length WRITE setLength RESET resetLength NOTIFY lengthChanged)
    Q_PROPERTY(double tolerance READ tolerance WRITE setTolerance NOTIFY toleranceChanged)
    Q_PROPERTY(double angleTolerance READ angleTolerance WRITE setAngleTolerance NOTIFY
                   angleToleranceChanged)
    Q_PROPERTY(double absoluteTolerance READ absoluteTolerance WRITE setAbsoluteTolerance NOTIFY
                   absoluteToleranceChanged)
    Q_PROPERTY(Status status READ status NOTIFY statusChanged)
    Q_PROPERTY(QString errorString READ errorString NOTIFY errorStringChanged)
    Q_PROPERTY(int revision READ revision NOTIFY revisionChanged)

public:
    enum Status { Null, Ready, Loading, Error };
    Q_ENUM(Status)

    explicit Clip(QObject *parent = nullptr);
    ~Clip() override;
    /// For a type that shows this one's properties as its own, such as Qt 3D's AnimationClip.
    static Clip *createFor(QObject *face);

    /// The object itself if it is a Clip, the one that it is the face of, or null.
    static Clip *of(QObject *object);

    /// The last good clip, which is always valid, and where each of its channels asks to go.
    const AnimationClip &value() const { return m_value; }
    const QList<ChannelTarget> &targets() const { return m_targets; }
    /// Of value(). Clips that have it unchanged from one file share it.
    Result<CompiledClip> compile() const;
    /// From now on a build also lowers the clip for Qt 3D, and fails if that does.
    void startLowering();
    /// Nothing until then.
    const std::optional<Internal::LoweredClip> &lowered() const { return m_lowered; }
    /// Goes up, before revisionChanged(), when value() becomes another file's or animation's.
    int replacements() const { return m_replacements; }
    /// Builds at once if an edit is waiting for the event loop.
    void flush();
    Result<AnimationClip> latestClip() override;

    // For an inspector.

    /// Those that this thread has made.
    static const QSet<Clip *> &all();
    /// The object that was written in QML.
    QObject *face() const { return m_face; }
    bool isCompiledAs(const CompiledClip &compiled) const { return m_compiled == compiled; }
    /// Without any tuning.
    Internal::WrittenClip writtenClip() override;
    /// Each build goes on from what this makes of the written clip.
    using Tuning = std::function<AnimationClip(const AnimationClip &)>;
    void setTuning(const Tuning &tuning);

    QQmlListProperty<ChannelSource> channels() { return m_sources.property(); }
    QQmlListProperty<ClipMarker> markers() { return m_markers.property(); }
    QQmlListProperty<ClipModifier> modifiers() { return m_modifiers.property(); }
    QUrl source() const { return m_source; }
    void setSource(const QUrl &url);
    QString animationName() const { return m_animationName; }
    void setAnimationName(const QString &name)
    {
        assign(m_animationName, name, &Clip::animationNameChanged);
    }
    int animationIndex() const { return m_animationIndex; }
    void setAnimationIndex(int index)
    {
        assign(m_animationIndex, index, &Clip::animationIndexChanged);
    }
    QStringList animationNames() const { return m_animationNames; }
    bool isAsynchronous() const { return m_isAsynchronous; }
    void setAsynchronous(bool on) { assign(m_isAsynchronous, on, &Clip::asynchronousChanged); }
    bool watches() const { return m_watches; }
    void setWatch(bool on);
    QVariant valueAsVariant() const { return QVariant::fromValue(m_value); }
    /// An AnimationClip to stand in place of a source's, or null. It takes effect at once.
    void setValue(const QVariant &value);
    /// The same for a value that is dear to make: the next flush() fetches it.
    void setValueLater(std::function<AnimationClip()> fetch)
    {
        m_fetchValue = std::move(fetch);
        m_outdated = true;
    }

    // Those of these that are not set are the source's.
    QString name() const { return m_name.value_or(m_value.name()); }
    void setName(const QString &name) { assign(m_name, name, &Clip::nameChanged); }
    double length() const { return m_length.value_or(m_value.length()); }
    void setLength(double seconds) { assign(m_length, seconds, &Clip::lengthChanged); }
    void resetLength() { assign(m_length, std::nullopt, &Clip::lengthChanged); }
    double tolerance() const { return m_tolerance.value_or(m_value.tolerance().value); }
    void setTolerance(double fraction) { assign(m_tolerance, fraction, &Clip::toleranceChanged); }
    double angleTolerance() const { return m_angleTolerance.value_or(m_value.tolerance().angle); }
    void setAngleTolerance(double degrees)
    {
        assign(m_angleTolerance, degrees, &Clip::angleToleranceChanged);
    }
    double absoluteTolerance() const
    {
        return m_absoluteTolerance.value_or(m_value.tolerance().absolute);
    }
    void setAbsoluteTolerance(double units)
    {
        assign(m_absoluteTolerance, units, &Clip::absoluteToleranceChanged);
    }
    Status status() const { return m_status; }
    QString errorString() const { return m_errorString; }
    /// Goes up whenever value() or targets() changes.
    int revision() const { return m_revision; }

    Q_INVOKABLE QVariant valueAt(const QString &name, double time, const QString &node = {});

    void classBegin() override { m_complete = false; }
    void componentComplete() override;

Q_SIGNALS:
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
    class Build;
    /// What the slow part of a build gives, which any thread may do.
    struct Product
    {
        AnimationClip value;
        /// One list for each modifier that has run, and then one for the clip.
        QList<Diagnostics> diagnostics = {};
        std::optional<CompiledClip> compiled = {};
        std::optional<Internal::LoweredClip> lowered = {};
    };

    /// Schedules a build.
    void edited() override;
    void finishBuild(const Build &build);

    ElementList<ChannelSource> m_sources{this, &Clip::channelsChanged};
    ElementList<ClipMarker> m_markers{this, &Clip::markersChanged};
    ElementList<ClipModifier> m_modifiers{this, &Clip::modifiersChanged};
    QUrl m_source;
    QString m_animationName;
    int m_animationIndex = -1;
    bool m_isAsynchronous = false;
    bool m_watches = false;
    ClipSource m_file{[this] { edited(); }};
    QVariant m_given;
    std::optional<QString> m_name;
    std::optional<double> m_length;
    std::optional<double> m_tolerance;
    std::optional<double> m_angleTolerance;
    std::optional<double> m_absoluteTolerance;
    std::function<AnimationClip()> m_fetchValue;
    Tuning m_tuning;
    /// That of the thread that made it, which it may outlive.
    std::shared_ptr<QSet<Clip *>> m_register;

    QObject *m_face = this;
    bool m_lowers = false;
    Internal::BackgroundJob<Product> m_background{[this] {
        m_outdated = true;
        flush();
    }};
    /// There has been an edit since that began.
    bool m_backgroundIsStale = false;
    Reporter m_reporter;
    AnimationClip m_value;
    mutable std::optional<CompiledClip> m_compiled;
    std::optional<Internal::LoweredClip> m_lowered;
    QList<ChannelTarget> m_targets;
    QStringList m_animationNames;
    /// The file and the animation of m_value.
    std::pair<QString, qsizetype> m_origin = {{}, -1};
    int m_replacements = 0;
    Status m_status = Null;
    QString m_errorString;
    int m_revision = 0;
    bool m_wasDeclared = false;
    bool m_complete = true;
    bool m_outdated = false;
};

} // namespace ClipKit::Qml
