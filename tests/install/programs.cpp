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
    if (!Setup::HasQt3D)
        return;
    add("inline", "QVector3D(2, 0, 0) 120 #ff6347");
    add("port", "QVector3D(3, 1, 0)");
    if (withFormats) // from pip.poses.json
        add("character", "269 605 750");
    if (!onlyQml)
        add("data", "QVector3D(2, 1, 0) 40");
}

void verifyEnding(const QStringList &command, const QString &ending)
{
    const Outcome outcome = runAsUser(command);
    VERIFY_SUCCEEDS(outcome);
    QCOMPARE(remarks(outcome.output).join('\n').remove("qml: "), ending);
}

} // namespace Testing
