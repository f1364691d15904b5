#pragma once

#include "ClipKit/model/modelhost.h"
#include "ClipKit/player/partlist.h"

#include <ClipKit/ModelEntity>
#include <ClipKit/ModelSocket>

#include <QtQml/qqml.h>

namespace ClipKit::Qml {

/// Makes the properties of the C++ type known to QML's tools.
struct ModelEntityBase
{
    Q_GADGET
    QML_FOREIGN(ClipKit::ModelEntity)
    QML_ANONYMOUS
};

struct SocketElement
{
    Q_GADGET
    QML_FOREIGN(ClipKit::ModelSocket)
    QML_NAMED_ELEMENT(ModelSocket)
};

class ModelElement : public ClipKit::ModelEntity, public QQmlParserStatus
{
    Q_OBJECT
    QML_NAMED_ELEMENT(ModelEntity)
    Q_INTERFACES(QQmlParserStatus)
    Q_PROPERTY(QQmlListProperty<ClipKit::PoseConstraint> constraints READ constraintList CONSTANT)

public:
    using ModelEntity::ModelEntity;

    QQmlListProperty<PoseConstraint> constraintList()
    {
        return partList<&ModelEntity::constraints, &ModelEntity::setConstraints>(this);
    }
    Q_INVOKABLE ClipKit::Qml::Clip *clip(const QVariant &nameOrIndex)
    {
        return m_host.clip(nameOrIndex);
    }

    void classBegin() override { m_host.classBegin(this); }
    void componentComplete() override { m_host.componentComplete(); }

private:
    ModelHost m_host{*this};
};

} // namespace ClipKit::Qml
