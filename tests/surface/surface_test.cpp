#include "install/user.h"
#include "surface/exports.h"
#include "surface/headernames.h"
#include "surface/qmlnames.h"

#include <QtCore/QDir>

using namespace Testing;

namespace {

const QString PublicTag = "CLIPKIT_1";

QFileInfoList installed(const QString &folder, const QString &pattern = "*")
{
    return QDir(folder).entryInfoList({pattern}, QDir::Files);
}

QStringList prefixed(const QString &prefix, QStringList names)
{
    for (QString &name : names)
        name.prepend(prefix + ' ');
    return names;
}

QStringList cppEntries()
{
    QStringList entries;
    for (const QFileInfo &header : installed(Setup::Headers)) {
        const QString entry = "header ClipKit/" + header.fileName();
        entries.append(entry);
        for (const HeaderName &declared : headerNames(readFile(header.filePath()))) {
            if (!declared.isPrivate)
                entries.append(entry + ' ' + declared.name);
        }
    }
    for (const QFileInfo &library : installed(Setup::Libraries, "*.so.?")) {
        for (const Export &exported : exportsOf(library.filePath())) {
            if (exported.tag == PublicTag && exported.isFunction)
                entries.append("symbol " + library.fileName() + ' ' + exported.symbol);
        }
    }
    return entries;
}

QStringList cmakeEntries()
{
    QString package;
    for (const QString &path : filesBelow(QDir(Setup::Libraries).filePath("cmake"), {"*.cmake"}))
        package += readFile(path);
    return prefixed("cmake target", captures(package, R"(^add_library\((\S+))"))
        + prefixed("cmake variable", captures(package, R"(^set\((CLIPKIT_\w+))"))
        + prefixed("cmake function", captures(package, R"(^function\(([a-z]\w+))"))
        + prefixed("cmake option",
                   captures(readFile(CLIPKIT_SOURCE_DIR "/CMakeLists.txt"),
                            R"(^(?:option|set)\((CLIPKIT_\w+))"));
}

QStringList commandEntries()
{
    QStringList entries;
    for (const QFileInfo &program : installed(Setup::Programs)) {
        const QString entry = "command " + program.fileName();
        const QString help = runAsUser({program.filePath(), "--help"}).output;
        entries.append(entry);
        entries += prefixed(entry, captures(help, "^  " + program.fileName() + " ([a-z]+)"));
        // --help-all is QCommandLineParser's own.
        entries += prefixed(entry, captures(help, R"((?<![\w-])(?!--help-all)(--[a-z][\w-]*))"));
    }
    return entries;
}

QStringList without(QStringList entries, const QStringList &others)
{
    entries.removeIf([&](const QString &entry) { return others.contains(entry); });
    return entries;
}

} // namespace

/// listing.txt is what a release promises. These hold the installed files to it.
class SurfaceTest : public QObject
{
    Q_OBJECT

    static constexpr bool IsWhole = Setup::HasQt3D && Setup::HasQuick3D && Setup::HasFormats;
    QStringList m_listed;
    QStringList m_found;

private slots:
    void initTestCase()
    {
        if (Setup::IsStatic)
            QSKIP("The listing is of shared libraries.");
        const QString path = fixturePath("surface/listing.txt");
        m_listed = QString(readFile(path)).split('\n', Qt::SkipEmptyParts);
        m_found = cmakeEntries() + commandEntries() + cppEntries()
            + prefixed("qml", qmlNames(Setup::Modules));
        m_found.removeDuplicates();
        // Updating only adds, so that a promise cannot be dropped by accident.
        if (qEnvironmentVariableIsSet("CLIPKIT_UPDATE_SURFACE")) {
            m_listed += without(m_found, m_listed);
            m_listed.sort();
            writeFile(path, m_listed.join('\n') + '\n');
        }
    }

    void nothingHasDisappeared()
    {
        if (!IsWhole)
            QSKIP("This build leaves parts out.");
        const QStringList gone = without(m_listed, m_found);
        for (const QString &entry : gone)
            qInfo().noquote() << "gone:" << entry;
        QVERIFY2(gone.isEmpty(), "Users rely on these. Only a new major version may drop them.");
    }

    void nothingIsUnlisted()
    {
        const QStringList added = without(m_found, m_listed);
        for (const QString &entry : added)
            qInfo().noquote() << "new:" << entry;
        QVERIFY2(
            added.isEmpty(),
            "If these are to be supported for good, document them, and add them to "
            "tests/surface/listing.txt with: CLIPKIT_UPDATE_SURFACE=1 scripts/test -R surface");
    }

    void librariesExportOnlyWhatTheHeadersDeclare()
    {
        QStringList declared{"ClipKit"}; // the namespace has a meta-object for its enums
        for (const QFileInfo &header : installed(Setup::Headers)) {
            for (const HeaderName &name : headerNames(readFile(header.filePath())))
                declared.append(name.name);
        }
        const QRegularExpression ofQObject(
            "::(staticMetaObject|metaObject|qt_metacast|qt_metacall)$");
        const QRegularExpression ours("^(ClipKit::|qml_register_types_ClipKit)");
        QStringList strays;
        const QFileInfoList libraries = installed(Setup::Libraries, "*.so.?");
        QVERIFY(libraries.size() >= 2);
        for (const QFileInfo &library : libraries) {
            for (const Export &exported : exportsOf(library.filePath())) {
                const bool isSound = exported.tag == PublicTag
                    ? declared.contains(exported.name().remove(ofQObject))
                    : exported.tag.endsWith("_PRIVATE") && exported.name().contains(ours);
                if (!isSound)
                    strays.append(library.fileName() + ": " + exported.symbol);
            }
        }
        for (const QString &stray : std::as_const(strays))
            qInfo().noquote() << stray;
        QVERIFY2(strays.isEmpty(), "Hide these, or move them to ClipKit::Internal.");
    }

    void pluginsExportOnlyTheirEntryPoints()
    {
        const QStringList plugins = filesBelow(Setup::Modules, {"*.so"});
        QVERIFY(!plugins.isEmpty());
        for (const QString &plugin : plugins) {
            for (const Export &exported : exportsOf(plugin))
                QVERIFY2(exported.symbol.startsWith("qt_plugin_"), qPrintable(exported.symbol));
        }
    }

    void onlyPublicLibrariesCanBeLinked()
    {
        QStringList linkable;
        for (const QFileInfo &library : installed(Setup::Libraries, "*.so"))
            linkable.append("cmake target "
                            + library.baseName().replace("libClipKit", "ClipKit::"));
        QStringList targets = m_found.filter("cmake target ");
        targets.sort();
        QCOMPARE(linkable, targets);
    }
};

CLIPKIT_TEST(SurfaceTest)
#include "surface_test.moc"
