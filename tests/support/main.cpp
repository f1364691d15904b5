#include "support/testing.h"

#include <QtGui/QGuiApplication>

#include <memory>

// Usage: test_<group> [NAME [Qt Test's arguments]]
int main(int argc, char **argv)
{
    if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    const QGuiApplication application(argc, argv);

    const auto &tests = Testing::registeredTests();
    QStringList arguments = QCoreApplication::arguments();
    const QStringList names =
        arguments.size() > 1 ? QStringList{arguments.takeAt(1)} : tests.keys();
    int failures = 0;
    for (const QString &name : names) {
        if (!tests.contains(name)) {
            qCritical().noquote() << "The tests here are:" << tests.keys().join(", ");
            return 2;
        }
        const std::unique_ptr<QObject> test(tests[name]());
        failures += QTest::qExec(test.get(), arguments);
    }
    return failures > 0 ? 1 : 0;
}
