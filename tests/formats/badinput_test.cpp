#include "formats/files.h"

#include <QtCore/QRegularExpression>
#include <QtCore/QStringEncoder>
#include <QtCore/QTemporaryDir>

#include <clocale>

using namespace ClipKit;
using namespace Testing;

class BadInputTest : public QObject
{
    Q_OBJECT

    const QStringList m_textFixtures{"version1.clipkit", "qt3d.json", "model.gltf", "wave.anim"};
    const QStringList m_allTextFixtures = m_textFixtures + QStringList{"arm.bvh", "log.csv"};

private slots:
    void aFileReadsTheSameHoweverItWasSaved()
    {
        const QTemporaryDir folder;
        writeFile(folder.filePath("ça va/model.gltf"), readFile(dataPath("model.gltf")));
        for (const QString &name : m_allTextFixtures) {
            const QByteArray clean = readFile(dataPath(name));
            const QString text = QString::fromUtf8(clean);
            const QByteArrayList forms{
                "\xef\xbb\xbf" + clean,
                QByteArray(clean).replace("\n", "\r\n"),
                QByteArray(clean).replace('\n', '\r'),
                clean.trimmed(),
                clean + "\n\n\x1a",
                QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(text),
                QStringEncoder(QStringEncoder::Utf16BE, QStringEncoder::Flag::WriteBom)(text)};
            for (const QByteArray &form : forms) {
                const auto file =
                    readClipFile(writeFile(folder.filePath("ça va/" + name.section('.', 0, 0) + '.'
                                                           + name.section('.', 1).toUpper()),
                                           form));
                VERIFY_OK(file);
                QCOMPARE(file->clips, readClipFile(dataPath(name))->clips);
            }
        }
    }

    void aDecimalCommaLocaleChangesNothing()
    {
        const auto converted = [this] {
            QByteArrayList results;
            for (const QString &name : m_textFixtures) {
                const ClipFile file = *readClipFile(dataPath(name));
                for (const auto format :
                     {ClipFormat::Native, ClipFormat::Qt3DJson, ClipFormat::Gltf, ClipFormat::Qml})
                    results.append(*writeClipData({file.clips}, format));
            }
            return results;
        };
        const QByteArrayList clean = converted();
        QVERIFY(!clean.contains(QByteArray()));

        const QByteArray before = std::setlocale(LC_NUMERIC, nullptr);
        QLocale::setDefault(QLocale::German);
        if (!std::setlocale(LC_NUMERIC, "de_DE.UTF-8"))
            qInfo() << "de_DE.UTF-8 is not installed, so only Qt's locale has a comma";
        const QByteArrayList german = converted();
        QLocale::setDefault(QLocale::system());
        std::setlocale(LC_NUMERIC, before.constData());
        QCOMPARE(german, clean);
    }

    void aFileThatIsCutAnywhereIsRefusedWithThePlace()
    {
        static const QRegularExpression place("^cut: (line \\d+|byte \\d+)");
        for (const QString &name : m_textFixtures + QStringList{"model.glb"}) {
            const QByteArray whole = readFile(dataPath(name));
            // Within Unity's events, what is left is a whole file with fewer of them.
            const qsizetype end =
                name.endsWith("anim") ? whole.indexOf("m_Events") : whole.size() - 1;
            for (qsizetype size = 1; size < end; size += 7) {
                const QString error =
                    readClipData(whole.first(size), *clipFormatOf(name), "cut").errorString();
                QVERIFY2(error.contains(place),
                         qPrintable(QString("%1 at %2: %3").arg(name).arg(size).arg(error)));
            }
        }
    }

    void aFaultIsNamedWithItsPlace_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QString>("message");
        const auto row = [](const char *name, const QByteArray &before, const QByteArray &after,
                            const char *message) {
            QTest::newRow(message) << name << edited(name, before, after) << message;
        };
        const char *native = "version1.clipkit";
        row(native, "\"version\": 1", "\"version\": 4",
            "a version 4 file, and this ClipKit reads up to version 3");
        row(native, "Caf\xc3\xa9", "Caf\xe9", "line 7: the text is not UTF-8");
        row(native, "{", QByteArray("{\0", 2), "UTF-16 without a byte-order mark");
        row(native, "\"length\": 4,", "\"length\": 4", "line 9, column 7: it is not JSON");
        row(native, "0.001", "\"0,001\"",
            "clips[0].tolerance: it must be a number, but is \"0,001\"");
        row(native, "0.1,", "-0.1,", "key 0 (at -0.1 s): the time is negative");
        row(native, "0.1,", "1e39,", "keys[0].time: it must be a number within single precision");
        row(native, "PingPong", "Bounce", "postExtrapolation: it must be one of Hold, Extend");
        row(native, "InBack", "Custom", "easing.type: it must be a type of QEasingCurve");
        row(native, "\"handleMode\": \"Auto\"", "\"outTangent\": 1",
            "keys[1]: a side has only one");
        row(native, "4,", QByteArray(5000, '['), "nested deeper than the limit of 1024");
        row("qt3d.json", "[2, 6]", "[2]", "keyFrames[1].coords: it must be a list of two numbers");
        row("qt3d.json", "Location Z", "Location X", "needs one component each for X, Y");
        row("qt3d.json", "animations", "clips", "animations: it must be a list, but is missing");

        const char *gltf = "model.gltf";
        const QByteArray shorts = "\"VEC4\", \"count\": 2";
        row(gltf, "2.0", "1.0", "asset.version: it must be \"2.0\"");
        row(gltf, shorts, "\"VEC4\", \"count\": 2000000000",
            "accessors[2]: its count of 2000000000 needs");
        row(gltf, shorts, "\"VEC4\", \"count\": 4294967298",
            "accessors[2].count: it must be a whole number");
        row(gltf, shorts, "\"VEC4\", \"count\": 1", "it has 1 elements, but 2 times need 2");
        row(gltf, shorts, "\"VEC3\", \"count\": 2", "its type must be VEC4");
        row(gltf, "\"count\": 4", "\"count\": 2000000000", "morph weights are more than the limit");
        row(gltf, "\"count\": 4", "\"count\": 2", "a sparse index is 2, but its count is 2");
        row(gltf, "\"byteOffset\": 4,", "\"byteOffset\": -4,",
            "byteOffset: it must be a whole number");
        row(gltf, "\"byteOffset\": 4,", "\"byteOffset\": 8,",
            "needs 36 bytes, but bufferViews[4] has 32");
        row(gltf, "\"byteLength\": 72", "\"byteLength\": 720",
            "bufferViews[5]: it reaches to byte");
        row(gltf, "\"byteStride\": 16", "\"byteStride\": 4", "longer than the byteStride");
        row(gltf, "\"node\": 3", "\"node\": 4",
            "target.node: it is 4, but there are only 4 in nodes");
        row(gltf, "\"sampler\": 1", "\"sampler\": 9", "channels[1].sampler: it is 9");
        row(gltf, "STEP", "CATMULL", "interpolation: it must be one of CUBICSPLINE");
        row(gltf, "base64,", "base64,*", "buffers[0].uri: its base64 is malformed");

        const char *unity = "wave.anim";
        row(unity, "time: 1", "time: 0,5", "line 16: time must be a number, but is \"0,5\"");
        row(unity, "time: 1", "time: -1", "line 16: the time is earlier");
        row(unity, "x: .1, ", "", "line 17: x is missing");
        row(unity, "x: .1", "x: NaN", "line 17: x must be a number");
        row(unity, "y: 400", "y: 1e20", "more keys than the limit");
        row(unity, "Wave", "&a [1, 1]\n  b: &b [*a, *a]\n  c: [*b, *b]",
            "line 7: it has a YAML alias");
        row(unity, "Wave", QByteArray(5000, '['),
            "line 6: it is nested deeper than the limit of 64");
        row(unity, "Wave", "\n  " + QByteArray("- ").repeated(5000), "line 7: it is nested deeper");
        row(unity, "Wave", QByteArray(9, '\0'), "the file is binary");
        row(unity, "AnimationClip:", "Material:", "holds no AnimationClip");
        QTest::newRow("stray comma") << unity << QByteArray(",") << "line 1: it is not YAML";
        QTest::newRow("blank") << gltf << QByteArray(" \n") << "the file is empty";
    }

    void aFaultIsNamedWithItsPlace()
    {
        QFETCH(QString, name);
        QFETCH(QByteArray, content);
        QFETCH(QString, message);
        const auto file = readClipData(content, *clipFormatOf(name), name);
        // A fault in one of a glTF file's animations spoils only that one.
        const QString error =
            file ? name + ": " + file->clipAt(0).errorString() : file.errorString();
        QVERIFY(error.startsWith(name + ": "));
        VERIFY_CONTAINS(error, message);
    }

    void aTinyFileCannotAskForMillionsOfKeys()
    {
        const QByteArray bomb = R"({"asset": {"version": "2.0"}, "nodes": [{}],
            "accessors": [{"componentType": 5126, "type": "SCALAR", "count": 9000000}],
            "animations": [{"samplers": [{"input": 0, "output": 0}],
                "channels": [{"sampler": 0, "target": {"node": 0, "path": "weights"}}]}]})";
        VERIFY_CONTAINS(readClipData(bomb, ClipFormat::Gltf).errorString(),
                        "accessors[0]: it asks for more keys than the limit");
    }

    void easingsThatAQuaternionMustBakeCountAsKeys()
    {
        QByteArray keys;
        for (int time = 0; time < 100; ++time) {
            keys += R"({"value": 1, "easing": {"type": "InElastic", "period": 0.001}, "time": )"
                + QByteArray::number(time) + "},";
        }
        QByteArray data = R"({"format": "clipkit", "version": 2, "clips": [{"channels": [{
            "name": "Rotation", "components": [
                {"name": "W", "keys": [EASED {"time": 100, "value": 0}]},
                {"name": "X", "keys": [{"time": 0, "value": 0}, {"time": 100, "value": 1}]},
                {"name": "Y", "keys": [{"time": 0, "value": 0}]},
                {"name": "Z", "keys": [{"time": 0, "value": 0}]}]}]}]})";
        VERIFY_CONTAINS(readClipData(data.replace("EASED", keys), ClipFormat::Native).errorString(),
                        "components: it asks for more keys than the limit");
    }

    void aColourFarOutOfRangeTakesFewKeys()
    {
        const auto keysInQt3D = [](const ChannelComponent &red, Extrapolation after) {
            const QList<KeyFrame> one{{0, 1}};
            Channel channel("color", ChannelType::Color,
                            {red, ChannelComponent("G", one), ChannelComponent("B", one),
                             ChannelComponent("A", one)});
            channel.setPostExtrapolation(after);
            AnimationClip clip{channel};
            clip.setLength(100);
            const auto lowered = roundTrip({{clip}}, ClipFormat::Qt3DJson);
            return lowered ? lowered->clips[0].channels()[0].keyFrameCount() : qsizetype(1e9);
        };
        QVERIFY(keysInQt3D(ChannelComponent("R", {{0, 0, QEasingCurve::OutElastic}, {1, 1e29}}),
                           Extrapolation::Hold)
                < 1000);
        QVERIFY(keysInQt3D(ChannelComponent("R", {{0, 0}, {1, 2}}), Extrapolation::RepeatOffset)
                < 1000);
    }

    void theCallersLimitsHold()
    {
        for (const QString &name : m_allTextFixtures) {
            VERIFY_CONTAINS(readClipFile(dataPath(name), {.maximumFileSize = 99}).errorString(),
                            "more than the limit of 99");
            VERIFY_CONTAINS(readClipFile(dataPath(name), {.maximumKeyCount = 5}).errorString(),
                            "more keys than the limit of 5");
        }
    }

    void whatIsNoClipFileIsRefused()
    {
        const QTemporaryDir folder;
        QVERIFY(QDir(folder.path()).mkdir("a.glb"));
        VERIFY_CONTAINS(readClipFile(folder.filePath("a.glb")).errorString(), "it is a folder");
        VERIFY_CONTAINS(readClipFile(folder.filePath("a.obj")).errorString(), "no known format");
        VERIFY_CONTAINS(readClipFile(folder.filePath("a.fbx")).errorString(), "FBX2glTF");
        const QByteArray pointer =
            "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 9\n";
        VERIFY_CONTAINS(readClipFile(writeFile(folder.filePath("b.glb"), pointer)).errorString(),
                        "Git LFS pointer");
        VERIFY_CONTAINS(
            readClipData(readFile(dataPath("model.gltf")), ClipFormat::Qt3DJson).errorString(),
            "must be .gltf");
        VERIFY_CONTAINS(writeClipData({}, ClipFormat::Unity).errorString(), "only read");
    }
};

CLIPKIT_TEST(BadInputTest)
#include "badinput_test.moc"
