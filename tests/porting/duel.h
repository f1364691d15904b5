#pragma once

#include "support/handdriver.h"
#include "support/qmlscene.h"
#include "support/stage.h"

#include <QtCore/QAnimationDriver>
#include <QtCore/QVariantAnimation>

namespace Testing {

/// Drives every Qt Quick animation in the program, a millisecond at a time.
class SteppedClock
{
public:
    SteppedClock();

    void run(int milliseconds);

private:
    HandDriver m_driver;
    QVariantAnimation m_endless; // time would stall in every pause without it
};

/// A scene with a real animation aspect, whose time passes only when it is told to.
/// It offers the component `Subject`: reals a and b, vector3d v, quaternion q, color c, int n
/// and bool f.
class SteppedScene
{
public:
    explicit SteppedScene(const QString &body);

    QVariant run(const QString &script) { return m_scene.run(script); }
    double number(const QString &script) { return run(script).toDouble(); }
    QObject *object(const QString &script) { return m_scene.object(script); }
    void tick(int milliseconds) { m_clock.run(milliseconds); }
    /// Lets time pass, and then has Qt 3D show it.
    void play(int milliseconds);

private:
    SteppedClock m_clock;
    QmlScene m_scene;
    Stage m_stage;
};

struct DuelResult
{
    /// In tolerances, so up to 1 is good enough.
    double worstError = 0;
    QString worstPlace;
    QList<double> valuesOfA = {}; // Qt Quick's, for each millisecond
};

/// Plays each animation three times over: in real Qt Quick, on a QuickClipAnimator and as
/// QuickChannels. `T` stands for a Subject, and `I` for an Item. They are compared on every
/// millisecond. `T.k` goes from 1 to 2 after a third of the time, which a clip does not follow.
QList<DuelResult> duel(const QStringList &animations, int milliseconds);

} // namespace Testing
