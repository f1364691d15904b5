#pragma once

#include "ClipKit/element.h"
#include "clip/animationclip.h"

#include <QtQml/QJSValue>

namespace ClipKit::Qml {

class CLIPKIT_QML_EXPORT ClipMarker : public ClipKit::Qml::Element
{
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(QString name READ name WRITE setName NOTIFY nameChanged)
    Q_PROPERTY(double time READ time WRITE setTime NOTIFY timeChanged)
    Q_PROPERTY(QVariant value READ value WRITE setValue NOTIFY valueChanged)

public:
    using Element::Element;

    const Marker &marker() const { return m_marker; }

    QString name() const { return m_marker.name; }
    void setName(const QString &name) { assign(m_marker.name, name, &ClipMarker::nameChanged); }
    double time() const { return m_marker.time; }
    void setTime(double seconds) { assign(m_marker.time, seconds, &ClipMarker::timeChanged); }
    QVariant value() const { return m_marker.value; }
    void setValue(const QVariant &value)
    {
        // A script's object must not outlive its engine inside a clip.
        const bool isScript = value.metaType() == QMetaType::fromType<QJSValue>();
        assign(m_marker.value, isScript ? value.value<QJSValue>().toVariant() : value,
               &ClipMarker::valueChanged);
    }

Q_SIGNALS:
    void nameChanged();
    void timeChanged();
    void valueChanged();

private:
    Marker m_marker;
};

} // namespace ClipKit::Qml
