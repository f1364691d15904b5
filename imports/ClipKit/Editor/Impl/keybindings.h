#pragma once

#include <QtCore/QObject>
#include <QtCore/QStringList>
#include <QtCore/QVariant>
#include <QtQml/qqmlregistration.h>

namespace ClipKit::Qml {

/// Keys that work only while an editor has the focus, where a Shortcut would claim them for the
/// whole window. Each of `keys` is like "Shift+F", or like "Standard.Undo".
class KeyBindings : public QObject
{
    Q_OBJECT
    QML_ELEMENT
    QML_SINGLETON

public:
    using QObject::QObject;

    Q_INVOKABLE bool matches(const QStringList &keys, int key, int modifiers) const;
    /// For a Shortcut, where the whole window is ours.
    Q_INVOKABLE QVariantList sequences(const QStringList &keys) const;
    /// The first of them, as the platform writes it.
    Q_INVOKABLE QString text(const QStringList &keys) const;
    /// "Ctrl+Wheel" as the platform writes it.
    Q_INVOKABLE QString gestureText(QString gesture) const;
    /// Has the field with the focus hand over what was typed in it, while that still applies.
    Q_INVOKABLE void finishTyping() const;
};

} // namespace ClipKit::Qml
