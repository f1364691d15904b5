#include "editor/app/appwindow.h"

#include <QtCore/QStandardPaths>
#include <QtWidgets/QApplication>
#include <QtWidgets/QFileDialog>
#include <QtWidgets/QLineEdit>

AppWindowTest::AppWindowTest(bool drawsMesh) : m_drawsMesh(drawsMesh)
{
    QQuickWindow::setGraphicsApi(drawsMesh ? QSGRendererInterface::OpenGL
                                           : QSGRendererInterface::Software);
}

void AppWindowTest::init()
{
    m_warnings = std::make_unique<WarningLog>();
    m_folder = std::make_unique<QTemporaryDir>();
    QSettings().clear();
    QDir(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation))
        .removeRecursively();
    m_session = std::make_unique<Session>();
    m_main = std::make_unique<MainWindow>(*m_session, m_drawsMesh ? "" : "the test has no OpenGL");
    m_window = m_main->window();
    QVERIFY(m_window);
    m_viewport = m_window->findChild<Viewport *>();
    m_window->requestActivate();
    QVERIFY(QTest::qWaitForWindowActive(m_window, 30'000));
    open(Arm().write(path("arm.glb")));
}

void AppWindowTest::cleanup()
{
    if (QTest::currentTestFailed() && m_window)
        settle().save(QString("failed-%1.png").arg(QTest::currentTestFunction()));
    delete QApplication::activeModalWidget();
    m_main.reset();
    m_session.reset();
    const QString warnings = m_warnings->take().join('\n');
    m_warnings.reset();
    QVERIFY2(warnings.isEmpty(), qPrintable(warnings));
}

void AppWindowTest::open(const QString &path)
{
    m_session->files()->open(path);
    waitUntilIdle();
}

void AppWindowTest::waitUntilIdle()
{
    QTRY_VERIFY_WITH_TIMEOUT(!m_session->task()->isBusy(), 120'000);
    QCoreApplication::processEvents();
    settle();
}

void AppWindowTest::chooseFile(const QString &name)
{
    QTRY_VERIFY(qobject_cast<QFileDialog *>(QApplication::activeModalWidget()));
    const QPointer dialog(QApplication::activeModalWidget());
    QVERIFY(QTest::qWaitForWindowActive(dialog, 30'000));
    qobject_cast<QFileDialog *>(dialog)->setOption(QFileDialog::DontConfirmOverwrite);
    auto *field = dialog->findChild<QLineEdit *>("fileNameEdit");
    // Without the focus, the dialog keeps a suggested file that exists, whatever the text becomes.
    const auto takesFocus = [&] {
        dialog->activateWindow();
        field->setFocus();
        return field->hasFocus();
    };
    QVERIFY(QTest::qWaitFor(takesFocus, 30'000));
    if (hasRealInput()) {
        press(QKeySequence::SelectAll);
        type(name);
    } else {
        field->setText(name);
        QTest::keyClick(field, Qt::Key_Return);
    }
    QTRY_VERIFY(!dialog);
    QVERIFY(QTest::qWaitForWindowActive(m_window, 30'000));
    waitUntilIdle();
}

void AppWindowTest::chooseFromMenuBar(const QStringList &path)
{
    for (const QString &name : path)
        clickItem(name);
    QCoreApplication::processEvents();
}

void AppWindowTest::answer(const QString &title, const QString &choice)
{
    settle();
    QVERIFY2(item(title), qPrintable("The question is: " + prompt().title()));
    clickItem(choice);
    waitUntilIdle();
}

void AppWindowTest::typeElbowX(const QString &number)
{
    clickRow("hierarchy", "Elbow");
    enter("pose0", number);
}

void AppWindowTest::enter(const QString &field, const QString &text)
{
    clickItem(field);
    press(QKeySequence::SelectAll);
    type(text);
}

void AppWindowTest::takePicture(const QString &name)
{
    if (const QString folder = qEnvironmentVariable("CLIPKIT_SCREENSHOTS"); !folder.isEmpty()) {
        QTest::qWait(500);
        settle().save(QDir(folder).filePath(name + ".png"));
    }
}

QPoint AppWindowTest::onScreen(QVector3D point) const
{
    return m_viewport->mapToScene(m_viewport->camera().toScreen(point).value_or(QPointF()))
        .toPoint();
}
