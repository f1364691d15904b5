#include "ClipKit/Editor/Impl/keybindings.h"

#include <QtCore/QMetaEnum>
#include <QtGui/QGuiApplication>
#include <QtGui/QKeySequence>

namespace ClipKit::Qml {
namespace {

QList<QKeySequence> sequencesOf(const QStringList &keys)
{
    QList<QKeySequence> sequences;
    for (const QString &key : keys) {
        if (key.startsWith(u"Standard.")) {
            const int standard = QMetaEnum::fromType<QKeySequence::StandardKey>().keyToValue(
                qPrintable(key.section(u'.', 1)));
            sequences.append(QKeySequence::keyBindings(QKeySequence::StandardKey(standard)));
        } else {
            sequences.append(QKeySequence(key, QKeySequence::PortableText));
        }
    }
    return sequences;
}

} // namespace

bool KeyBindings::matches(const QStringList &keys, int key, int modifiers) const
{
    modifiers &= ~int(Qt::KeypadModifier | Qt::GroupSwitchModifier);
    // Whether a symbol such as ? takes Shift depends on the keyboard's layout.
    if (key > Qt::Key_Space && key < Qt::Key_A)
        modifiers &= ~int(Qt::ShiftModifier);
    return sequencesOf(keys).contains(QKeySequence(key | modifiers));
}

QVariantList KeyBindings::sequences(const QStringList &keys) const
{
    QVariantList texts;
    for (const QKeySequence &sequence : sequencesOf(keys)) {
        if (!texts.contains(sequence.toString())) // a repeat would make the shortcut ambiguous
            texts.append(sequence.toString());
    }
    return texts;
}

QString KeyBindings::text(const QStringList &keys) const
{
    return sequencesOf(keys).value(0).toString(QKeySequence::NativeText);
}

QString KeyBindings::gestureText(QString gesture) const
{
    for (const QString modifier : {"Ctrl+", "Shift+", "Alt+"})
        gesture.replace(modifier, text({modifier + u'A'}).chopped(1));
    return gesture;
}

void KeyBindings::finishTyping() const
{
    QObject *focused = QGuiApplication::focusObject();
    if (focused && focused->property("typed").toBool())
        QMetaObject::invokeMethod(focused, "finish");
}

} // namespace ClipKit::Qml
