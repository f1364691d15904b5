#include "editor/windowtest.h"

QQuickItem *WindowTest::item(const QString &name, QQuickItem *root)
{
    // From the top down, so that an open menu comes before what it covers.
    QList<QQuickItem *> children = (root ? root : m_window->contentItem())->childItems();
    std::reverse(children.begin(), children.end());
    std::ranges::stable_sort(children, std::greater(), &QQuickItem::z);
    for (QQuickItem *child : std::as_const(children)) {
        if (!child->isVisible())
            continue;
        if (child->objectName() == name || child->property("text").toString() == name)
            return child;
        if (QQuickItem *found = item(name, child))
            return found;
    }
    return nullptr;
}

void WindowTest::clickItem(const QString &name, Qt::KeyboardModifiers modifiers, QQuickItem *root)
{
    settle();
    const QQuickItem *found = item(name, root);
    QVERIFY2(found, qPrintable(name));
    click(found->mapToScene(found->boundingRect().center()).toPoint(), modifiers);
}

void WindowTest::chooseFromMenu(QPoint point, const QStringList &path)
{
    click(point, {}, Qt::RightButton);
    for (const QString &name : path)
        clickItem(name);
    QCoreApplication::processEvents();
}

void WindowTest::click(QPoint point, Qt::KeyboardModifiers modifiers, Qt::MouseButton button)
{
    QTest::mouseClick(m_window, button, modifiers, point);
}

void WindowTest::startDrag(QPoint from, QPoint to, Qt::KeyboardModifiers modifiers,
                           Qt::MouseButton button)
{
    QTest::mousePress(m_window, button, modifiers, from);
    for (int step = 1; step <= 4; ++step)
        QTest::mouseEvent(QTest::MouseMove, m_window, Qt::NoButton, modifiers,
                          from + (to - from) * step / 4);
}

void WindowTest::drag(QPoint from, QPoint to, Qt::KeyboardModifiers modifiers,
                      Qt::MouseButton button)
{
    startDrag(from, to, modifiers, button);
    QTest::mouseRelease(m_window, button, modifiers, to);
}

void WindowTest::wheel(QPoint point, QPoint notches, Qt::KeyboardModifiers modifiers)
{
    QWheelEvent event(point, m_window->mapToGlobal(point), {}, notches * 120, {}, modifiers,
                      Qt::NoScrollPhase, false);
    QCoreApplication::sendEvent(m_window, &event);
}

void WindowTest::type(const QString &text)
{
    for (const QChar letter : text)
        QTest::keyClick(m_window, letter.toLatin1());
    press(Qt::Key_Return);
}
