#include "editorwindow.h"

void EditorWindowTest::initTestCase()
{
    if (qEnvironmentVariableIsEmpty("QT_QUICK_BACKEND"))
        QQuickWindow::setSceneGraphBackend("software");
    m_qml = std::make_unique<QmlScene>(R"(import QtQuick; import ClipKit.Editor
        Window {
            property alias editor: loader.item
            property int hostUndos
            width: 1100; height: 640; visible: true
            ClipDocument { id: doc }
            Shortcut { sequences: [StandardKey.Undo]; onActivated: ++hostUndos }
            Loader {
                id: loader; anchors.fill: parent; focus: true; active: false
                sourceComponent: CurveEditor { document: doc; focus: true }
            }
        })");
    m_window = qobject_cast<QQuickWindow *>(m_qml->root());
    QVERIFY2(m_window, qPrintable(m_qml->errors()));
    m_document = m_qml->object<ClipDocument>("doc");
    m_window->requestActivate();
    QVERIFY(QTest::qWaitForWindowActive(m_window, 30'000));
}

void EditorWindowTest::init()
{
    m_warnings = std::make_unique<WarningLog>();
    m_document->setShowsAngles(true);
    m_document->setFrameRate(30);
    m_document->reset({hopClip()});
    run("hostUndos = 0; loader.active = true");
    m_view = m_qml->object("editor")->findChild<Qml::CurveView *>();
    QVERIFY(m_view);
    settle();
}

void EditorWindowTest::cleanup()
{
    run("loader.active = false");
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    const QString warnings = m_warnings->take().join('\n');
    m_warnings.reset();
    QVERIFY2(warnings.isEmpty(), qPrintable(warnings));
    QVERIFY(!hasErrors(m_document->clip().validate()));
}

QPoint EditorWindowTest::at(double time, double value, CurveId id) const
{
    return inWindow({scene().time.toPixel(time), scene().toY(id, value)});
}

QPoint EditorWindowTest::handleOf(CurveId id, qsizetype index, Side side) const
{
    return inWindow(scene().handlePoint(id, index, scene().curves[id].handle(index, side).value()));
}

QPoint EditorWindowTest::along(const QRectF &strip, double time) const
{
    return inWindow({scene().time.toPixel(time), strip.center().y()});
}

QQuickItem *EditorWindowTest::item(const QString &name, QQuickItem *root)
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

void EditorWindowTest::clickItem(const QString &name, Qt::KeyboardModifiers modifiers,
                                 QQuickItem *root)
{
    settle();
    const QQuickItem *found = item(name, root);
    QVERIFY2(found, qPrintable(name));
    click(found->mapToScene(found->boundingRect().center()).toPoint(), modifiers);
}

void EditorWindowTest::chooseFromMenu(QPoint point, const QStringList &path)
{
    click(point, {}, Qt::RightButton);
    for (const QString &name : path)
        clickItem(name);
    QCoreApplication::processEvents();
}

void EditorWindowTest::click(QPoint point, Qt::KeyboardModifiers modifiers, Qt::MouseButton button)
{
    QTest::mouseClick(m_window, button, modifiers, point);
}

void EditorWindowTest::startDrag(QPoint from, QPoint to, Qt::KeyboardModifiers modifiers,
                                 Qt::MouseButton button)
{
    QTest::mousePress(m_window, button, modifiers, from);
    for (int step = 1; step <= 4; ++step)
        QTest::mouseEvent(QTest::MouseMove, m_window, Qt::NoButton, modifiers,
                          from + (to - from) * step / 4);
}

void EditorWindowTest::drag(QPoint from, QPoint to, Qt::KeyboardModifiers modifiers,
                            Qt::MouseButton button)
{
    startDrag(from, to, modifiers, button);
    QTest::mouseRelease(m_window, button, modifiers, to);
}

void EditorWindowTest::wheel(QPoint point, QPoint notches, Qt::KeyboardModifiers modifiers)
{
    QWheelEvent event(point, m_window->mapToGlobal(point), {}, notches * 120, {}, modifiers,
                      Qt::NoScrollPhase, false);
    QCoreApplication::sendEvent(m_window, &event);
}

void EditorWindowTest::type(const QString &text)
{
    for (const QChar letter : text)
        QTest::keyClick(m_window, letter.toLatin1());
    press(Qt::Key_Return);
}
