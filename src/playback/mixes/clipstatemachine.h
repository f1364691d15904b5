#pragma once

#include <ClipKit/Mix>

#include <QtCore/QEasingCurve>

namespace ClipKit {

namespace Internal {
class MachineNode;
}

/// A clip or a mix that a ClipStateMachine can be playing.
class CLIPKIT_CORE_EXPORT ClipState : public ClipKit::MixInput
{
    Q_OBJECT
    Q_PROPERTY(QString name READ name WRITE setName NOTIFY nameChanged)
    Q_PROPERTY(bool when READ when WRITE setWhen NOTIFY whenChanged)
    Q_PROPERTY(int loops READ loops WRITE setLoops NOTIFY loopsChanged)
    Q_PROPERTY(
        double playbackRate READ playbackRate WRITE setPlaybackRate NOTIFY playbackRateChanged)
    Q_PROPERTY(QString next READ next WRITE setNext NOTIFY nextChanged)

public:
    explicit ClipState(QObject *parent = nullptr) : MixInput(parent) { }

    QString name() const { return m_name; }
    void setName(const QString &name);
    bool when() const { return m_when; }
    void setWhen(bool when);
    /// Negative is endless. After the last loop it holds its pose.
    int loops() const { return m_loops; }
    void setLoops(int loops);
    double playbackRate() const { return m_rate; }
    void setPlaybackRate(double rate);
    /// The state that follows its last loop. With one, endless loops count as 1.
    QString next() const { return m_next; }
    void setNext(const QString &name)
    {
        assign(m_next, name, &ClipState::nextChanged, Change::Structure);
    }

Q_SIGNALS:
    void nameChanged();
    void whenChanged();
    void loopsChanged();
    void playbackRateChanged();
    void nextChanged();

private:
    QString m_name;
    QString m_next;
    bool m_when = false;
    int m_loops = -1;
    double m_rate = 1;
};

/// How a ClipStateMachine goes from some states to some others.
class CLIPKIT_CORE_EXPORT ClipTransition : public ClipKit::MixPart
{
    Q_OBJECT
    Q_PROPERTY(QString from READ from WRITE setFrom NOTIFY fromChanged)
    Q_PROPERTY(QString to READ to WRITE setTo NOTIFY toChanged)
    Q_PROPERTY(double duration READ duration WRITE setDuration NOTIFY durationChanged)
    Q_PROPERTY(QEasingCurve easing READ easing WRITE setEasing NOTIFY easingChanged)
    Q_PROPERTY(
        bool synchronized READ isSynchronized WRITE setSynchronized NOTIFY synchronizedChanged)
    Q_PROPERTY(Mode mode READ mode WRITE setMode NOTIFY modeChanged)

public:
    enum Mode {
        CrossFade, ///< Both states play, and the new one's share grows.
        Inertial,  ///< Only the new one plays, and the difference from the old one dies away.
    };
    Q_ENUM(Mode)

    explicit ClipTransition(QObject *parent = nullptr) : MixPart(parent) { }

    /// Names of states with commas between them, or "*" for any.
    QString from() const { return m_from; }
    void setFrom(const QString &names);
    QString to() const { return m_to; }
    void setTo(const QString &names);
    /// In seconds. Negative, as it is at first, means the machine's fade.
    double duration() const { return m_duration; }
    void setDuration(double seconds);
    QEasingCurve easing() const { return *m_easing; }
    void setEasing(const QEasingCurve &easing);
    /// Whether the new state starts at the old one's phase, and not at 0.
    bool isSynchronized() const { return m_synchronized; }
    void setSynchronized(bool synchronized);
    Mode mode() const { return m_mode; }
    void setMode(Mode mode);

Q_SIGNALS:
    void fromChanged();
    void toChanged();
    void durationChanged();
    void easingChanged();
    void synchronizedChanged();
    void modeChanged();

private:
    friend class Internal::MachineNode;

    QString m_from = QStringLiteral("*");
    QString m_to = QStringLiteral("*");
    double m_duration = -1;
    // Shared with the fades that use it, because a copy would allocate in a frame.
    std::shared_ptr<const QEasingCurve> m_easing = std::make_shared<QEasingCurve>();
    bool m_synchronized = false;
    Mode m_mode = CrossFade;
};

/// Plays one of its states, and fades to the next.
class CLIPKIT_CORE_EXPORT ClipStateMachine : public ClipKit::Mix
{
    Q_OBJECT
    Q_PROPERTY(QString state READ state WRITE setState NOTIFY stateChanged)
    Q_PROPERTY(double fade READ fade WRITE setFade NOTIFY fadeChanged)

public:
    explicit ClipStateMachine(QObject *parent = nullptr) : Mix(parent) { }

    /// These do not take ownership.
    QList<ClipState *> states() const { return living(m_states); }
    void setStates(const QList<ClipState *> &states);
    QList<ClipTransition *> transitions() const { return living(m_transitions); }
    void setTransitions(const QList<ClipTransition *> &transitions);
    /// These append a part that the machine owns.
    ClipState *addState(const QString &name, const CompiledClip &clip = {});
    ClipTransition *addTransition(const QString &from, const QString &to);

    /// The one that play() runs, until a `when` becomes true; else the first whose `when` is true;
    /// else the one that was set; else the first.
    QString state() const { return m_stateName; }
    void setState(const QString &name);
    /// In seconds, where no transition says otherwise.
    double fade() const { return m_fade; }
    void setFade(double seconds);

public Q_SLOTS:
    /// Runs a state once, or for its finite loops, and then goes back.
    void play(const QString &name);

Q_SIGNALS:
    /// A state has played its last loop.
    void stateFinished(const QString &name);
    void statesChanged();
    void transitionsChanged();
    void stateChanged();
    void fadeChanged();

protected:
    void appendState(ClipState *state);
    void appendTransition(ClipTransition *transition);

private:
    friend class Internal::MachineNode;

    std::unique_ptr<Internal::Node> createNode() override;
    ClipState *stateNamed(const QString &name) const;
    QString faultOfName(const QString &name) const;
    void follow(const ClipState *state);
    void chooseState();
    void finishRun(ClipState *state, quint64 run);

    QList<QPointer<ClipState>> m_states;
    QList<QPointer<ClipTransition>> m_transitions;
    double m_fade = 0.2;
    QString m_wanted;
    /// The latest that was wanted and there.
    QString m_assigned;
    /// What play() was told, until that is over.
    QString m_played;
    /// What has followed a state whose `when` is true, until a `when` changes.
    QString m_sequel;
    quint64 m_playCount = 0;

    QPointer<ClipState> m_current;
    QString m_stateName;
    /// Which call of play() the current state is for, or 0.
    quint64 m_run = 0;
};

} // namespace ClipKit
