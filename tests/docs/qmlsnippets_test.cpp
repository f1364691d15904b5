#include "docs/markdown.h"
#include "docs/samplefiles.h"
#include "install/user.h"
#include "support/stage.h"

#include <QtQml/QQmlComponent>
#include <QtQml/QQmlEngine>

using namespace Testing;

class QmlSnippetsTest : public QObject
{
    Q_OBJECT

    /// A snippet without imports is part of a scene like this one.
    static QString document(const QString &code)
    {
        if (!captures(code, "^(import) ").isEmpty())
            return code;
        return QStringLiteral(R"(import QtQuick
            import Qt3D.Core
            import Qt3D.Render
            import ClipKit.Qt3D
            Entity {
                Entity { components: Transform { id: body } }
                Entity { id: robot; Entity { objectName: "Head"; components: Transform { } } }
                Camera { id: camera }
                %1
            })")
            .arg(code);
    }

    /// Where all the transforms and items are.
    static QVariantList poseOf(const QObject *root)
    {
        QVariantList pose;
        for (const QObject *object : root->findChildren<QObject *>()) {
            if (object->inherits("Qt3DCore::QTransform"))
                pose.append(object->property("matrix"));
            else if (object->inherits("QQuickRectangle") && object->parent() == root)
                pose << object->property("x") << object->property("rotation");
            else if (object->property("nodeNames").isValid())
                pose << object->property("boundsMin") << object->property("boundsMax");
            else if (const auto *scene = object->property("entity").value<QObject *>())
                pose += poseOf(scene); // a Scene3D's is not among its children
        }
        return pose;
    }

private slots:
    void qmllintAcceptsThem()
    {
        if (!QString(Setup::Build).endsWith("/build/dev"))
            QSKIP("scripts/qmllint goes by the dev preset's build.");
        const QString folder = freshFolder("docs/qmllint");
        QStringList command{CLIPKIT_SOURCE_DIR "/scripts/qmllint"};
        for (Snippet snippet : snippetsIn("qml")) {
            command +=
                folder + '/' + snippet.place.replace(QRegularExpression(R"(\W)"), "_") + ".qml";
            writeFile(command.last(), document(snippet.code));
        }
        VERIFY_SUCCEEDS(runAsUser(command));
    }

    void eachLoadsQuietlyAndMovesIfItIsStarted_data() { addSnippetRows(snippetsIn("qml")); }
    void eachLoadsQuietlyAndMovesIfItIsStarted()
    {
        QFETCH(Snippet, snippet);
        if (!Setup::HasQuick3D && snippet.code.contains("Quick3D"))
            QSKIP("ClipKit.Quick3D was not built.");
        const QString path = folderWithSampleFiles("qml") + "/Snippet.qml";
        writeFile(path, document(snippet.code));
        WarningLog warnings;
        QQmlEngine engine;
        engine.addImportPath(CLIPKIT_QML_PATH);
        QQmlComponent component(&engine, QUrl::fromLocalFile(path));
        std::unique_ptr<QObject> owned(component.create());
        const QObject *root = owned.get();
        QVERIFY2(root, qPrintable(component.errorString()));
        QVariantList before = poseOf(root);

        std::optional<Stage> stage;
        if (root->inherits("Qt3DCore::QEntity"))
            stage.emplace(owned.release());
        const auto poseAfterAFrame = [&] {
            if (stage)
                stage->step();
            QTest::qWait(20);
            return poseOf(root);
        };
        // Twice, because a clip that never runs can still show its first pose.
        const bool isStarted =
            snippet.code.contains(QRegularExpression(R"(start\(\)|running: true)"));
        for (int changes = 0; isStarted && changes < 2; ++changes) {
            QVERIFY(QTest::qWaitFor([&] { return poseAfterAFrame() != before; }, 60'000));
            before = poseOf(root);
        }
        for (int frame = 0; frame < 5; ++frame)
            poseAfterAFrame();
        QCOMPARE(remarks(warnings.take().join('\n')).join('\n'), "");
    }
};

CLIPKIT_TEST(QmlSnippetsTest)
#include "qmlsnippets_test.moc"
