#include "playback/recorder/cliprecorder.h"

#include "playback/mixes/partaccess.h"
#include "playback/player/clock.h"
#include "playback/recorder/take.h"
#include "playback/targets/propertylookup.h"

namespace ClipKit {

using Internal::TargetProperty;

/// Reads the target's properties.
class Q_DECL_HIDDEN ClipRecorder::Sampling : public Internal::Ticking
{
public:
    explicit Sampling(ClipRecorder &recorder) : m_recorder(recorder) { }

    /// After any change to the fields below.
    void update()
    {
        m_isBound = false;
        const bool wasTicking = isTicking();
        setTicking(isRunning && !isHeld);
        if (!isTicking() || wasTicking)
            return;
        m_time = m_recorder.m_take->end();
        m_isDue = true;
        sample();
    }

    void restartTime() { m_time = 0; }

    void sample()
    {
        if (!std::exchange(m_isDue, false) || !target)
            return;
        if (!std::exchange(m_isBound, true))
            bind();
        // A handler of append() may change or delete anything.
        const QPointer recorder(&m_recorder);
        const double time = m_time;
        for (const auto &[name, property] : QList(m_properties)) {
            if (recorder && property.slot.object())
                recorder->append(name, time, property.read());
        }
    }

    QPointer<QObject> target;
    QStringList names;
    bool isRunning = false;
    bool isHeld = false;

private:
    void tick(double seconds) override
    {
        m_time += seconds;
        // Later, when Qt Quick's animations and the players have all had this tick.
        if (!std::exchange(m_isDue, true))
            QMetaObject::invokeMethod(&m_recorder, [this] { sample(); }, Qt::QueuedConnection);
    }

    /// The property itself if there is one, else whatever a channel of that name would move.
    Result<TargetProperty> find(const QString &name) const
    {
        const auto slot = Internal::findSlot(target, name);
        if (slot.isValid() && slot.read().size() > 0)
            return TargetProperty{slot.read().type(), TargetProperty::Conversion::None, slot};
        using enum ChannelType;
        Diagnostics faults;
        for (const ChannelType type : {Quaternion, Color, Vector3D, Vector2D, Vector4D, Number}) {
            Channel channel(name);
            channel.setType(type);
            const auto found = Internal::findProperty(target, channel, name);
            if (found)
                return found;
            faults = found.diagnostics();
        }
        return faults;
    }

    void bind()
    {
        m_properties.clear();
        for (const QString &entry : names.join(u',').split(u',', Qt::SkipEmptyParts)) {
            const QString name = entry.trimmed();
            if (const auto property = find(name))
                m_properties.append({name, *property});
            else
                m_recorder.warn(QStringLiteral(R"("%1" is not recorded: %2)")
                                    .arg(name, property.diagnostics().value(0).message));
        }
    }

    ClipRecorder &m_recorder;
    QList<std::pair<QString, TargetProperty>> m_properties;
    double m_time = 0;
    bool m_isBound = false;
    bool m_isDue = false;
};

ClipRecorder::ClipRecorder(QObject *parent)
    : QObject(parent),
      m_take(std::make_shared<Internal::Take>()),
      m_sampling(std::make_unique<Sampling>(*this))
{
}

ClipRecorder::~ClipRecorder()
{
    m_take->isGrowing = false;
}

QObject *ClipRecorder::target() const
{
    return m_sampling->target;
}

void ClipRecorder::setTarget(QObject *target)
{
    if (std::exchange(m_sampling->target, target) == target)
        return;
    m_sampling->update();
    Q_EMIT targetChanged();
}

QStringList ClipRecorder::properties() const
{
    return m_sampling->names;
}

void ClipRecorder::setProperties(const QStringList &properties)
{
    if (std::exchange(m_sampling->names, properties) == properties)
        return;
    m_sampling->update();
    Q_EMIT propertiesChanged();
}

bool ClipRecorder::isRunning() const
{
    return m_sampling->isRunning;
}

void ClipRecorder::setRunning(bool running)
{
    if (running == isRunning())
        return;
    const QPointer self(this);
    if (!running) {
        stop();
        return;
    }
    m_take->isGrowing = true;
    m_sampling->isRunning = true;
    m_sampling->update();
    if (self)
        Q_EMIT runningChanged(true);
}

void ClipRecorder::stop()
{
    const QPointer self(this);
    m_sampling->sample();
    if (!self)
        return;
    const bool wasRunning = std::exchange(m_sampling->isRunning, false);
    m_sampling->update();
    m_take->isGrowing = false;
    Q_EMIT recorded();
    if (self && wasRunning)
        Q_EMIT runningChanged(false);
}

void ClipRecorder::setHeld(bool held)
{
    m_sampling->isHeld = held;
    m_sampling->update();
}

bool ClipRecorder::isGrowing() const
{
    return m_take->isGrowing;
}

double ClipRecorder::window() const
{
    return m_take->window();
}

void ClipRecorder::setWindow(double seconds)
{
    if (seconds == window() || !accepts("window", seconds))
        return;
    m_take->setWindow(seconds);
    Q_EMIT windowChanged();
    Q_EMIT recorded();
}

double ClipRecorder::tolerance() const
{
    return m_take->tolerance.value;
}

void ClipRecorder::setTolerance(double fraction)
{
    setTolerance("tolerance", m_take->tolerance.value, fraction);
}

double ClipRecorder::angleTolerance() const
{
    return m_take->tolerance.angle;
}

void ClipRecorder::setAngleTolerance(double degrees)
{
    setTolerance("angleTolerance", m_take->tolerance.angle, degrees);
}

double ClipRecorder::absoluteTolerance() const
{
    return m_take->tolerance.absolute;
}

void ClipRecorder::setAbsoluteTolerance(double units)
{
    setTolerance("absoluteTolerance", m_take->tolerance.absolute, units);
}

void ClipRecorder::setTolerance(const char *what, double &field, double value)
{
    if (accepts(what, value) && std::exchange(field, value) != value)
        Q_EMIT toleranceChanged();
}

bool ClipRecorder::append(const QString &name, double time, const ChannelValue &value)
{
    if (const auto fault = m_take->append(name, time, value)) {
        warn(fault->message);
        if (fault->isError())
            return false;
    }
    m_take->isGrowing = true;
    Q_EMIT recorded();
    return true;
}

AnimationClip ClipRecorder::clip() const
{
    return m_take->clip();
}

void ClipRecorder::clear()
{
    m_take->clear();
    m_take->isGrowing = true;
    m_sampling->restartTime();
    Q_EMIT recorded();
}

void ClipRecorder::warn(const QString &message)
{
    qCWarning(Internal::playerLog).noquote() << message;
}

bool ClipRecorder::accepts(const char *what, double number)
{
    const QString refusal = Internal::refusalOf(what, number, false);
    if (!refusal.isNull())
        warn(refusal);
    return refusal.isNull();
}

} // namespace ClipKit
