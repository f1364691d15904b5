#include "support/testing.h"

#include <QtCore/QTemporaryDir>
#include <QtWidgets/QApplication>

int main(int argc, char **argv)
{
    if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    // The tests must not see, or disturb, the user's recent files and unsaved work.
    const QTemporaryDir home;
    qputenv("XDG_CONFIG_HOME", QFile::encodeName(home.filePath("config")));
    qputenv("XDG_DATA_HOME", QFile::encodeName(home.filePath("data")));
    const QApplication application(argc, argv);
    QCoreApplication::setOrganizationName("ClipKit");
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    return Testing::runTests();
}
