#pragma once

#include "ClipKit/model/modelhost.h"

#include <ClipKit/ModelCrowd>

namespace ClipKit::Qml {

/// A crowd's clips as objects, which are baked again when they are edited; and its calls as a
/// script makes them.
class CLIPKIT_QML_EXPORT CrowdHost : public ModelHost
{
public:
    explicit CrowdHost(ModelCrowd &crowd) : ModelHost(crowd), m_crowd(crowd) { }

    QQmlListProperty<QObject> clipList();
    /// For when the file's model is another.
    void bakeNow();

    // Indices are doubles, because QML would make an int of 0 out of NaN or undefined.
    bool place(double index, const QVariant &position, const QVariant &rotation,
               const QVariant &scale);
    bool play(double index, double clipIndex, double time, double rate, double fade);
    bool tint(double index, const QColor &color);
    QVector3D positionOf(double index, const QVariant &node);

private:
    QObjectList clipObjects() const { return {m_objects.begin(), m_objects.end()}; }
    void setClipObjects(const QObjectList &objects);
    void bakeLater();
    /// Returns false if a handler has deleted the crowd.
    bool bake();

    ModelCrowd &m_crowd;
    QList<QPointer<QObject>> m_objects;
    QList<QMetaObject::Connection> m_watches;
    bool m_isOutdated = false;
};

} // namespace ClipKit::Qml
