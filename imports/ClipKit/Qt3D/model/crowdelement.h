#pragma once

#include "ClipKit/model/crowdhost.h"

#include <ClipKit/Crowd>

#include <QtQml/qqml.h>

namespace ClipKit::Qml {

/// Makes the properties of the C++ type known to QML's tools.
struct CrowdBase
{
    Q_GADGET
    QML_FOREIGN(ClipKit::Crowd)
    QML_ANONYMOUS
};

class CrowdElement : public ClipKit::Crowd, public QQmlParserStatus
{
    Q_OBJECT
    QML_NAMED_ELEMENT(Crowd)
    Q_INTERFACES(QQmlParserStatus)
    Q_PROPERTY(QQmlListProperty<QObject> clips READ clipList NOTIFY clipsChanged)
    Q_PROPERTY(QAbstractItemModel *model READ itemModel WRITE setItemModel NOTIFY itemModelChanged)

public:
    using Crowd::Crowd;

    QQmlListProperty<QObject> clipList() { return m_host.clipList(); }
    Q_INVOKABLE ClipKit::Qml::Clip *clip(const QVariant &nameOrIndex)
    {
        return m_host.clip(nameOrIndex);
    }
    Q_INVOKABLE bool place(double index, const QVariant &position, const QVariant &rotation = {},
                           const QVariant &scale = {})
    {
        return m_host.place(index, position, rotation, scale);
    }
    Q_INVOKABLE bool play(double index, double clipIndex, double time = 0, double rate = 1,
                          double fade = 0)
    {
        return m_host.play(index, clipIndex, time, rate, fade);
    }
    Q_INVOKABLE bool tint(double index, const QColor &color) { return m_host.tint(index, color); }
    Q_INVOKABLE QVector3D positionOf(double index, const QVariant &node)
    {
        return m_host.positionOf(index, node);
    }

    void classBegin() override { m_host.classBegin(this); }
    void componentComplete() override { m_host.componentComplete(); }

Q_SIGNALS:
    void clipsChanged();

private:
    void takeModel(const Model & /*model*/) override { m_host.bakeNow(); }

    CrowdHost m_host{*this};
};

} // namespace ClipKit::Qml
