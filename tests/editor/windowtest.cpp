#include "editor/windowtest.h"

#include <QtCore/QProcess>
#include <QtGui/QStyleHints>

namespace {

QStringList keyNamesOf(Qt::KeyboardModifiers modifiers)
{
    return QKeySequence(modifiers | Qt::Key_A)
        .toString()
        .toLower()
        .split('+')
        .first(std::popcount(uint(modifiers)));
}

void sendAndReceive(const QStringList &arguments)
{
    xdotool(arguments);
    QGuiApplication::sync();
}

/// Qt reads the server's events on a thread of its own, which sync() does not wait for.
void sendAndAwait(const QStringList &arguments, QEvent::Type type)
{
    struct Arrival : QObject
    {
        bool eventFilter(QObject *, QEvent *event) override
        {
            happened = happened || event->type() == type;
            return false;
        }
        QEvent::Type type = QEvent::None;
        bool happened = false;
    } arrival;
    arrival.type = type;
    qApp->installEventFilter(&arrival);
    sendAndReceive(arguments);
    QVERIFY(QTest::qWaitFor([&] { return arrival.happened; }, 30'000));
}

} // namespace

QString xdotool(const QStringList &arguments)
{
    QProcess tool;
    tool.start("xdotool", arguments);
    tool.waitForFinished();
    return QString(tool.readAllStandardOutput()).trimmed();
}

void WindowTest::mouse(QTest::MouseAction action, QPoint point, Qt::KeyboardModifiers modifiers,
                       Qt::MouseButton button)
{
    if (!m_hasRealInput) {
        return QTest::mouseEvent(
            action, m_window, action == QTest::MouseMove ? Qt::NoButton : button, modifiers, point);
    }
    const QPoint place = m_window->mapToGlobal(point);
    sendAndReceive({"mousemove", QString::number(place.x()), QString::number(place.y())});
    const QString number = button == Qt::LeftButton ? "1" : button == Qt::MiddleButton ? "2" : "3";
    const QStringList held = keyNamesOf(modifiers);
    if (action == QTest::MousePress) {
        if ((std::exchange(m_lastPress, point) - point).manhattanLength() < 20)
            QTest::qWait(QGuiApplication::styleHints()->mouseDoubleClickInterval() + 50);
        if (!held.isEmpty())
            sendAndReceive({"keydown", held.join('+')});
        sendAndAwait({"mousedown", number}, QEvent::MouseButtonPress);
    } else if (action == QTest::MouseRelease) {
        sendAndAwait({"mouseup", number}, QEvent::MouseButtonRelease);
        if (!held.isEmpty())
            sendAndReceive({"keyup", held.join('+')});
    }
}

void WindowTest::press(QKeyCombination keys)
{
    if (!m_hasRealInput)
        return QTest::keyClick(m_window, keys.key(), keys.keyboardModifiers());
    const QString name = QString(QMetaEnum::fromType<Qt::Key>().valueToKey(keys.key())).mid(4);
    const QStringList all = keyNamesOf(keys.keyboardModifiers())
        << (name.size() == 1 ? name.toLower() : name);
    sendAndReceive({"key", all.join('+')});
}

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
    mouse(QTest::MousePress, point, modifiers, button);
    mouse(QTest::MouseRelease, point, modifiers, button);
}

void WindowTest::startDrag(QPoint from, QPoint to, Qt::KeyboardModifiers modifiers,
                           Qt::MouseButton button)
{
    mouse(QTest::MousePress, from, modifiers, button);
    for (int step = 1; step <= 4; ++step)
        mouse(QTest::MouseMove, from + (to - from) * step / 4, modifiers, button);
}

void WindowTest::drag(QPoint from, QPoint to, Qt::KeyboardModifiers modifiers,
                      Qt::MouseButton button)
{
    startDrag(from, to, modifiers, button);
    mouse(QTest::MouseRelease, to, modifiers, button);
}

void WindowTest::wheel(QPoint point, QPoint notches, Qt::KeyboardModifiers modifiers)
{
    QWheelEvent event(point, m_window->mapToGlobal(point), {}, notches * 120, {}, modifiers,
                      Qt::NoScrollPhase, false);
    QCoreApplication::sendEvent(m_window, &event);
}

void WindowTest::type(const QString &text)
{
    if (m_hasRealInput) {
        sendAndReceive({"type", "--", text});
    } else {
        for (const QChar letter : text)
            QTest::keyClick(m_window, letter.toLatin1());
    }
    press(Qt::Key_Return);
}
