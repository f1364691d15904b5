#include "support/testing.h"

#include <ClipKit/ChannelBuilder>

#include <QtCore/QJsonArray>
#include <QtCore/QJsonDocument>
#include <QtCore/QJsonObject>

using namespace ClipKit;
using namespace Testing;

/// valueAt() against values that Unity and Blender computed.
class ReferenceTest : public QObject
{
    Q_OBJECT

    // Blender's frames may be negative, and a clip's times may not.
    static constexpr double FrameOffset = 16;

    static QJsonObject load(const QString &name)
    {
        return QJsonDocument::fromJson(readFile(sharedPath("data/" + name))).object();
    }

    static Channel blenderChannel(const QJsonValue &curve)
    {
        const auto point = [](const QJsonValue &pair) {
            return QVector2D(float(pair[0].toDouble() + FrameOffset), float(pair[1].toDouble()));
        };
        const QMap<QString, Interpolation> interpolations{{"BEZIER", Interpolation::Bezier},
                                                          {"LINEAR", Interpolation::Linear},
                                                          {"CONSTANT", Interpolation::Constant}};
        const QMap<QString, Extrapolation> modes{{"CONSTANT", Extrapolation::Hold},
                                                 {"LINEAR", Extrapolation::Extend},
                                                 {"REPEAT", Extrapolation::Repeat},
                                                 {"REPEAT_OFFSET", Extrapolation::RepeatOffset},
                                                 {"MIRROR", Extrapolation::PingPong}};

        QList<KeyFrame> keys;
        for (const QJsonValue key : curve["keys"].toArray()) {
            keys.append({point(key["co"]), point(key["handle_left"]), point(key["handle_right"])});
            keys.last().setInterpolation(interpolations[key["interpolation"].toString()]);
        }
        Channel channel("a", {ChannelComponent({}, keys)});
        const QString plain = curve["extrapolation"].toString();
        channel.setPreExtrapolation(modes[curve["cycles"]["mode_before"].toString(plain)]);
        channel.setPostExtrapolation(modes[curve["cycles"]["mode_after"].toString(plain)]);
        return channel;
    }

private slots:
    void matchesUnity()
    {
        SKIP_WITHOUT_SHARED_DATA();
        const QJsonObject data = load("unity/evaluate.json");
        NumberChannel builder("a");
        for (const QJsonValue key : data["keys"].toArray()) {
            builder.key(key["time"].toDouble(), key["value"].toDouble())
                .inTangent(key["inTangent"].toDouble())
                .outTangent(key["outTangent"].toDouble());
        }
        QCOMPARE(data["times"].toArray().size(), 9);
        double worst = 0;
        for (int i = 0; i < 9; ++i)
            worst = std::max(worst,
                             std::abs(builder.build().valueAt(data["times"][i].toDouble())[0]
                                      - data["values"][i].toDouble()));
        qInfo() << "worst difference:" << worst;
        QVERIFY(worst <= 2e-6);
    }

    void matchesBlender_data()
    {
        QTest::addColumn<QString>("name");
        for (const char *name : {"auto", "auto_clamped", "cycles", "free", "free_overlap",
                                 "free_overshoot", "linear_extrapolation", "mixed", "vector"})
            QTest::newRow(name) << name;
    }
    void matchesBlender()
    {
        SKIP_WITHOUT_SHARED_DATA();
        QFETCH(QString, name);
        const QJsonArray curves = load("blender/" + name + ".json").value("curves").toArray();
        QVERIFY(!curves.isEmpty());
        double worst = 0;
        for (const QJsonValue curve : curves) {
            const Channel channel = blenderChannel(curve);
            QCOMPARE(errorString(channel.validate()), "");
            for (const QJsonValue sample : curve["samples"].toArray())
                worst = std::max(worst,
                                 std::abs(channel.valueAt(sample[0].toDouble() + FrameOffset)[0]
                                          - sample[1].toDouble()));
        }
        qInfo() << "worst difference:" << worst;
        QVERIFY(worst <= 1e-4);
    }
};

CLIPKIT_TEST(ReferenceTest)
#include "reference_test.moc"
