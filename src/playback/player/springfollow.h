#pragma once

#include <ClipKit/ChannelValue>

#include <QtCore/QObject>
#include <QtCore/QVariant>

#include <memory>

namespace ClipKit {

/// Moves a property after a goal that may change at any time, as a damped spring would. The motion
/// is solved in closed form, so it is the same at any frame rate.
class CLIPKIT_CORE_EXPORT SpringFollow : public QObject
{
    Q_OBJECT
    Q_PROPERTY(QVariant goal READ goal WRITE setGoal NOTIFY goalChanged)
    Q_PROPERTY(double duration READ duration WRITE setDuration NOTIFY durationChanged)
    Q_PROPERTY(double bounce READ bounce WRITE setBounce NOTIFY bounceChanged)
    Q_PROPERTY(bool running READ isRunning NOTIFY runningChanged)

public:
    explicit SpringFollow(QObject *parent = nullptr);
    ~SpringFollow() override;

    /// A number, a vector, a colour or a rotation, or a part of one such as "position.x".
    void setTarget(QObject *object, const QString &property);

    /// The property jumps to the first one, and follows the later ones with the velocity that it
    /// has.
    QVariant goal() const;
    void setGoal(const QVariant &goal);
    /// The seconds that one swing would take without damping. 0 follows at once.
    double duration() const;
    void setDuration(double seconds);
    /// 1 less the damping ratio: 0 just does not overshoot, 1 swings for ever, and less than 0
    /// creeps.
    double bounce() const;
    void setBounce(double bounce);
    /// False once it has come to rest on its goal.
    bool isRunning() const;

public Q_SLOTS:
    /// Moves on as a frame of that length would.
    void advance(double seconds);

Q_SIGNALS:
    void goalChanged();
    void durationChanged();
    void bounceChanged();
    void runningChanged();

private:
    struct Private;

    /// The default logs a warning in the category "clipkit.player".
    virtual void warn(const QString &message);

    std::unique_ptr<Private> d;
};

} // namespace ClipKit
