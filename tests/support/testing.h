#pragma once

#include <QtCore/QMap>
#include <QtCore/QStringList>
#include <QtTest/QTest>

#include <functional>

namespace Testing {

using TestFactory = std::function<QObject *()>;

/// By the name of the test's file, without "_test.cpp".
QMap<QString, TestFactory> &registeredTests();
bool registerTest(const char *file, const TestFactory &factory) noexcept;
/// Runs what the command line names: test_<group> [NAME [Qt Test's arguments]].
int runTests();

/// A path in the folder of reference data beside the project, which may not be there.
QString sharedPath(const QString &relative);
/// A path below tests/.
QString fixturePath(const QString &relative);
QByteArray readFile(const QString &path);

/// Collects warnings from all threads while it lives, instead of printing them.
class WarningLog
{
public:
    WarningLog();
    ~WarningLog();
    Q_DISABLE_COPY_MOVE(WarningLog)

    /// Returns what came since the last call.
    QStringList take();

private:
    QtMessageHandler m_previous;
};

} // namespace Testing

#define CLIPKIT_TEST(Class)                                                                        \
    [[maybe_unused]] static const bool registered##Class =                                         \
        Testing::registerTest(__FILE__, [] { return new (Class); });

#define SKIP_WITHOUT_SHARED_DATA()                                                                 \
    do {                                                                                           \
        if (Testing::readFile(Testing::sharedPath("data/README.md")).isEmpty())                    \
            QSKIP("The reference data in ../shared is not there.");                                \
    } while (false)

/// Fails on NaN too.
#define VERIFY_NEAR(actual, expected, tolerance)                                                   \
    do {                                                                                           \
        const double got = (actual);                                                               \
        const double wanted = (expected);                                                          \
        QVERIFY2(                                                                                  \
            std::abs(got - wanted) <= (tolerance),                                                 \
            qPrintable(QString::asprintf("%s is %.9g, expected %.9g", #actual, got, wanted)));     \
    } while (false)

#define VERIFY_OK(result) QVERIFY2((result).isOk(), qPrintable((result).errorString()))

#define VERIFY_CONTAINS(text, part)                                                                \
    QVERIFY2(QString(text).contains(part), qPrintable(QString(text)))
