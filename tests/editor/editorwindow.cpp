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
