#include "ClipKit/model/crowdhost.h"

#include "ClipKit/player/partlist.h"
#include "model/crowd/placements.h"

namespace ClipKit::Qml {
namespace {

int wholeOrInvalid(double index)
{
    return std::abs(index) < 2e9 && index == int(index) ? int(index) : -1;
}

} // namespace

QQmlListProperty<QObject> CrowdHost::clipList()
{
    return partList<&CrowdHost::clipObjects, &CrowdHost::setClipObjects>(this);
}

void CrowdHost::setClipObjects(const QObjectList &objects)
{
    for (const QMetaObject::Connection &watch : std::exchange(m_watches, {}))
        disconnect(watch);
    m_objects = {objects.begin(), objects.end()};
    for (QObject *object : objects) {
        if (const Clip *clip = Clip::of(object))
            m_watches.append(connect(clip, &Clip::revisionChanged, this, &CrowdHost::bakeLater));
    }
    bakeLater();
    loader().announce("clipsChanged");
}

void CrowdHost::bakeLater()
{
    if (!std::exchange(m_isOutdated, true))
        QMetaObject::invokeMethod(this, &CrowdHost::bake, Qt::QueuedConnection);
}

void CrowdHost::bakeNow()
{
    m_isOutdated = true;
    bake();
}

bool CrowdHost::bake()
{
    if (!m_isOutdated)
        return true;
    const QPointer<CrowdHost> self(this);
    QList<AnimationClip> values;
    Diagnostics found;
    for (QObject *object : QList(m_objects)) {
        const QPointer<Clip> clip = Clip::of(object);
        if (object && !clip)
            found.append(
                Diagnostic::error(QStringLiteral("clip %1 is no Clip").arg(values.size())));
        if (clip)
            clip->flush();
        if (!self)
            return false;
        // One that has been deleted keeps its place, and what it was.
        values.append(clip ? clip->value() : m_crowd.clips().value(values.size()));
    }
    m_isOutdated = false;
    if (found.isEmpty())
        found = m_crowd.setModel(loader().loaded().model, values);
    return loader().setFaults(Internal::ModelLoader::Clips, found);
}

bool CrowdHost::place(double index, const QVariant &position, const QVariant &rotation,
                      const QVariant &scale)
{
    return m_crowd.place(wholeOrInvalid(index), Internal::placementOf(position, rotation, scale));
}

bool CrowdHost::play(double index, double clipIndex, double time, double rate, double fade)
{
    return bake()
        && m_crowd.play(wholeOrInvalid(index),
                        ModelCrowd::Play{wholeOrInvalid(clipIndex), time, rate, fade});
}

bool CrowdHost::tint(double index, const QColor &color)
{
    return m_crowd.tint(wholeOrInvalid(index), color);
}

QVector3D CrowdHost::positionOf(double index, const QVariant &node)
{
    return bake() ? m_crowd.positionOf(wholeOrInvalid(index), node) : QVector3D();
}

} // namespace ClipKit::Qml
