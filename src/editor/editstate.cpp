#include "editor/editstate.h"

#include "clip/validation.h"

namespace ClipKit::Internal::Editing {

bool EditState::fail(const QString &message)
{
    setErrorString(message);
    return false;
}

void EditState::setErrorString(const QString &message)
{
    if (std::exchange(m_errorString, message) != message)
        Q_EMIT errorStringChanged();
}

void EditState::show(State state)
{
    const QStringList oldNames = std::exchange(m_clipNames, {});
    for (const AnimationClip &each : std::as_const(state.clips))
        m_clipNames.append(each.name());
    state.curves.update(state.clips.at(state.clipIndex));
    state.selection = state.curves.existing(state.selection);
    const State old = std::exchange(m_state, std::move(state));
    const bool replaced = old.clipIndex != clipIndex() || old.clips.size() != clips().size();
    const CurveId oldCurve = m_currentCurve;
    if (!curves().contains(m_currentCurve) || !isOfSelectedNode(m_currentCurve))
        m_currentCurve = {};

    if (old.clips[old.clipIndex] != clip() || old.bars != m_state.bars)
        Q_EMIT clipChanged();
    if (replaced || oldNames != clipNames())
        Q_EMIT clipsChanged();
    if (replaced)
        Q_EMIT clipReplaced();
    if (old.selection != selection() || oldCurve != m_currentCurve)
        Q_EMIT selectionChanged();
}

QStringList EditState::nodes() const
{
    QStringList names;
    for (const Channel &channel : clip().channels())
        names.append(channel.node());
    names.removeDuplicates();
    names.removeAll(QString());
    return names;
}

QVariant EditState::valueAt(const QString &name, double time, const QString &node) const
{
    return clip().indexOf(name, node) < 0 ? QVariant()
                                          : clip().valueAt(name, time, node).toVariant();
}

void EditState::setCurrentTime(double seconds)
{
    if (seconds < 0)
        seconds = 0;
    if (faultOfTime(seconds).isNull() && std::exchange(m_currentTime, seconds) != seconds)
        Q_EMIT currentTimeChanged();
}

void EditState::setFrameRate(double rate)
{
    if (!(rate >= 1 && rate <= 1000))
        fail(QStringLiteral("the frame rate is %1; it must be from 1 to 1000").arg(rate));
    else if (std::exchange(m_frameRate, rate) != rate)
        Q_EMIT frameRateChanged();
}

double EditState::nearestFrame(double seconds) const
{
    return std::round(seconds * m_frameRate) / m_frameRate;
}

void EditState::stepFrames(int count)
{
    setCurrentTime(nearestFrame(m_currentTime + count / m_frameRate));
}

void EditState::stepToKey(const QList<CurveId> &ids, int direction)
{
    Interval found;
    for (const CurveId id : ids) {
        const Curve &curve = curves()[id];
        const qsizetype index = direction < 0 ? curve.firstKeyFrom(m_currentTime) - 1
                                              : curve.firstKeyAfter(m_currentTime);
        if (index >= 0 && index < curve.keyCount())
            found.include(curve.keyTime(index));
    }
    if (!found.isEmpty())
        setCurrentTime(direction < 0 ? found.high : found.low);
}

void EditState::select(const Selection &keys)
{
    const Selection existing = curves().existing(keys);
    if (std::exchange(m_state.selection, existing) == existing)
        return;
    if (!existing.isEmpty() && !existing.contains(m_currentCurve))
        setCurrentCurve(existing.firstKey());
    Q_EMIT selectionChanged();
}

void EditState::selectCurves(const QList<CurveId> &ids)
{
    Selection keys;
    for (const CurveId id : ids) {
        if (curves().contains(id))
            keys.insert(id, indicesBetween(0, curves()[id].keyCount()));
    }
    select(keys);
}

int EditState::selectedKeyCount() const
{
    qsizetype count = 0;
    for (const KeyIndices &indices : selection())
        count += indices.size();
    return int(count);
}

void EditState::setCurrentCurve(CurveId id)
{
    if (!curves().contains(id) || std::exchange(m_currentCurve, id) == id)
        return;
    const qsizetype place = selectedNodeOf(id);
    if (place < 0) {
        m_nodes = {{{}, curves()[id].channel().node(), curves()[id].channel().jointIndex()}};
        Q_EMIT selectedNodeChanged();
    } else if (place != m_nodes.size() - 1) {
        m_nodes.move(place, m_nodes.size() - 1);
        Q_EMIT selectedNodeChanged();
    }
    Q_EMIT selectionChanged();
}

qsizetype EditState::selectedNodeOf(CurveId id) const
{
    const Channel &channel = curves()[id].channel();
    const auto found = std::ranges::find_if(m_nodes, [&channel](const ChannelAddress &address) {
        return channel.node() == address.node
            && (!channel.node().isEmpty() || channel.jointIndex() == address.jointIndex);
    });
    return found == m_nodes.end() ? -1 : found - m_nodes.begin();
}

void EditState::selectNode(const QString &node)
{
    if (node != selectedNode())
        selectAddresses({{{}, node}});
}

void EditState::selectAddresses(const QList<ChannelAddress> &addresses)
{
    if (addresses.isEmpty() && m_nodes.isEmpty())
        return;
    m_nodes = addresses;
    m_currentCurve = {};
    for (const CurveId id : curves().ids()) {
        const qsizetype place = selectedNodeOf(id);
        if (place < 0)
            m_state.selection.remove(id);
        else if (place == m_nodes.size() - 1 && !curves().contains(m_currentCurve))
            m_currentCurve = id;
    }
    Q_EMIT selectedNodeChanged();
    Q_EMIT selectionChanged();
}

} // namespace ClipKit::Internal::Editing
