#pragma once

#include "support/testing.h"

#include <QtQuick/QQuickItem>
#include <QtQuick/QQuickWindow>

/// Runs it, and returns what it printed.
QString xdotool(const QStringList &arguments);

/// The base of tests that work a window by mouse and keyboard. Points are in its coordinates.
class WindowTest : public QObject
{
protected:
    /// Waits until the items are laid out and drawn.
    QImage settle() { return m_window->grabWindow(); }

    /// A visible item with this objectName or text, anywhere in the window or below `root`.
    QQuickItem *item(const QString &name, QQuickItem *root = nullptr);
    void clickItem(const QString &name, Qt::KeyboardModifiers modifiers = {},
                   QQuickItem *root = nullptr);
    void chooseFromMenu(QPoint point, const QStringList &path);

    void click(QPoint point, Qt::KeyboardModifiers modifiers = {},
               Qt::MouseButton button = Qt::LeftButton);
    void doubleClick(QPoint point) { QTest::mouseDClick(m_window, Qt::LeftButton, {}, point); }
    /// Presses and moves in several steps, and leaves the button down.
    void startDrag(QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {},
                   Qt::MouseButton button = Qt::LeftButton);
    void drag(QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {},
              Qt::MouseButton button = Qt::LeftButton);
    void wheel(QPoint point, QPoint notches, Qt::KeyboardModifiers modifiers = {});
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) { press(modifiers | key); }
    void press(QKeySequence::StandardKey key) { press(QKeySequence(key)[0]); }
    void press(QKeyCombination keys);
    /// Types, and presses Enter.
    void type(const QString &text);

    /// Input then comes from the X server's own mouse and keyboard, where there is one.
    void useRealInput() { m_hasRealInput = QGuiApplication::platformName() == "xcb"; }
    bool hasRealInput() const { return m_hasRealInput; }

    QQuickWindow *m_window = nullptr;

private:
    void mouse(QTest::MouseAction action, QPoint point, Qt::KeyboardModifiers modifiers,
               Qt::MouseButton button);

    bool m_hasRealInput = false;
    QPoint m_lastPress;
};
