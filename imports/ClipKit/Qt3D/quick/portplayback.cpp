#include "ClipKit/Qt3D/quick/portplayback.h"

#include <QtQml/QQmlExpression>
#include <QtQml/QQmlInfo>
#include <QtQml/QQmlScriptString>

namespace ClipKit::Qml {

using Internal::Ticks;

PortPlayback::PortPlayback(Port port, Qt3DCore::QNode *owner)
    : m_port(std::move(port)),
      m_owner(owner),
      m_present(m_port.score, this),
      m_lookahead(m_port.score),
      m_voiceOfCell(voicesOfCells(*m_port.score))
{
    for (const Internal::PropertySlot &property : std::as_const(m_port.properties))
        m_lanes.push_back({.stock = std::make_unique<StockLane>(property, owner),
                           .lastSeen = presentValue(property)});
}

void PortPlayback::advanceBy(Ticks time)
{
    m_time += time;
    if (m_isCancelled || std::exchange(m_isBusy, true))
        return;
    bool leapt = m_time == 0;
    do {
        if (std::exchange(m_wantsCompletion, false)) {
            leapToEndOfFirstLoop();
            leapt = true;
        }
        while (!m_isCancelled && !m_isPaused && !m_wantsCompletion
               && m_present.nextEvent() <= m_time)
            m_present.advanceTo(m_present.nextEvent());
        if (m_isPaused || m_wantsCompletion) // by a script, where time then stands
            m_time = m_present.time();
        else if (!m_isCancelled)
            m_present.advanceTo(m_time);
        writeListed(leapt || m_isPaused);
    } while (m_wantsCompletion && !m_isCancelled);
    if (!m_isCancelled && !m_present.isFinished())
        showAll();
    m_isBusy = false;
}

void PortPlayback::setPaused(bool paused)
{
    m_isPaused = paused;
    if (!paused)
        return;
    catchUp();
    for (size_t voice = 0; !m_isCancelled && voice < m_lanes.size(); ++voice)
        m_lanes[voice].stock->mute();
}

void PortPlayback::complete()
{
    m_wantsCompletion = true;
    advanceBy(0);
}

/// That is where Qt Quick's complete() goes, however many loops there are or have been.
void PortPlayback::leapToEndOfFirstLoop()
{
    const Internal::Step &root = m_port.score->root();
    if (root.loopIsEndless || m_present.isFinished())
        return;
    if (!root.duration) {
        m_present.setLoops(m_present.loop() + 1);
        m_time = Internal::Never - 1;
    } else {
        m_time = std::min(*root.duration, Internal::Never - 1);
    }
    if (m_time < m_present.time()) {
        ScheduleListener nobody;
        m_present = Internal::Schedule(m_port.score, &nobody);
        m_present.advanceTo(0);
        m_present.advanceTo(m_time);
        m_present.setListener(this);
        for (size_t voice = 0; voice < m_lanes.size(); ++voice) {
            if (m_lanes[voice].isEngaged || isMoving(voice)) {
                m_lanes[voice].isEngaged = true;
                cellWritten(m_port.score->voices[voice].firstCell);
            }
        }
    }
    m_present.advanceTo(m_time);
    m_hasDiverged = true;
}

void PortPlayback::setRemainingLoops(int loops)
{
    m_present.setLoops(loops < 0 ? -1 : m_present.loop() + loops);
    m_hasDiverged = true;
}

void PortPlayback::catchUp()
{
    for (size_t voice = 0; !m_isCancelled && !m_isBusy && voice < m_lanes.size(); ++voice) {
        if (m_lanes[voice].stock->awaitsFrame())
            writeNow(voice);
    }
}

void PortPlayback::cancel()
{
    m_isCancelled = true;
    for (Lane &lane : m_lanes)
        lane.stock.reset();
}

void PortPlayback::markerReached(int marker)
{
    for (size_t voice = 0; voice < m_lanes.size(); ++voice) {
        if (m_lanes[voice].isEngaged)
            writeNow(voice);
    }
    const QPointer<QObject> action = m_port.scripts[marker];
    if (m_isCancelled || !action)
        return;
    const auto script = action->property("script").value<QQmlScriptString>();
    if (script.isEmpty())
        return;
    QQmlExpression expression(script);
    expression.evaluate();
    if (expression.hasError() && action)
        qmlWarning(action) << expression.error();
}

void PortPlayback::cellWritten(int cell)
{
    const auto voice = size_t(m_voiceOfCell[cell]);
    Lane &lane = m_lanes[voice];
    if (!lane.isEngaged && m_port.score->voices[voice].cellCount > 1)
        takeInChange(voice, cell);
    lane.isEngaged = true;
    if (!std::exchange(lane.isListed, true))
        m_written.push_back(voice);
}

void PortPlayback::aboutToRead(int cell)
{
    const auto voice = size_t(m_voiceOfCell[cell]);
    if (m_lanes[voice].isEngaged)
        return;
    // The property may depend on one that has just arrived, as scale3D does on scale.
    writeListed(m_present.time() == 0);
    takeInChange(voice, -1);
}

bool PortPlayback::isMoving(size_t voice) const
{
    const Internal::Voice &cells = m_port.score->voices[voice];
    for (int i = 0; i < cells.cellCount; ++i) {
        if (m_present.isMoving(cells.firstCell + i))
            return true;
    }
    return false;
}

/// Notices that a script, a binding or the user has changed a property since it was left.
void PortPlayback::takeInChange(size_t voice, int keptCell)
{
    const Internal::Voice &cells = m_port.score->voices[voice];
    const Internal::PropertySlot &property = m_port.properties.at(qsizetype(voice));
    const ChannelValue value = presentValue(property);
    if (!property.object() || value.type() != cells.type
        || value == std::exchange(m_lanes[voice].lastSeen, value))
        return;
    const QList<Internal::Numbers> values = Internal::cellValues(value);
    for (int i = 0; i < cells.cellCount; ++i) {
        if (cells.firstCell + i != keptCell)
            m_present.assign(cells.firstCell + i, values[i]);
    }
    m_hasDiverged = true;
}

void PortPlayback::writeNow(size_t voice)
{
    if (m_isCancelled)
        return;
    const Internal::Voice &cells = m_port.score->voices[voice];
    Internal::Numbers numbers;
    for (int i = 0; i < cells.cellCount; ++i) {
        const Internal::Numbers value = m_present.valueOf(cells.firstCell + i);
        numbers.append(value.constData(), value.size());
    }
    Lane &lane = m_lanes[voice];
    lane.stock->mute();
    lane.isEngaged = isMoving(voice);

    const Internal::PropertySlot &property = m_port.properties.at(qsizetype(voice));
    if (property.object() && property.storage() == Internal::PropertySlot::Storage::Double) {
        // Not by way of a float, so that it compares equal to the `to` that was written.
        property.property().write(property.object(), numbers[0]);
    } else {
        property.write(ChannelValue(cells.type, numbers));
    }
    lane.lastSeen = presentValue(property);
}

void PortPlayback::writeListed(bool evenIfMoving)
{
    for (const size_t voice : std::exchange(m_written, {})) {
        m_lanes[voice].isListed = false;
        if (m_lanes[voice].isEngaged && (evenIfMoving || !isMoving(voice)))
            writeNow(voice);
    }
}

void PortPlayback::showAll()
{
    if (std::exchange(m_hasDiverged, false)) {
        m_lookahead.invalidate();
        for (Lane &lane : m_lanes)
            lane.hasWindow = false;
    }
    m_lookahead.forgetBefore(m_time);
    for (size_t voice = 0; voice < m_lanes.size(); ++voice) {
        Lane &lane = m_lanes[voice];
        const bool isFirst = lane.window.excerpt.length == 0;
        const bool isOver =
            !lane.hasWindow || m_time >= lane.window.start + lane.window.excerpt.length;
        // Every animator is made at the start, so that it is awake when its first leg begins.
        if (isFirst || (lane.isEngaged && isOver))
            loadWindow(voice);
        if (lane.isEngaged && !m_isPaused)
            lane.stock->show(Internal::secondsOf(m_time - lane.window.start));
    }
}

void PortPlayback::loadWindow(size_t voice)
{
    Lane &lane = m_lanes[voice];
    const Lookahead::Window old =
        std::exchange(lane.window, m_lookahead.windowOf(voice, m_present));
    lane.hasWindow = true;
    if (old.excerpt == lane.window.excerpt)
        return;

    // A colour would be one channel or two, depending on whether this window is opaque.
    const ChannelType own = m_port.score->voices[voice].type;
    const ChannelType type = own == ChannelType::Color ? ChannelType::Vector4D : own;
    const QString name = own == ChannelType::Quaternion
        ? QStringLiteral("Rotation")
        : m_port.names.channels.at(qsizetype(voice)).name();
    AnimationClip clip{lane.window.excerpt.toChannel(*m_port.score, name, type, {})};
    clip.setLength(Internal::secondsOf(lane.window.excerpt.length));
    if (const Diagnostics faults = lane.stock->load(clip); hasErrors(faults))
        qmlWarning(m_owner) << errorString(faults);
}

} // namespace ClipKit::Qml
