#include "ClipKit/Qt3D/model/crowdelement.h"

#include "ClipKit/player/partlist.h"
#include "qt3d/crowd/placements.h"

namespace ClipKit::Qml {
namespace {

int wholeOrInvalid(double index)
{
    return std::abs(index) < 2e9 && index == int(index) ? int(index) : -1;
}

} // namespace

CrowdElement::CrowdElement(Qt3DCore::QNode *parent) : Crowd(parent)
{
    connect(&m_source, &ModelSource::changed, this, [this] {
        m_isOutdated = true;
        bake();
    });
}

void CrowdElement::setSource(const QUrl &url)
{
    const QPointer<CrowdElement> self(this);
    if (std::exchange(m_url, url) == url)
        return;
    if (m_complete)
        m_source.load(url, false);
    if (self)
        Q_EMIT sourceChanged();
}

void CrowdElement::componentComplete()
{
    m_complete = true;
    m_source.load(m_url, false);
}

QQmlListProperty<QObject> CrowdElement::clipList()
{
    return partList<&CrowdElement::clipObjects, &CrowdElement::setClipObjects>(this);
}

QObjectList CrowdElement::clipObjects() const
{
    return {m_clips.begin(), m_clips.end()};
}

void CrowdElement::setClipObjects(const QObjectList &objects)
{
    for (const QMetaObject::Connection &watch : std::exchange(m_watches, {}))
        disconnect(watch);
    m_clips = {objects.begin(), objects.end()};
    for (QObject *object : objects) {
        if (const Clip *clip = Clip::of(object))
            m_watches.append(connect(clip, &Clip::revisionChanged, this, &CrowdElement::bakeLater));
    }
    bakeLater();
    Q_EMIT clipsChanged();
}

void CrowdElement::bakeLater()
{
    if (!std::exchange(m_isOutdated, true))
        QMetaObject::invokeMethod(this, &CrowdElement::bake, Qt::QueuedConnection);
}

bool CrowdElement::bake()
{
    if (!m_isOutdated)
        return true;
    const QPointer<CrowdElement> self(this);
    QList<AnimationClip> values;
    Diagnostics found;
    for (QObject *object : QList(m_clips)) {
        const QPointer<Clip> clip = Clip::of(object);
        if (object && !clip)
            found.append(
                Diagnostic::error(QStringLiteral("clip %1 is no Clip").arg(values.size())));
        if (clip)
            clip->flush();
        if (!self)
            return false;
        // One that has been deleted keeps its place, and what it was.
        values.append(clip ? clip->value() : clips().value(values.size()));
    }
    m_isOutdated = false;
    if (found.isEmpty())
        found = setModel(m_source.model(), values);

    QStringList errors;
    if (m_source.status() == ModelEntity::Error)
        errors.append(m_source.errorString());
    m_reporter.startRound();
    for (const Diagnostic &diagnostic : std::as_const(found)) {
        const QString located = m_reporter.report(this, diagnostic.message);
        if (diagnostic.isError())
            errors.append(located);
    }
    const Status status = errors.isEmpty() ? Status(m_source.status()) : Error;
    const bool isNew = std::exchange(m_status, status) != status;
    if (const QString text = errors.join(u'\n');
        std::exchange(m_errorString, text) != text || isNew)
        Q_EMIT statusChanged();
    return self;
}

bool CrowdElement::place(double index, const QVariant &position, const QVariant &rotation,
                         const QVariant &scale)
{
    return Crowd::place(wholeOrInvalid(index), Internal::placementOf(position, rotation, scale));
}

bool CrowdElement::play(double index, double clipIndex, double time, double rate, double fade)
{
    return bake()
        && Crowd::play(wholeOrInvalid(index), Play{wholeOrInvalid(clipIndex), time, rate, fade});
}

bool CrowdElement::tint(double index, const QColor &color)
{
    return Crowd::tint(wholeOrInvalid(index), color);
}

QVector3D CrowdElement::positionOf(double index, const QVariant &node)
{
    return bake() ? Crowd::positionOf(wholeOrInvalid(index), node) : QVector3D();
}

} // namespace ClipKit::Qml
