#pragma once

#include "ClipKit/Qt3D/model/modelsource.h"
#include "ClipKit/player/partlist.h"

#include <ClipKit/ClipPlayer>
#include <ClipKit/ModelSocket>

#include <QtQml/QQmlInfo>
#include <QtQml/qqml.h>

namespace ClipKit::Qml {

/// These make the properties of the C++ types known to QML's tools.
struct ModelEntityBase
{
    Q_GADGET
    QML_FOREIGN(ClipKit::ModelEntity)
    QML_ANONYMOUS
};

struct ModelSocketBase
{
    Q_GADGET
    QML_FOREIGN(ClipKit::ModelSocket)
    QML_ANONYMOUS
};

/// A ModelEntity that loads a file, and can play its animations.
class ModelElement : public ClipKit::ModelEntity, public QQmlParserStatus
{
    Q_OBJECT
    QML_NAMED_ELEMENT(ModelEntity)
    Q_INTERFACES(QQmlParserStatus)
    Q_PROPERTY(QUrl source READ source WRITE setSource NOTIFY sourceChanged)
    Q_PROPERTY(bool asynchronous MEMBER m_asynchronous NOTIFY asynchronousChanged)
    Q_PROPERTY(QStringList animationNames READ animationNames NOTIFY animationNamesChanged)
    Q_PROPERTY(QVariant animation READ animation WRITE setAnimation NOTIFY animationChanged)
    Q_PROPERTY(QQmlListProperty<ClipKit::PoseConstraint> constraints READ constraintList CONSTANT)

public:
    explicit ModelElement(Qt3DCore::QNode *parent = nullptr);

    QUrl source() const { return m_url; }
    void setSource(const QUrl &url);
    QStringList animationNames() const { return m_animationNames; }
    QVariant animation() const { return m_animation; }
    void setAnimation(const QVariant &nameOrIndex);
    QQmlListProperty<PoseConstraint> constraintList()
    {
        return partList<&ModelEntity::constraints, &ModelEntity::setConstraints>(this);
    }
    Q_INVOKABLE ClipKit::Qml::Clip *clip(const QVariant &nameOrIndex)
    {
        return m_source.clip(nameOrIndex);
    }

    void classBegin() override { m_complete = false; }
    void componentComplete() override;

Q_SIGNALS:
    void sourceChanged();
    void asynchronousChanged();
    void animationNamesChanged();
    void animationChanged();

private:
    void warn(const QString &message) const override { qmlWarning(this) << message; }
    void takeSource();
    void playAnimation();

    ModelSource m_source{this};
    QUrl m_url;
    QStringList m_animationNames;
    QVariant m_animation = QString();
    std::unique_ptr<ClipPlayer> m_player;
    bool m_asynchronous = false;
    bool m_complete = true;
};

class SocketElement : public ClipKit::ModelSocket
{
    Q_OBJECT
    QML_NAMED_ELEMENT(ModelSocket)

public:
    using ModelSocket::ModelSocket;

private:
    void warn(const QString &message) const override { qmlWarning(this) << message; }
};

} // namespace ClipKit::Qml
