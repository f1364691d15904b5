#include "formats/files.h"

#include <QtCore/QJsonArray>
#include <QtCore/QJsonDocument>
#include <QtCore/QTemporaryDir>

using namespace ClipKit;
using namespace Testing;

class GltfReadingTest : public QObject
{
    Q_OBJECT

    /// The fixture with its buffer moved out to `bufferPath`, and referred to as `uri`.
    static QString externalModel(const QString &path, const QString &uri, const QString &bufferPath)
    {
        QJsonObject json = gltfJsonOf(readFile(dataPath("model.gltf")));
        QJsonObject buffer = json["buffers"].toArray().first().toObject();
        writeFile(bufferPath,
                  QByteArray::fromBase64(buffer["uri"].toString().section(',', 1).toLatin1()));
        buffer["uri"] = uri;
        json["buffers"] = QJsonArray{buffer};
        return writeFile(path, QJsonDocument(json).toJson());
    }

    static double relativeError(const ChannelValue &value, QJsonArray expected)
    {
        if (value.size() != expected.size())
            return qInf();
        const bool rotation = value.type() == ChannelType::Quaternion;
        if (rotation)
            expected.prepend(expected.takeAt(3));
        const auto errorWithSign = [&](double sign) {
            double worst = 0;
            for (qsizetype i = 0; i < value.size(); ++i) {
                const double wanted = expected[i].toDouble();
                worst = std::max(
                    worst, std::abs(sign * value[i] - wanted) / std::max(1.0, std::abs(wanted)));
            }
            return worst;
        };
        return std::min(errorWithSign(1), errorWithSign(rotation ? -1 : 1));
    }

private slots:
    void everyKindOfAccessorAndSamplerIsRead()
    {
        for (const char *name : {"model.gltf", "model.glb"}) {
            const auto file = readClipFile(dataPath(name));
            VERIFY_OK(file);
            QCOMPARE(file->modelPath, dataPath(name));
            QCOMPARE(file.diagnostics(), Diagnostics());
            const AnimationClip clip = *file->clipNamed("All");
            // Interleaved with its times.
            VERIFY_VALUE(clip.valueAt("Location", 1.99), QVector3D(1, 2, 3));
            VERIFY_VALUE(clip.valueAt("Location", 2), QVector3D(4, 5, 6));
            // Normalised shorts, of which -32768 counts as -1.
            VERIFY_VALUE(clip.valueAt("Rotation", 0.5),
                         QQuaternion::fromAxisAndAngle(0, 0, 1, -22.5));
            // In the middle, a Hermite is the mean plus duration * (out - in) / 8.
            VERIFY_VALUE(clip.valueAt("Scale", 1), QVector3D(3, 0.5, 1));
            // Sparse, over no bufferView.
            VERIFY_VALUE(clip.valueAt("Weights", 1), (QList{0.5, 0.25}));
        }
    }

    void missingAndRepeatedNodeNamesAreMadeUnique()
    {
        const auto file = readClipFile(dataPath("model.gltf"));
        const QList<ModelNode> expected{
            {"Arm", "Arm"}, {"Arm", "Arm_1"}, {"", "node_2"}, {"Face", "Face"}};
        QCOMPARE(file->nodes, expected);
        const QList<int> joints{1, 0, -1, -1};
        for (qsizetype i = 0; i < 4; ++i) {
            QCOMPARE(file->clips[0].channels()[i].node(), expected[i].channelNode);
            QCOMPARE(file->clips[0].channels()[i].jointIndex(), joints[i]);
        }
        const auto clash = readClipData(edited("model.gltf", "Face", "Arm_1"), ClipFormat::Gltf);
        QCOMPARE(clash->nodes.value(1).channelNode, "Arm_1_");
        QCOMPARE(clash->nodes.value(3).channelNode, "Arm_1");
    }

    void everyReferenceValueIsMatched()
    {
        SKIP_WITHOUT_SHARED_DATA();
        const QMap<QString, QString> names{{"translation", "Location"},
                                           {"rotation", "Rotation"},
                                           {"scale", "Scale"},
                                           {"weights", "Weights"}};
        const QStringList paths = sharedFiles("gltf", {"*.expected.json"});
        QCOMPARE(paths.size(), 17);
        double worst = 0;
        for (const QString &path : paths) {
            const QJsonDocument expected = QJsonDocument::fromJson(readFile(path));
            const auto file = readClipFile(sharedPath("data/gltf/" + expected["file"].toString()));
            VERIFY_OK(file);
            for (const QJsonValue channel : expected["channels"].toArray()) {
                if (channel["node"].isNull())
                    continue;
                const AnimationClip clip = *file->clipAt(channel["animation"].toInt());
                const QString node = file->nodes.value(channel["node"].toInt()).channelNode;
                for (qsizetype i = 0; i < channel["times"].toArray().size(); ++i) {
                    const ChannelValue value = clip.valueAt(names[channel["path"].toString()],
                                                            channel["times"][i].toDouble(), node);
                    worst = std::max(worst, relativeError(value, channel["values"][i].toArray()));
                    QVERIFY2(worst <= 1e-5, qPrintable(path + ' ' + node));
                }
            }
        }
        qInfo() << "worst error:" << worst;
    }

    void anExternalBufferIsFoundHoweverItsNameIsWritten()
    {
        const QTemporaryDir folder;
        for (const QString &uri : {QString("da%20ta/%C3%A9+1.bin"), QString("da ta/é+1.bin"),
                                   QString("./da ta\\é+1.bin")}) {
            const auto file =
                readClipFile(externalModel(folder.filePath(QString("mödel 1.GLTF")), uri,
                                           folder.filePath(QString("da ta/é+1.bin"))));
            VERIFY_OK(file);
            QCOMPARE(file->clips, readClipFile(dataPath("model.gltf"))->clips);
        }
    }

    void aBufferOutsideTheFolderNeedsPermission()
    {
        const QTemporaryDir folder;
        const QString model = folder.filePath("in/model.gltf");
        const QString outside = folder.filePath("in2/data.bin");
        externalModel(model, "link.bin", outside);
        QVERIFY(QFile::link(outside, folder.filePath("in/link.bin")));
        for (const QString &uri : QStringList{"../in2/data.bin", "%2e%2e%2fin2/data.bin",
                                              "..\\in2\\data.bin", outside, "link.bin"}) {
            externalModel(model, uri, outside);
            VERIFY_CONTAINS(readClipFile(model).errorString(), "outside the model's folder");
            QVERIFY2(readClipFile(model, {.allowOutsideBuffers = true}).isOk(), qPrintable(uri));
        }
    }

    void aBufferWithASchemeIsRefusedEvenWithPermission()
    {
        const QTemporaryDir folder;
        const QString buffer = folder.filePath("data.bin");
        for (const QString &uri :
             QStringList{"file://" + buffer, "example:data.bin", '/' + buffer}) {
            const QString model = externalModel(folder.filePath("model.gltf"), uri, buffer);
            VERIFY_CONTAINS(readClipFile(model, {.allowOutsideBuffers = true}).errorString(),
                            "nothing is fetched");
        }
    }

    void aMissingOrShortBufferIsNamed()
    {
        const QTemporaryDir folder;
        const QString buffer = folder.filePath("data.bin");
        const QString model = externalModel(folder.filePath("model.gltf"), "data.bin", buffer);
        VERIFY_CONTAINS(readClipData(readFile(model), ClipFormat::Gltf).errorString(),
                        "no file to read it from");
        QVERIFY(QFile::resize(buffer, 100));
        VERIFY_CONTAINS(readClipFile(model).errorString(), "ends too early, after 100 of");
        QVERIFY(QFile::remove(buffer));
        VERIFY_CONTAINS(readClipFile(model).errorString(), "\"data.bin\": there is no such file");
    }
};

CLIPKIT_TEST(GltfReadingTest)
#include "gltfreading_test.moc"
