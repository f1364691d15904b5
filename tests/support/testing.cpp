#include "support/testing.h"

#include <QtCore/QCoreApplication>
#include <QtCore/QFile>
#include <QtCore/QFileInfo>
#include <QtCore/QMutex>

#include <memory>

namespace Testing {
namespace {

QMutex warningsMutex;
QStringList collectedWarnings;

void collectWarning(QtMsgType type, const QMessageLogContext & /*context*/, const QString &message)
{
    const QMutexLocker lock(&warningsMutex);
    if (type == QtDebugMsg || type == QtInfoMsg || type == QtFatalMsg)
        fprintf(stderr, "%s\n", qPrintable(message));
    else
        collectedWarnings.append(message);
}

} // namespace

QMap<QString, TestFactory> &registeredTests()
{
    static QMap<QString, TestFactory> tests;
    return tests;
}

bool registerTest(const char *file, const TestFactory &factory) noexcept
{
    registeredTests().insert(QFileInfo(file).fileName().remove("_test.cpp"), factory);
    return true;
}

int runTests()
{
    std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ); // so that a crash does not take its seed along
    const auto &tests = registeredTests();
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

QString sharedPath(const QString &relative)
{
    return CLIPKIT_SOURCE_DIR "/../shared/" + relative;
}

QString fixturePath(const QString &relative)
{
    return CLIPKIT_SOURCE_DIR "/tests/" + relative;
}

QByteArray readFile(const QString &path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

WarningLog::WarningLog() : m_previous(qInstallMessageHandler(collectWarning)) { }

WarningLog::~WarningLog()
{
    qInstallMessageHandler(m_previous);
    for (const QString &unread : take())
        qWarning().noquote() << unread;
}

QStringList WarningLog::take()
{
    const QMutexLocker lock(&warningsMutex);
    return std::exchange(collectedWarnings, {});
}

} // namespace Testing
