#include "ClipKit/clip/clip.h"
#include "formats/files.h"
#include "support/qmlscene.h"
#include "support/randomclips.h"

#include <ClipKit/ChannelBuilder>

#include <QtQml/QQmlComponent>

using namespace ClipKit;
using namespace Testing;

class QmlFilesTest : public QObject
{
    Q_OBJECT

    static AnimationClip loaded(QQmlEngine &engine, const QByteArray &source)
    {
        QQmlComponent component(&engine);
        component.setData(source, {});
        const std::unique_ptr<QObject> root(component.create());
        const Qml::Clip *clip = Qml::Clip::of(root.get());
        if (!clip || clip->status() != Qml::Clip::Ready)
            QTest::qFail(qPrintable(component.errorString() + source), __FILE__, __LINE__);
        return clip ? clip->value() : AnimationClip();
    }

    QQmlEngine m_engine;

private slots:
    void initTestCase() { m_engine.addImportPath(CLIPKIT_QML_PATH); }

    void writtenQmlIsShortAndTyped()
    {
        const AnimationClip clip{
            Vector3DChannel("Location")
                .key(0, {})
                .key(0.4, {1, 2, 0}, QEasingCurve::OutBounce)
                .key(1.2, {2, 0, 0}),
            QuaternionChannel("Rotation")
                .key(0, QQuaternion::fromEulerAngles(0, 45, 0), Interpolation::Linear),
            ColorChannel("color").key(0, QColor("orange"))};
        QCOMPARE(*writeClipData({{clip}}, ClipFormat::Qml), readFile(dataPath("hop.qml")));
        QCOMPARE(loaded(m_engine, readFile(dataPath("hop.qml"))).channels().value(0),
                 clip.channels()[0]);
    }

    void randomClipsComeBackWithinTolerance()
    {
        WarningLog log; // some of them have an easing on a last key
        for (quint32 seed = 0; seed < 300; ++seed) {
            const AnimationClip clip = RandomClips(seed).clip();
            const auto source = writeClipData({{clip}}, ClipFormat::Qml);
            VERIFY_OK(source);
            const AnimationClip back = loaded(m_engine, *source);
            QCOMPARE(float(back.length()), float(clip.length()));
            const double error = worstErrorBetween(clip, back);
            QVERIFY2(error <= 1,
                     qPrintable(QString("seed %1: %2\n").arg(seed).arg(error) + *source));
        }
        log.take();
    }

    void manyPlainKeysBecomeArrays()
    {
        Vector2DChannel channel("Location");
        for (int i = 0; i < 200; ++i)
            channel.key(i / 30.0, {float(i), float(i % 7)});
        const QByteArray source = *writeClipData({{{channel}}}, ClipFormat::Qml);
        QVERIFY(!source.contains("KeyFrame {"));
        QCOMPARE(loaded(m_engine, source), AnimationClip{channel});
    }

    void namesStayText()
    {
        const QString name = QString("\"; x: Qt.quit() } \\ \n\u2028 ${é} */");
        AnimationClip clip{NumberChannel(name).node(name).key(0, 1)};
        clip.setName(name);
        clip.setMarkers(
            {{name, 0.5, name}, {"a", 1, QVariantMap{{name, QVariantList{1.5, true}}}}});
        QCOMPARE(loaded(m_engine, *writeClipData({{clip}}, ClipFormat::Qml)), clip);
    }

    void sourceIsRelativeToTheQmlFile()
    {
        QmlScene scene(R"(import ClipKit
            Clip { source: "formats/data/wave.anim"; markers: ClipMarker { name: "own" } })");
        QCOMPARE(scene.run("[status === Clip.Ready, name, length].join()"), "true,Wave,2.5");
        QCOMPARE(scene.run("valueAt('Scale', 1)"), QVector3D(2, 3, 4));
        QCOMPARE(Qml::Clip::of(scene.root())->value().markers().size(), 2);
        scene.run("name = 'mine'; length = 1; valueAt('Scale', 0)");
        QCOMPARE(Qml::Clip::of(scene.root())->value().name(), "mine");
        QCOMPARE(Qml::Clip::of(scene.root())->value().length(), 1);
    }

    void anAnimationIsChosenByNameIndexOrQuery()
    {
        QmlScene scene(R"(import ClipKit
            Clip { source: "qrc:/fixtures/model.glb"; property string shown: name })");
        QCOMPARE(scene.run("shown"), "All");
        scene.run("animationName = 'Slide'");
        QTRY_COMPARE(scene.run("shown"), "Slide");
        scene.run("animationIndex = 0");
        QTRY_COMPARE(scene.run("shown"), "All");
        scene.run("animationIndex = -1; animationName = ''; source += '?animationName=Slide'");
        QTRY_COMPARE(scene.run("shown"), "Slide");
    }

    void aBadSourceKeepsTheLastGoodClip_data()
    {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("cause");
        QTest::newRow("missing") << "source = 'none.glb'" << "none.glb: there is no such file";
        QTest::newRow("name") << "animationName = 'Run'" << "the file has 0 \"Grow\"";
        QTest::newRow("index") << "animationIndex = 1" << "there is no animation 1";
        QTest::newRow("scheme") << "source = 'example:a.glb'" << "nothing is fetched";
        QTest::newRow("qml") << "source = 'formats/data/hop.qml'" << "QML is a program";
        QTest::newRow("both") << "channels.push(spare)" << "both a source and channels";
    }

    void aBadSourceKeepsTheLastGoodClip()
    {
        QFETCH(QString, script);
        QFETCH(QString, cause);
        WarningLog log;
        QmlScene scene(R"(import ClipKit
            Clip { source: "formats/data/qt3d-old.json"; property var spare: NumberChannel {} })");
        scene.run(script);
        QCOMPARE(scene.run("valueAt('Scale', 2)"), QVector3D(3, 5, 7));
        QCOMPARE(scene.run("status === Clip.Error"), true);
        VERIFY_CONTAINS(scene.run("errorString").toString(), cause);
        QCOMPARE(log.take().filter("scene.qml:2").size(), 1);
    }
};

CLIPKIT_TEST(QmlFilesTest)
#include "qmlfiles_test.moc"
