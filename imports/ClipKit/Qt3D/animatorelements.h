#pragma once

#include <ClipKit/ClipAnimator>
#include <ClipKit/ClipBlendValue>

#include <QtQml/qqml.h>

namespace ClipKit::Qml {

// These make the properties of the C++ classes known to QML's tools.
struct AnimatorBase
{
    Q_GADGET
    QML_FOREIGN(ClipKit::ClipAnimator)
    QML_ANONYMOUS
};

struct BlendedAnimatorBase
{
    Q_GADGET
    QML_FOREIGN(ClipKit::BlendedClipAnimator)
    QML_ANONYMOUS
};

struct BlendValueBase
{
    Q_GADGET
    QML_FOREIGN(ClipKit::ClipBlendValue)
    QML_ANONYMOUS
};

// These take a plain Clip too, and warn with the file and line.
class AnimatorElement : public ClipKit::ClipAnimator
{
    Q_OBJECT
    QML_NAMED_ELEMENT(ClipAnimator)
    Q_PROPERTY(QObject *clip READ clipObject WRITE setClipObject NOTIFY clipObjectChanged)

public:
    explicit AnimatorElement(Qt3DCore::QNode *parent = nullptr);

    QObject *clipObject() const;
    void setClipObject(QObject *object);

Q_SIGNALS:
    void clipObjectChanged();
};

class BlendedAnimatorElement : public ClipKit::BlendedClipAnimator
{
    Q_OBJECT
    QML_NAMED_ELEMENT(BlendedClipAnimator)

public:
    explicit BlendedAnimatorElement(Qt3DCore::QNode *parent = nullptr);
};

class BlendValueElement : public ClipKit::ClipBlendValue
{
    Q_OBJECT
    QML_NAMED_ELEMENT(ClipBlendValue)
    Q_PROPERTY(QObject *clip READ clipObject WRITE setClipObject NOTIFY clipObjectChanged)

public:
    BlendValueElement();

    QObject *clipObject() const;
    void setClipObject(QObject *object);

Q_SIGNALS:
    void clipObjectChanged();
};

} // namespace ClipKit::Qml
