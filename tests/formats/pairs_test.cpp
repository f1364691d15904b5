#include "ClipKit/clip/clip.h"
#include "formats/files.h"
#include "support/randomclips.h"
#include "support/seed.h"

#include <ClipKit/ChannelBuilder>
#include <ClipKit/Pose>

#include <QtQml/QQmlComponent>
#include <QtQml/QQmlEngine>

using namespace ClipKit;
using namespace Testing;

/// Random clips on random rigs, from each format that is written and read into each other one.
class PairsTest : public QObject
{
    Q_OBJECT

    static Rig randomRig(RandomClips &random)
    {
        const QStringList stems{"Arm", "left hand", "mixamorig:Hips", "Bein.ü", "右腕", "a\"b"};
        const auto near = [&random](double middle) {
            return float(middle + random.between(-0.5, 0.5));
        };
        Rig::Parts parts;
        for (int node = 0, count = 2 + random.below(4); node < count; ++node) {
            parts.nodes.append({stems[random.below(6)] + QString::number(node),
                                {},
                                {{near(0), near(1), near(0)},
                                 random.rotation().normalized(),
                                 QVector3D(1, 1, 1) * (random.chance(0.2) ? near(1) : 1)}});
            if (node > 0 && random.chance(0.85))
                parts.nodes[random.below(node)].children.append(node);
        }
        if (random.chance(0.5))
            parts.skins.append(Rig::Skin{.joints = {1, 0}});
        return *Rig::create(parts);
    }

    static AnimationClip randomClip(quint32 seed)
    {
        RandomClips random(seed,
                           {.shortestSegment = 0.02, .longestSegment = 0.2, .latestStart = 0.3});
        Rig::Parts parts = randomRig(random).parts();
        AnimationClip clip;
        const auto add = [&](int node, Channel channel) {
            channel.setNode(node < 0 ? QString() : parts.nodes[node].name);
            channel.setJointIndex(int(parts.skins.value(0).joints.indexOf(node)));
            clip.appendChannel(channel);
        };
        for (int node = 0; node < parts.nodes.size(); ++node) {
            if (node == 0 || random.chance(0.3))
                add(node, random.channel("Location", ChannelType::Vector3D));
            if (random.chance(0.4))
                add(node, random.channel("Rotation", ChannelType::Quaternion));
        }
        // No more than a warning lists.
        const int node = random.below(int(parts.nodes.size()));
        if (random.chance(0.3))
            add(node, Vector3DChannel("Scale").key(0, {1, 1, 1}).key(0.3, {2, 0.5, 1}));
        if (random.chance(0.3)) {
            add(node, random.channel("Weights", ChannelType::List));
            parts.nodes[node].morphTargets.resize(clip.channels().last().components().size());
        }
        const QStringList others{"opacity", "speed (m/s)", "wind (m/s)",
                                 "/materials/0/emissiveFactor", "/materials/1/emissiveFactor"};
        for (int count = random.below(3), first = random.below(4); count > 0; --count)
            add(-1, random.channel(others[first++], ChannelType(random.below(7))));
        clip.setName("Random");
        clip.setMarkers({{"step", 0}});
        clip.setRig(*Rig::create(parts));
        return clip;
    }

    /// A format without rigs gives a clip for the rig that it had.
    Result<AnimationClip> through(ClipFormat format, const AnimationClip &clip)
    {
        const auto data = writeClipData({{clip}}, format);
        if (!data)
            return data.diagnostics();
        AnimationClip back;
        if (format == ClipFormat::Qml) {
            QQmlComponent component(&m_engine);
            component.setData(*data, {});
            const std::unique_ptr<QObject> root(component.create());
            if (!root)
                return Diagnostic::error(component.errorString());
            back = Qml::Clip::of(root.get())->value();
        } else {
            const auto file = readClipData(*data, format);
            if (!file)
                return file.diagnostics();
            back = file->clips.value(0);
        }
        if (format == ClipFormat::Qml || format == ClipFormat::Qt3DJson)
            back.setRig(clip.rig());
        return {back, data.diagnostics()};
    }

    static bool isDropped(const Channel &channel, const Diagnostics &warnings)
    {
        return std::ranges::any_of(warnings, [&channel](const Diagnostic &warning) {
            return warning.message.startsWith("dropped") && !warning.message.contains("keys after")
                && warning.message.contains('"' + channel.name() + '"');
        });
    }

    /// BVH has frames, and other axes for its joints.
    static void compareAtFrames(const AnimationClip &clip, const AnimationClip &back)
    {
        QList<KeyFrame> frames;
        for (const Channel &channel : back.channels()) {
            if (channel.components()[0].keyFrames().size() > frames.size())
                frames = channel.components()[0].keyFrames();
        }
        for (qsizetype i = 0; i < frames.size(); i += 1 + frames.size() / 7) {
            const Pose exact = *poseAt(clip, clip.rig(), frames[i].time());
            const Pose played = *poseAt(back, back.rig(), frames[i].time());
            float size = 1;
            for (int node = 0; node < clip.rig().nodeCount(); ++node)
                size = std::max(size, worldOf(exact, node).translation().length());
            for (int node = 0; node < clip.rig().nodeCount(); ++node) {
                const int own = back.rig().indexOf(clip.rig().channelNode(node));
                QVERIFY(own >= 0);
                VERIFY_NEAR(distance(worldOf(played, own).translation(),
                                     worldOf(exact, node).translation()),
                            0, 1e-3 * size);
                VERIFY_NEAR(distance(worldRotationOf(played, own), worldRotationOf(exact, node)), 0,
                            0.05);
            }
        }
    }

    static void compare(const AnimationClip &clip, const Result<AnimationClip> &back,
                        ClipFormat format)
    {
        VERIFY_OK(back);
        // Qt 3D divides by the duration, so its files last at least 0.1 ms.
        const bool isPadded = format == ClipFormat::Qt3DJson && clip.length() == 0;
        VERIFY_NEAR(back->length(), isPadded ? 1e-4 : clip.length(), 1e-6 * (1 + clip.length()));
        QVERIFY(back->markers() == clip.markers()
                || messagesOf(back.diagnostics()).contains("dropped markers"));
        if (format == ClipFormat::Bvh)
            compareAtFrames(clip, *back);
        for (const Channel &channel : clip.channels()) {
            if (isDropped(channel, back.diagnostics())
                || (format == ClipFormat::Bvh
                    && (channel.name() == u"Location" || channel.name() == u"Rotation")))
                continue;
            const qsizetype index = back->indexOf(channel.name(), channel.node());
            QVERIFY2(index >= 0, qPrintable(channel.name() + " is lost in silence"));
            const Channel &own = back->channels()[index];
            QCOMPARE(own.node(), channel.node());
            QCOMPARE(own.type(), channel.type());
            const double error = Accuracy(channel, clip.length()).worstErrorOf(own, 20);
            QVERIFY2(error <= 1, qPrintable(QString("%1: %2").arg(channel.name()).arg(error)));
        }
    }

    QQmlEngine m_engine;
    quint32 m_seed = 0;

private slots:
    void initTestCase()
    {
        m_engine.addImportPath(CLIPKIT_QML_PATH);
        m_seed = freshSeed();
    }

    void aBezierThatTheClipsEndCutsSurvivesJson()
    {
        // Cut after its slowest point, it has a handle that is longer than what is left.
        KeyFrame head(0, 0);
        KeyFrame tail(1, 1);
        head.setRightHandle({0.95F, 0});
        tail.setLeftHandle({0.05F, 1});
        AnimationClip clip{Channel("x", ChannelType::Number, {ChannelComponent({}, {head, tail})})};
        for (const double length : {0.502, 0.51, 0.55, 0.7}) {
            clip.setLength(length);
            compare(clip, through(ClipFormat::Qt3DJson, clip), ClipFormat::Qt3DJson);
        }
    }

    void eachStepPlaysAsBeforeOrSaysWhatItDropped_data()
    {
        using enum ClipFormat;
        QTest::addColumn<ClipFormat>("first");
        QTest::addColumn<ClipFormat>("second");
        const std::array formats{std::pair{Native, "clipkit"}, std::pair{Qt3DJson, "json"},
                                 std::pair{Gltf, "gltf"},      std::pair{Glb, "glb"},
                                 std::pair{Bvh, "bvh"},        std::pair{ClipFormat::Qml, "qml"}};
        for (const auto &[first, from] : formats) {
            for (const auto &[second, to] : formats)
                QTest::addRow("%s to %s", from, to) << first << second;
        }
    }
    void eachStepPlaysAsBeforeOrSaysWhatItDropped()
    {
        QFETCH(ClipFormat, first);
        QFETCH(ClipFormat, second);
        WarningLog log; // some clips have an easing on a last key
        const AnimationClip clip = randomClip(m_seed + 16 * quint32(first) + quint32(second));
        const Result<AnimationClip> between = through(first, clip);
        compare(clip, between, first);
        // Qt's compiler takes minutes over tens of thousands of key objects, such as baked weights.
        const auto isHuge = [](const Channel &channel) { return channel.keyFrameCount() > 10'000; };
        if (!QTest::currentTestFailed()
            && (second != ClipFormat::Qml || std::ranges::none_of(between->channels(), isHuge)))
            compare(*between, through(second, *between), second);
        log.take();
    }
};

CLIPKIT_TEST(PairsTest)
#include "pairs_test.moc"
