#include "install/programs.h"
#include "install/user.h"

#include <QtCore/QDir>
#include <QtCore/QLibraryInfo>
#include <QtCore/QStandardPaths>

using namespace Testing;

/// What CPack makes of this build. Installing it takes root, so it is only unpacked.
class DebianTest : public QObject
{
    Q_OBJECT

    QString m_root;
    QStringList m_depends;

    /// The package that has this file of Qt's.
    static QString ownerOf(const QString &path)
    {
        return runAsUser({"dpkg-query", "--search", path}).output.section(':', 0, 0);
    }

private slots:
    void initTestCase()
    {
        if (!Setup::HasDebianQt || QStandardPaths::findExecutable("dpkg-shlibdeps").isEmpty())
            QSKIP("This needs Debian's Qt and dpkg-dev.");
        if (Setup::HasSanitizer || Setup::IsStatic)
            QSKIP("A build that is static or has a sanitizer is not for packaging.");
        const QString folder = freshFolder("debian");
        VERIFY_SUCCEEDS(runAsUser({Setup::CPack, "-B", folder}, Setup::Build));
        const QStringList packages = QDir(folder).entryList({"clipkit_*.deb"});
        QCOMPARE(packages.size(), 1);
        m_root = folder + "/root";
        VERIFY_SUCCEEDS(runAsUser({"dpkg-deb", "--extract", packages[0], m_root}, folder));
        m_depends =
            captures(runAsUser({"dpkg-deb", "--field", packages[0], "Depends"}, folder).output,
                     "(?:^|, )([^ ,\n]+)");
    }

    void programsPlayFromWhereQtLooks_data() { addProgramRows(Setup::HasFormats, true); }
    void programsPlayFromWhereQtLooks()
    {
        verifyEndingInQmlTool(m_root + QLibraryInfo::path(QLibraryInfo::QmlImportsPath));
    }

    void itDependsOnWhatIsLinkedAndIncluded()
    {
        QVERIFY(!m_depends.filter("libqt6core6").isEmpty());
        QVERIFY(!m_depends.filter("libhwy").isEmpty());
        QVERIFY(m_depends.contains("qt6-base-dev"));
        QCOMPARE(m_depends.contains("qt6-3d-dev"), Setup::HasQt3D);
    }

    void itDependsOnEveryModuleThatIsImported()
    {
        QStringList modules;
        QStringList files = filesBelow(m_root, {"qmldir"});
        if (Setup::HasFormats && Setup::HasQt3D)
            files += filesBelow(CLIPKIT_SOURCE_DIR "/qml", {"*.qml"});
        for (const QString &path : std::as_const(files))
            modules += captures(readFile(path), R"(^(?:import|depends) (Qt[\w.]+))");
        modules.removeDuplicates();
        QVERIFY(modules.contains("QtQuick"));
        for (QString module : std::as_const(modules)) {
            const QString package = ownerOf(QLibraryInfo::path(QLibraryInfo::QmlImportsPath) + '/'
                                            + module.replace('.', '/') + "/qmldir");
            QVERIFY2(m_depends.contains(package), qPrintable(module + " is in " + package));
        }
    }
};

CLIPKIT_TEST(DebianTest)
#include "debian_test.moc"
