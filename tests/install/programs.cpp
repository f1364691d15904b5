#include "install/programs.h"

#include "install/user.h"

namespace Testing {

void addProgramRows(bool withFormats, bool onlyQml)
{
    QTest::addColumn<QString>("name");
    QTest::addColumn<QString>("ending");
    const auto add = [](const char *name, const QString &pose) {
        QTest::newRow(name) << name << "ended at " + pose;
    };
    add("items", "200");
    if (Setup::HasFormats && !onlyQml) // this build's command packs it
        add("packed", "240");
    if (Setup::HasQuick3D && withFormats) // from pip.poses.json
        add("quick3d", "269 605 750");
    if (!Setup::HasQt3D)
        return;
    add("inline", "QVector3D(2, 0, 0) 120 #ff6347");
    add("port", "QVector3D(3, 1, 0)");
    if (withFormats)
        add("character", "269 605 750");
    if (onlyQml)
        return;
    add("data", "QVector3D(2, 1, 0) 40");
    add("entity", "QVector3D(1, 2, 3)");
}

void verifyEnding(const QStringList &command, const QString &ending)
{
    const Outcome outcome = runAsUser(command);
    VERIFY_SUCCEEDS(outcome);
    QCOMPARE(remarks(outcome.output).join('\n').remove("qml: "), ending);
}

void verifyEndingInQmlTool(const QString &modules)
{
    if (Setup::HasSanitizer || Setup::IsStatic)
        QSKIP("Qt's qml tool cannot load plugins that are static or have a sanitizer.");
    QFETCH(QString, name);
    QFETCH(QString, ending);
    verifyEnding({QString(Setup::QtTools) + "/qml", "-I", modules,
                  fixturePath("install/programs/" + name + "/Main.qml")},
                 ending);
}

} // namespace Testing
