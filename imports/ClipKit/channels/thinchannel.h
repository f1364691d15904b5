#pragma once

#include "ClipKit/channels/channelelement.h"
#include "ClipKit/elementlist.h"
#include "ClipKit/keys/thinkey.h"

namespace ClipKit::Qml {

class ComponentElement : public ClipKit::Qml::Element
{
    Q_OBJECT
    QML_NAMED_ELEMENT(ChannelComponent)
    Q_CLASSINFO("DefaultProperty", "keyFrames")
    Q_PROPERTY(
        QQmlListProperty<ClipKit::Qml::ThinKey> keyFrames READ keyFrames NOTIFY keyFramesChanged)
    Q_PROPERTY(QString name READ name WRITE setName NOTIFY nameChanged)

public:
    using Element::Element;

    QQmlListProperty<ThinKey> keyFrames() { return m_keys.property(); }
    QList<const KeyElement *> keys() const
    {
        return {m_keys.items().begin(), m_keys.items().end()};
    }
    QString name() const { return m_name; }
    void setName(const QString &name) { assign(m_name, name, &ComponentElement::nameChanged); }

Q_SIGNALS:
    void keyFramesChanged();
    void nameChanged();

private:
    ElementList<ThinKey> m_keys{this, &ComponentElement::keyFramesChanged};
    QString m_name;
};

/// A channel whose components each have their own keys.
class ThinChannel : public ClipKit::Qml::ChannelElement
{
    Q_OBJECT
    QML_NAMED_ELEMENT(Channel)
    Q_CLASSINFO("DefaultProperty", "components")
    Q_PROPERTY(QQmlListProperty<ClipKit::Qml::ComponentElement> components READ components NOTIFY
                   componentsChanged)
    Q_PROPERTY(Type type READ type WRITE setType NOTIFY typeChanged)

public:
    enum Type { Inferred = -1, Number, Vector2D, Vector3D, Vector4D, Quaternion, Color, List };
    Q_ENUM(Type)

    using ChannelElement::ChannelElement;

    QQmlListProperty<ComponentElement> components() { return m_components.property(); }
    Type type() const { return m_type; }
    void setType(Type type) { assign(m_type, type, &ThinChannel::typeChanged); }

    const QObject *culprit(const Diagnostic &diagnostic) const override;

Q_SIGNALS:
    void componentsChanged();
    void typeChanged();

protected:
    Channel createChannel() const override;

private:
    ElementList<ComponentElement> m_components{this, &ThinChannel::componentsChanged};
    Type m_type = Inferred;
};

} // namespace ClipKit::Qml
