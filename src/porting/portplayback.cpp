#include "porting/portplayback.h"

#include <QtQml/QQmlExpression>
#include <QtQml/QQmlInfo>
#include <QtQml/QQmlProperty>
#include <QtQml/QQmlScriptString>

namespace ClipKit::Internal {

namespace {

/// Qt Quick's animations pass a Behavior by, which public API can do only by disabling it.
void setQuietly(QObject *behavior, bool enabled)
{
    const QSignalBlocker quiet(behavior);
    behavior->setProperty("enabled", enabled);
}

} // namespace

PortPlayback::PortPlayback(Port port)
    : m_port(std::move(port)),
      m_present(m_port.score, this),
      m_voiceOfCell(m_port.score->initial.size(), -1)
{
    for (const PropertySlot &property : std::as_const(m_port.properties)) {
        const Voice &voice = m_port.score->voices[m_lanes.size()];
        std::fill_n(m_voiceOfCell.begin() + voice.firstCell, voice.cellCount, int(m_lanes.size()));
        m_lanes.push_back({presentValue(property), property.behavior()});
    }
}

void PortPlayback::advanceBy(Ticks time)
{
    m_time += time;
    if (m_isCancelled || std::exchange(m_isBusy, true))
        return;
    do {
        if (std::exchange(m_wantsCompletion, false))
            leapToEndOfFirstLoop();
        while (!m_isCancelled && !m_isPaused && !m_wantsCompletion
               && m_present.nextEvent() <= m_time)
            m_present.advanceTo(m_present.nextEvent());
        if (m_isPaused || m_wantsCompletion) // by a script, where time then stands
            m_time = m_present.time();
        else if (!m_isCancelled)
            m_present.advanceTo(m_time);
        writeArrived();
        writeEngaged();
    } while (m_wantsCompletion && !m_isCancelled);
    m_isBusy = false;
}

void PortPlayback::complete()
{
    m_wantsCompletion = true;
    advanceBy(0);
}

/// That is where Qt Quick's complete() goes, however many loops there are or have been.
void PortPlayback::leapToEndOfFirstLoop()
{
    const Step &root = m_port.score->root();
    if (root.loopIsEndless || m_present.isFinished())
        return;
    if (!root.duration) {
        m_present.setLoops(m_present.loop() + 1);
        m_time = Never - 1;
    } else {
        m_time = std::min(*root.duration, Never - 1);
    }
    if (m_time < m_present.time()) {
        ScheduleListener nobody;
        m_present = Schedule(m_port.score, &nobody);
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
}

void PortPlayback::setRemainingLoops(int loops)
{
    m_present.setLoops(loops < 0 ? -1 : m_present.loop() + loops);
}

void PortPlayback::markerReached(int marker)
{
    writeEngaged();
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
    writeArrived();
    takeInChange(voice, -1);
}

bool PortPlayback::isMoving(size_t voice) const
{
    const Voice &cells = m_port.score->voices[voice];
    for (int i = 0; i < cells.cellCount; ++i) {
        if (m_present.isMoving(cells.firstCell + i))
            return true;
    }
    return false;
}

/// Notices that a script, a binding or the user has changed a property since it was left.
void PortPlayback::takeInChange(size_t voice, int keptCell)
{
    const Voice &cells = m_port.score->voices[voice];
    const PropertySlot &property = m_port.properties.at(qsizetype(voice));
    const ChannelValue value = presentValue(property);
    if (!property.object() || value.type() != cells.type
        || value == std::exchange(m_lanes[voice].lastSeen, value))
        return;
    const QList<Numbers> values = cellValues(value);
    for (int i = 0; i < cells.cellCount; ++i) {
        if (cells.firstCell + i != keptCell)
            m_present.assign(cells.firstCell + i, values[i]);
    }
}

void PortPlayback::writeNow(size_t voice)
{
    if (m_isCancelled)
        return;
    const Voice &cells = m_port.score->voices[voice];
    Numbers numbers;
    for (int i = 0; i < cells.cellCount; ++i) {
        const Numbers value = m_present.valueOf(cells.firstCell + i);
        numbers.append(value.constData(), value.size());
    }
    Lane &lane = m_lanes[voice];
    lane.isEngaged = isMoving(voice);

    const PropertySlot &property = m_port.properties.at(qsizetype(voice));
    const bool passesBehavior = lane.behavior && lane.behavior->property("enabled").toBool();
    if (passesBehavior)
        setQuietly(lane.behavior, false);
    writeExactly(property, ChannelValue(cells.type, numbers));
    if (passesBehavior && lane.behavior)
        setQuietly(lane.behavior, true);
    lane.lastSeen = presentValue(property);
}

void PortPlayback::writeArrived()
{
    for (const size_t voice : std::exchange(m_written, {})) {
        m_lanes[voice].isListed = false;
        if (m_lanes[voice].isEngaged && (m_present.time() == 0 || !isMoving(voice)))
            writeNow(voice);
    }
}

void PortPlayback::writeEngaged()
{
    for (size_t voice = 0; voice < m_lanes.size(); ++voice) {
        if (m_lanes[voice].isEngaged)
            writeNow(voice);
    }
}

} // namespace ClipKit::Internal
