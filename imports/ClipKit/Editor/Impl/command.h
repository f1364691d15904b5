#pragma once

#include "ClipKit/Editor/Impl/keybindings.h"

namespace ClipKit::Qml {

/// Something that a key, a button and a menu item all do.
///
/// No property of the editor has a type that is defined in QML. Qt 6.7 can no longer assign to such
/// a property once another engine that loaded the type has been deleted.
class Command : public QObject
{
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(QString text MEMBER m_text NOTIFY labelsChanged)
    /// Such as "Shift+F", or "Standard.Undo" for the platform's own.
    Q_PROPERTY(QStringList keys MEMBER m_keys NOTIFY labelsChanged)
    Q_PROPERTY(QString keyText READ keyText NOTIFY labelsChanged)
    Q_PROPERTY(QString tip READ tip NOTIFY labelsChanged)
    Q_PROPERTY(bool enabled MEMBER m_enabled NOTIFY enabledChanged)

public:
    using QObject::QObject;

    QString keyText() const { return KeyBindings().text(m_keys); }
    QString tip() const { return m_keys.isEmpty() ? m_text : m_text + " (" + keyText() + u')'; }

Q_SIGNALS:
    void labelsChanged();
    void enabledChanged();
    void triggered();

private:
    QString m_text;
    QStringList m_keys;
    bool m_enabled = true;
};

} // namespace ClipKit::Qml
