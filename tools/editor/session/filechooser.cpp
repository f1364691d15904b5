#include "tools/editor/session/filechooser.h"

#include <QtGui/QGuiApplication>
#include <QtGui/QWindow>
#include <QtWidgets/QFileDialog>

namespace ClipKit::EditorApp {
namespace {

/// Where the platform has no dialog, that of Qt Quick 6.4 has no field for a new file's name.
void showDialog(QFileDialog *dialog, const PathHandler &chosen)
{
    QWindow *owner = QGuiApplication::focusWindow();
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowModality(Qt::ApplicationModal);
    dialog->winId(); // makes its window
    dialog->windowHandle()->setTransientParent(owner);
    if (owner)
        QObject::connect(dialog, &QDialog::finished, owner, &QWindow::requestActivate);
    QObject::connect(dialog, &QFileDialog::fileSelected, dialog, chosen);
    dialog->show();
    dialog->activateWindow();
}

} // namespace

void chooseFileToOpen(const QString &title, const QString &filters, const QString &folder,
                      const PathHandler &chosen)
{
    auto *dialog = new QFileDialog(nullptr, title, folder, filters);
    dialog->setFileMode(QFileDialog::ExistingFile);
    showDialog(dialog, chosen);
}

void chooseFileToWrite(const QString &title, const QString &filter, const QString &suggestion,
                       const PathHandler &chosen)
{
    const QFileInfo suggested(suggestion);
    auto *dialog = new QFileDialog(nullptr, title, suggested.absolutePath(), filter);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(suggested.suffix());
    dialog->selectFile(suggested.fileName());
    showDialog(dialog, chosen);
}

} // namespace ClipKit::EditorApp
