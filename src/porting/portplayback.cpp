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
      m_cellGroupOfCell(m_port.score->initial.size(), -1)
{
    for (const PropertySlot &property : std::as_const(m_port.properties)) {
        const CellGroup &cellGroup = m_port.score->cellGroups[m_lanes.size()];
        std::fill_n(m_cellGroupOfCell.begin() + cellGroup.firstCell, cellGroup.cellCount,
                    int(m_lanes.size()));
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
        for (size_t cellGroup = 0; cellGroup < m_lanes.size(); ++cellGroup) {
            if (m_lanes[cellGroup].isEngaged || isMoving(cellGroup)) {
                m_lanes[cellGroup].isEngaged = true;
                cellWritten(m_port.score->cellGroups[cellGroup].firstCell);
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
    const auto cellGroup = size_t(m_cellGroupOfCell[cell]);
    Lane &lane = m_lanes[cellGroup];
    if (!lane.isEngaged && m_port.score->cellGroups[cellGroup].cellCount > 1)
        takeInChange(cellGroup, cell);
    lane.isEngaged = true;
    if (!std::exchange(lane.isListed, true))
        m_written.push_back(cellGroup);
}

void PortPlayback::aboutToRead(int cell)
{
    const auto cellGroup = size_t(m_cellGroupOfCell[cell]);
    if (m_lanes[cellGroup].isEngaged)
        return;
    // The property may depend on one that has just arrived, as scale3D does on scale.
    writeArrived();
    takeInChange(cellGroup, -1);
}

bool PortPlayback::isMoving(size_t cellGroup) const
{
    const CellGroup &cells = m_port.score->cellGroups[cellGroup];
    for (int i = 0; i < cells.cellCount; ++i) {
        if (m_present.isMoving(cells.firstCell + i))
            return true;
    }
    return false;
}

/// Notices that a script, a binding or the user has changed a property since it was left.
void PortPlayback::takeInChange(size_t cellGroup, int keptCell)
{
    const CellGroup &cells = m_port.score->cellGroups[cellGroup];
    const PropertySlot &property = m_port.properties.at(qsizetype(cellGroup));
    const ChannelValue value = presentValue(property);
    if (!property.object() || value.type() != cells.type
        || value == std::exchange(m_lanes[cellGroup].lastSeen, value))
        return;
    const QList<Numbers> values = cellValues(value);
    for (int i = 0; i < cells.cellCount; ++i) {
        if (cells.firstCell + i != keptCell)
            m_present.assign(cells.firstCell + i, values[i]);
    }
}

void PortPlayback::writeNow(size_t cellGroup)
{
    if (m_isCancelled)
        return;
    const CellGroup &cells = m_port.score->cellGroups[cellGroup];
    Numbers numbers;
    for (int i = 0; i < cells.cellCount; ++i) {
        const Numbers value = m_present.valueOf(cells.firstCell + i);
        numbers.append(value.constData(), value.size());
    }
    Lane &lane = m_lanes[cellGroup];
    lane.isEngaged = isMoving(cellGroup);

    const PropertySlot &property = m_port.properties.at(qsizetype(cellGroup));
    const bool passesBehavior = lane.behavior && lane.behavior->property("enabled").toBool();
    if (passesBehavior)
        setQuietly(lane.behavior, false);
    property.write(ChannelValue(cells.type, numbers));
    if (passesBehavior && lane.behavior)
        setQuietly(lane.behavior, true);
    lane.lastSeen = presentValue(property);
}

void PortPlayback::writeArrived()
{
    for (const size_t cellGroup : std::exchange(m_written, {})) {
        m_lanes[cellGroup].isListed = false;
        if (m_lanes[cellGroup].isEngaged && (m_present.time() == 0 || !isMoving(cellGroup)))
            writeNow(cellGroup);
    }
}

void PortPlayback::writeEngaged()
{
    for (size_t cellGroup = 0; cellGroup < m_lanes.size(); ++cellGroup) {
        if (m_lanes[cellGroup].isEngaged)
            writeNow(cellGroup);
    }
}

} // namespace ClipKit::Internal
