#pragma once

#include <ClipKit/AnimationClip>

#include <QtCore/QObject>
#include <QtCore/QStringList>

#include <memory>

namespace ClipKit {

namespace Internal {
class Playback;
class Take;
} // namespace Internal

/// Makes a clip from a target's properties as they move, or from samples. It keeps only the keys
/// that the tolerance needs. The clip's time 0 is the first sample, or the start of the window.
class CLIPKIT_CORE_EXPORT ClipRecorder : public QObject
{
    Q_OBJECT
    Q_PROPERTY(QObject *target READ target WRITE setTarget NOTIFY targetChanged)
    Q_PROPERTY(QStringList properties READ properties WRITE setProperties NOTIFY propertiesChanged)
    Q_PROPERTY(bool running READ isRunning WRITE setRunning NOTIFY runningChanged)
    Q_PROPERTY(double window READ window WRITE setWindow NOTIFY windowChanged)
    Q_PROPERTY(double tolerance READ tolerance WRITE setTolerance NOTIFY toleranceChanged)
    Q_PROPERTY(
        double angleTolerance READ angleTolerance WRITE setAngleTolerance NOTIFY toleranceChanged)
    Q_PROPERTY(double absoluteTolerance READ absoluteTolerance WRITE setAbsoluteTolerance NOTIFY
                   toleranceChanged)

public:
    explicit ClipRecorder(QObject *parent = nullptr);
    ~ClipRecorder() override;

    QObject *target() const;
    void setTarget(QObject *target);
    /// Named as channels are. An entry may list several, with commas.
    QStringList properties() const;
    void setProperties(const QStringList &properties);
    /// While it runs, it samples the properties after each tick of Qt's animation timer.
    bool isRunning() const;
    void setRunning(bool running);
    /// How many of the latest seconds are kept. 0 keeps everything.
    double window() const;
    void setWindow(double seconds);

    /// As Tolerance's. They count for the samples that follow.
    double tolerance() const;
    void setTolerance(double fraction);
    double angleTolerance() const;
    void setAngleTolerance(double degrees);
    double absoluteTolerance() const;
    void setAbsoluteTolerance(double units);

    /// False, with a warning, if the sample is refused. Each channel's times must not go back.
    bool append(const QString &name, double time, const ChannelValue &value);
    /// A copy of all that is kept. To play it as it grows, give a ClipPlayer the recorder itself.
    AnimationClip clip() const;

public Q_SLOTS:
    /// Goes on from the clip's end.
    void start() { setRunning(true); }
    /// Also ends a series of append()s, so that players no longer wait for more.
    void stop();
    void clear();

Q_SIGNALS:
    /// The clip has changed, or has ceased to grow.
    void recorded();
    void targetChanged();
    void propertiesChanged();
    void runningChanged(bool running);
    void windowChanged();
    void toleranceChanged();

protected:
    /// The default logs a warning in the category "clipkit.player".
    virtual void warn(const QString &message);
    /// While it is held, it takes settings and no samples of its target.
    void setHeld(bool held);
    bool isGrowing() const;

private:
    friend class Internal::Playback;
    class Sampling;

    bool accepts(const char *what, double number);
    void setTolerance(const char *what, double &field, double value);

    std::shared_ptr<Internal::Take> m_take;
    std::unique_ptr<Sampling> m_sampling;
};

} // namespace ClipKit
