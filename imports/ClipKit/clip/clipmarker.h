#pragma once

#include "ClipKit/element.h"
#include "clip/animationclip.h"

namespace ClipKit::Qml {

class CLIPKIT_QML_EXPORT ClipMarker : public ClipKit::Qml::Element
{
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(QString name READ name WRITE setName NOTIFY nameChanged)
    Q_PROPERTY(double time READ time WRITE setTime NOTIFY timeChanged)

public:
    using Element::Element;

    const Marker &marker() const { return m_marker; }

    QString name() const { return m_marker.name; }
    void setName(const QString &name) { assign(m_marker.name, name, &ClipMarker::nameChanged); }
    double time() const { return m_marker.time; }
    void setTime(double seconds) { assign(m_marker.time, seconds, &ClipMarker::timeChanged); }

Q_SIGNALS:
    void nameChanged();
    void timeChanged();

private:
    Marker m_marker;
};

} // namespace ClipKit::Qml
