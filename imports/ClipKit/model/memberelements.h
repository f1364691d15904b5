#pragma once

#include <ClipKit/ModelPart>

#include <QtQml/qqml.h>

namespace ClipKit::Qml {

struct ModelMemberBase
{
    Q_GADGET
    QML_FOREIGN(ClipKit::ModelMember)
    QML_ANONYMOUS
};

struct ModelPartElement
{
    Q_GADGET
    QML_FOREIGN(ClipKit::ModelPart)
    QML_NAMED_ELEMENT(ModelPart)
};

struct ModelMaterialElement
{
    Q_GADGET
    QML_FOREIGN(ClipKit::ModelMaterial)
    QML_NAMED_ELEMENT(ModelMaterial)
};

struct ModelExpressionElement
{
    Q_GADGET
    QML_FOREIGN(ClipKit::ModelExpression)
    QML_NAMED_ELEMENT(ModelExpression)
};

} // namespace ClipKit::Qml
