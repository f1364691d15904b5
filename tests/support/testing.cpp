#include "support/testing.h"

#include <QtCore/QFile>
#include <QtCore/QFileInfo>
#include <QtCore/QMutex>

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
