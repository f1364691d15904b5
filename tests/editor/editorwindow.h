#pragma once

#include "ClipKit/Editor/Impl/curveview.h"
#include "editorfixtures.h"
#include "support/qmlscene.h"

#include <QtQuick/QQuickWindow>

/// The base of tests that work a CurveEditor in a real window. Each starts with a new editor on
/// hopClip(), and fails on any warning. Points are in the window's coordinates.
class EditorWindowTest : public QObject
{
    Q_OBJECT

protected slots:
    void initTestCase();
    void init();
    void cleanup();
    void cleanupTestCase() { m_qml.reset(); }

protected:
    const Scene &scene() const { return m_view->scene(); }
    QVariant run(const QString &script) { return m_qml->run(script); }
    /// Waits until the items are laid out and drawn.
    QImage settle() { return m_window->grabWindow(); }

    QPoint inWindow(QPointF inView) const { return m_view->mapToScene(inView).toPoint(); }
    QPoint at(double time, double value, CurveId id = X) const;
    QPoint keyAt(CurveId id, qsizetype index) const
    {
        return inWindow(scene().keyPoint(id, index));
    }
    QPoint handleOf(CurveId id, qsizetype index, Side side) const;
    /// At this time, and level with the middle of a strip of the view.
    QPoint along(const QRectF &strip, double time) const;
    double valuePerPixel() const { return -1 / scene().value.scale(); }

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
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {})
    {
        QTest::keyClick(m_window, key, modifiers);
    }
    void press(QKeySequence::StandardKey key) { QTest::keySequence(m_window, key); }
    /// Types, and presses Enter.
    void type(const QString &text);
    int steps() const { return m_document->undoStack()->count(); }

    QQuickWindow *m_window = nullptr;
    ClipDocument *m_document = nullptr;
    Qml::CurveView *m_view = nullptr;

private:
    std::unique_ptr<QmlScene> m_qml;
    std::unique_ptr<WarningLog> m_warnings;
};
