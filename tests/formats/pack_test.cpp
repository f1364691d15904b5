#include "curve/numbers.h"
#include "formats/files.h"
#include "playback/packing/packfile.h"
#include "support/accuracy.h"
#include "support/heap.h"
#include "support/qmlscene.h"
#include "support/randomclips.h"
#include "support/seed.h"

#include <ClipKit/ChannelBuilder>
#include <ClipKit/ClipPack>
#include <ClipKit/DiscreteChannel>
#include <ClipKit/ModelFile>
#include <ClipKit/Pose>
#include <ClipKit/Sampler>
#include <ClipKit/Simplify>
#include <ClipKit/TypedKeys>

#include <QtCore/QTemporaryDir>

#include <hwy/targets.h>

using namespace ClipKit;
using namespace Testing;

class PackTest : public QObject
{
    Q_OBJECT

    static QByteArray packOf(QList<AnimationClip> clips, double distance = 0)
    {
        for (AnimationClip &clip : clips)
            clip.setTolerance({clip.tolerance().value, clip.tolerance().angle, distance});
        const Result<QByteArray> data = writeClipData({clips}, ClipFormat::Packed);
        if (!data)
            QTest::qFail(qPrintable(data.errorString()), __FILE__, __LINE__);
        return *data;
    }

    /// Of a clip whose channels are the rig's locations, rotations and scales.
    static Pose poseOf(const AnimationClip &clip,
                       const std::function<ChannelValue(qsizetype)> &valueOf)
    {
        Pose pose(clip.rig());
        for (qsizetype i = 0; const Channel &channel : clip.channels()) {
            const int node = clip.rig().indexOf(channel.node());
            Placement placement = pose.placement(node);
            const ChannelValue value = valueOf(i++);
            if (channel.name() == "Rotation")
                placement.rotation = value.toQuaternion();
            else if (channel.name() != "Weights")
                (channel.name() == "Scale" ? placement.scale : placement.translation) =
                    value.toVector3D();
            pose.setPlacement(node, placement);
        }
        return pose;
    }

    static std::vector<Affine> worldAt(const Pose &pose)
    {
        std::vector<Affine> world(size_t(pose.rig().nodeCount()));
        computeWorld(pose, world);
        return world;
    }

    /// The furthest that a joint, or a point round it at a sixtieth of the rig's size, is played
    /// from where the exact clip has it, at random times and on whole frames.
    static double worstStray(const AnimationClip &exact, const CompiledClip &packed,
                             int sampleCount)
    {
        const std::vector<Affine> rest = worldAt(Pose(exact.rig()));
        QVector3D size;
        for (int axis = 0; axis < 3; ++axis) {
            const auto along = [axis](const Affine &at) { return at.translation()[axis]; };
            size[axis] =
                along(std::ranges::max(rest, {}, along)) - along(std::ranges::min(rest, {}, along));
        }
        Sampler sampler(packed);
        QRandomGenerator random(1);
        double worst = 0;
        for (int sample = 0; sample < sampleCount; ++sample) {
            double time = random.bounded(1.0) * exact.length();
            time = sample % 3 == 0 ? std::floor(time * 6) / 6 : time;
            sampler.sample(time);
            const auto got = worldAt(poseOf(exact, [&](qsizetype i) { return sampler.value(i); }));
            const auto strayFrom = [&](double instant) {
                const auto wanted = worldAt(poseOf(
                    exact, [&](qsizetype i) { return exact.channels()[i].valueAt(instant); }));
                double stray = 0;
                for (size_t node = 0; node < rest.size(); ++node) {
                    for (int side = 0; side < 6; ++side) {
                        QVector3D point;
                        point[side / 2] = side % 2 ? 1 : -1;
                        point *= size.length() / 60
                            / (rest[node].map(point) - rest[node].translation()).length();
                        stray = std::max<double>(
                            stray, (got[node].map(point) - wanted[node].map(point)).length());
                    }
                }
                return stray;
            };
            // Where two cycles meet, keys show the second a few float steps before valueAt() does.
            const double slack = 4 * Internal::floatStep(exact.length());
            if (const double stray = strayFrom(time); stray > worst)
                worst = std::max(worst, std::min(stray, strayFrom(time + slack)));
        }
        return worst;
    }

    /// A tree of bones that sway, spin, jitter, stretch, jump or keep still, on frames or curves.
    static AnimationClip randomCharacter(quint32 seed, int frames = 0)
    {
        RandomClips random(seed,
                           {.shortestSegment = 0.05, .longestSegment = 0.4, .latestStart = 0.2});
        const auto vector = [&random](double size) {
            return QVector3D(float(random.between(-size, size)), float(random.between(-size, size)),
                             float(random.between(-size, size)));
        };
        const bool isCaptured = frames > 0 || random.chance(0.7);
        const int nodeCount = frames > 0 ? 24 : 2 + random.below(isCaptured ? 20 : 5);
        Rig::Parts parts;
        for (int node = 0; node < nodeCount; ++node) {
            parts.nodes.append({"bone" + QString::number(node),
                                {},
                                {vector(0.3), random.rotation().normalized(),
                                 QVector3D(1, 1, 1) + vector(random.chance(0.2) ? 0.4 : 0)}});
            if (node > 0)
                parts.nodes[random.chance(0.7) ? node - 1 : random.below(node)].children.append(
                    node);
        }

        QList<double> times(frames > 0 ? frames : 2 + random.below(50));
        const double rate = std::array{24, 30, 120}[size_t(random.below(3))];
        for (qsizetype i = 0; i < times.size(); ++i)
            times[i] = double(i) / rate;
        AnimationClip clip;
        const auto add = [&](const Rig::Node &node, const QString &name, const auto &valueAt) {
            const double speed = random.scaleBetween(0.5, 15);
            const double jitter =
                frames == 0 && random.chance(0.3) ? random.scaleBetween(1e-4, 0.3) : 0;
            QList<double> numbers;
            for (const double time : std::as_const(times)) {
                const ChannelValue value =
                    valueAt(float(std::sin(speed * time) + random.between(-jitter, jitter)));
                numbers += QList<double>(value.numbers().begin(), value.numbers().end());
            }
            Channel channel =
                channelFromArrays(name, ChannelValue(valueAt(0)).type(), times, numbers);
            channel.setInterpolation(frames == 0 && random.chance(0.05) ? Interpolation::Constant
                                                                        : Interpolation::Linear);
            if (!isCaptured && name == "Rotation")
                channel = random.channel(name, ChannelType::Quaternion);
            channel.setNode(node.name);
            clip.appendChannel(channel);
        };
        for (const Rig::Node &node : std::as_const(parts.nodes)) {
            const QVector3D axis = vector(1);
            const auto swing = float(random.chance(0.2) ? 0 : random.scaleBetween(0.01, 400));
            add(node, "Rotation", [&](float phase) {
                return node.rest.rotation * QQuaternion::fromAxisAndAngle(axis, swing * phase);
            });
            const QVector3D way = vector(random.chance(0.8) ? 0 : random.scaleBetween(0.001, 3));
            add(node, "Location", [&](float phase) { return node.rest.translation + way * phase; });
            if (random.chance(0.1))
                add(node, "Scale", [&](float phase) { return node.rest.scale + axis * phase / 5; });
        }
        clip.setRig(*Rig::create(parts));
        return clip;
    }

    /// What the fixture was packed from, at a distance of 0.001.
    static QList<AnimationClip> clipsOfTheFixture()
    {
        AnimationClip signs{DiscreteChannel("text").key(0, "Ready").key(0.5, "Go"),
                            NumberChannel("opacity").key(0, 0, QEasingCurve::OutBounce).key(1, 1),
                            ColorChannel("color").key(0, QColor(Qt::red)).key(2, QColor(Qt::blue))};
        signs.setName("Signs");
        signs.setMarkers({{"go", 0.5, QVariantMap{{"loud", true}}}, {"end", 2}});
        return readClipFile(dataPath("arm.bvh"))->clips + readClipFile(dataPath("model.glb"))->clips
            + QList{signs};
    }

    QTemporaryDir m_folder;

private slots:
    void theDistanceHoldsOnRandomRigs()
    {
        const quint32 first = freshSeed();
        const int count = qEnvironmentVariableIsSet("CLIPKIT_SOAK") ? 1500 : 25;
        for (quint32 seed = first; seed < first + count; ++seed) {
            const AnimationClip clip = randomCharacter(seed);
            const double distance = RandomClips(seed).scaleBetween(2e-4, 2e-2);
            const auto packed = ClipPack::fromData(packOf({clip}, distance))->compiledClip(0);
            VERIFY_OK(packed);
            const double stray = worstStray(clip, *packed, 200);
            QVERIFY2(stray <= distance,
                     qPrintable(QString("seed %1: %2").arg(seed).arg(stray / distance)));
        }
    }

    void realMotionIsHalfTheSizeOfAclsAndWithinTheDistance()
    {
        SKIP_WITHOUT_SHARED_DATA();
        // ACL 2.1 takes this for the four, in memory and on disk; docs/performance.md says how.
        constexpr double AclBytes = 287'727;
        qsizetype onDisk = 0;
        qsizetype inMemory = 0;
        for (const auto &[name, centimetres] : {std::pair{"characters/Mannequin.glb", 100.0},
                                                {"characters/pab_locomotions.glb", 100},
                                                {"bvh/fair_dab.bvh", 3.78},
                                                {"bvh/cmu_example.bvh", 5.64}}) {
            const QList<AnimationClip> clips =
                readClipFile(sharedPath(QString("data/") + name))->clips;
            const QByteArray data = packOf(clips, 0.01 / centimetres);
            onDisk += data.size();
            const ClipPack pack = *ClipPack::fromData(data);
            QVERIFY(!clips.isEmpty() && pack.rig() == clips[0].rig());
            for (qsizetype i = 0; i < clips.size(); ++i) {
                const CompiledClip packed = *pack.compiledClip(i);
                inMemory += packed.byteSize();
                VERIFY_NEAR(worstStray(clips[i], packed, int(30 + 2000 / clips.size())), 0,
                            0.01 / centimetres);
            }
        }
        VERIFY_NEAR(double(onDisk) / AclBytes, 0, 0.5);
        VERIFY_NEAR(double(inMemory) / AclBytes, 0, 0.7);
    }

    void theDistanceHoldsForAModelsVertices()
    {
        // A staff that reaches a hundred times as far as the rig is large.
        const Rig rig = *Rig::create({{{"Arm", {1}}, {"Grip", {}, {{0, 0.1F, 0}}}}});
        const Model model = *Model::create(
            {rig,
             {{{.topology = Model::Topology::Points, .indices = {0}, .positions = {{10, 0, 0}}}}},
             {},
             {{1, 0}}});
        AnimationClip clip{QuaternionChannel("Rotation")
                               .node("Grip")
                               .key(0, QQuaternion())
                               .key(1, QQuaternion::fromEulerAngles(0, 80, 20))};
        clip.setRig(rig);
        const auto tipStray = [&](const CompiledClip &packed) {
            Sampler sampler(packed);
            double worst = 0;
            for (int step = 0; step <= 500; ++step) {
                sampler.sample(step / 500.0);
                const Pose got = poseOf(clip, [&](qsizetype i) { return sampler.value(i); });
                worst =
                    std::max<double>(worst,
                                     (model.verticesAt(got).at(0)
                                      - model.verticesAt(*poseAt(clip, rig, step / 500.0)).at(0))
                                         .length());
            }
            return worst;
        };
        VERIFY_NEAR(tipStray(*CompiledClip::pack(clip, {.absolute = 0.001}, model)), 0, 0.001);
        QVERIFY(tipStray(*CompiledClip::pack(clip, Tolerance{.absolute = 0.001})) > 0.01);
    }

    void aDistanceThatFloatsCannotKeepIsRefused()
    {
        VERIFY_CONTAINS(
            CompiledClip::pack(randomCharacter(1, 5), Tolerance{.absolute = 1e-9}).errorString(),
            "finer than floats hold its motion; give at least");
        VERIFY_CONTAINS(CompiledClip::pack({}, Tolerance{.absolute = -1}).errorString(),
                        "must be finite and not negative");
    }

    void anyChannelKeepsItsTolerance()
    {
        const quint32 first = freshSeed();
        const int count = qEnvironmentVariableIsSet("CLIPKIT_SOAK") ? 1500 : 40;
        for (quint32 seed = first; seed < first + count; ++seed) {
            AnimationClip clip =
                RandomClips(seed, {.shortestSegment = 0.01, .longestSegment = 2, .latestStart = 1})
                    .clip(3);
            clip.setTolerance({1e-3, 0.1});
            const AnimationClip back = *ClipPack::fromData(packOf({clip}))->clip(0);
            QCOMPARE(back.length(), clip.length());
            Sampler sampler(*CompiledClip::compile(back));
            for (qsizetype i = 0; i < clip.channels().size(); ++i) {
                const Accuracy accuracy(clip.channels()[i], clip.length(), clip.tolerance());
                double worst = accuracy.worstErrorOf(back.channels()[i], 100);
                for (int step = 0; step <= 97; ++step) {
                    sampler.sample(clip.length() * step / 97);
                    worst = std::max(worst,
                                     accuracy.errorOf(sampler.value(i), clip.length() * step / 97));
                }
                QVERIFY2(worst <= 1, qPrintable(QString("seed %1: %2").arg(seed).arg(worst)));
            }
        }
    }

    void everyInstructionSetUnpacksWholeNumbersExactly()
    {
        const auto restore = qScopeGuard([] { hwy::SetSupportedTargetsForTest(0); });
        QRandomGenerator random(7);
        for (const qsizetype frames : {2, 3, 7, 8, 9, 13, 26, 33, 130, 259}) {
            // Lanes of every width, some smooth and some not.
            const qsizetype width = 1 + random.bounded(50);
            QList<double> times;
            QList<double> numbers;
            for (qsizetype frame = 0; frame < frames; ++frame) {
                times.append(double(frame));
                for (int lane = 0; lane < width; ++lane) {
                    const double size = lane % 7 == 6 ? 0 : 1 << (lane * 5 % 21);
                    numbers.append(std::round(
                        size
                        * (lane % 3 == 2
                               ? random.bounded(2.0) - 1
                               : std::sin(double(frame) / (2 + double(frames) / 8) + lane))));
                }
            }
            Channel channel = channelFromArrays("counts", ChannelType::List, times, numbers);
            channel.setInterpolation(Interpolation::Linear);
            const ClipPack pack = *ClipPack::fromData(packOf({{channel}}));
            QCOMPARE(pack.clip(0)->channels().value(0), channel);
            hwy::SetSupportedTargetsForTest(0);
            for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
                hwy::SetSupportedTargetsForTest(target);
                Sampler sampler(*pack.compiledClip(0));
                for (qsizetype frame = frames - 1; frame >= 0; --frame) {
                    sampler.sample(double(frame));
                    QVERIFY2(
                        std::ranges::equal(sampler.values(0), numbers.mid(frame * width, width)),
                        hwy::TargetName(target));
                }
                if (frames == 33) {
                    const AnimationClip character = randomCharacter(3, 33);
                    VERIFY_NEAR(
                        worstStray(character,
                                   *CompiledClip::pack(character, Tolerance{.absolute = 1e-3}), 30),
                        0, 1e-3);
                }
            }
        }
    }

    void theVersion1FixtureKeepsItsMeaning()
    {
        const auto file = readClipFile(dataPath("version1.clippack"));
        VERIFY_OK(file);
        const QList<AnimationClip> exact = clipsOfTheFixture();
        QCOMPARE(file->clips.size(), exact.size());
        for (qsizetype i = 0; i < exact.size(); ++i) {
            const AnimationClip &clip = file->clips[i];
            QCOMPARE(clip.name(), exact[i].name());
            QCOMPARE(clip.markers(), exact[i].markers());
            QVERIFY(clip.rig() == exact[i].rig());
            QCOMPARE(clip.channels().size(), exact[i].channels().size());
        }
        VERIFY_NEAR(worstStray(exact[0], *CompiledClip::compile(file->clips[0]), 100), 0, 0.001);
        const AnimationClip signs = file->clips.last();
        QCOMPARE(signs.channels()[0].choiceAt(0.499), "Ready");
        QCOMPARE(signs.channels()[0].choiceAt(0.5), "Go");
        VERIFY_NEAR(signs.valueAt("opacity", 0.3).toNumber(),
                    QEasingCurve(QEasingCurve::OutBounce).valueForProgress(0.3), 0.001);
        VERIFY_NEAR(signs.valueAt("color", 1)[2], 0.5, 0.001);
    }

    void writingAPackAgainAddsNoError()
    {
        const QByteArray data = packOf(clipsOfTheFixture(), 0.001);
        ClipFile file = *readClipData(data, ClipFormat::Packed);
        QCOMPARE(*writeClipData(file, ClipFormat::Packed), data);
        QCOMPARE(roundTrip(file, ClipFormat::Native)->clips, file.clips);
        file.clips[0].setName("Other");
        QCOMPARE(roundTrip(file, ClipFormat::Packed)->clips, file.clips);
    }

    void aLoopStaysClosed()
    {
        const QQuaternion start = QQuaternion::fromEulerAngles(10, 20, 30);
        Sampler sampler(*CompiledClip::pack(
            {QuaternionChannel("Rotation").key(0, start).key(1, QQuaternion()).key(2, start)}));
        const ChannelValue first = sampler.value(0);
        sampler.sample(2);
        VERIFY_NEAR(distance(sampler.value(0), first), 0, 2e-5);
    }

    void onlyUnchangedCurvesCompileToTheirPackedForm()
    {
        AnimationClip clip = *ClipPack::fromData(packOf({randomCharacter(2, 20)}, 0.001))->clip(0);
        clip.setName("Renamed");
        clip.setLength(0.1);
        clip.setMarkers({{"step", 0.05}});
        const CompiledClip renamed = *CompiledClip::compile(clip);
        QVERIFY(renamed.isPacked());
        QCOMPARE(renamed.name(), "Renamed");
        QCOMPARE(renamed.length(), 0.1);
        QCOMPARE(renamed.markers(), clip.markers());

        const QList<Channel> channels = clip.channels();
        for (qsizetype i = 0; i < 4; ++i) {
            QList<Channel> changed = channels;
            changed[i].setInterpolation(Interpolation::Constant);
            clip.setChannels(changed);
            QVERIFY(!CompiledClip::compile(clip)->isPacked());
            changed = channels;
            changed.swapItemsAt(i, i + 2);
            clip.setChannels(changed);
            QVERIFY(!CompiledClip::compile(clip)->isPacked());
        }
    }

    void aFileThatIsOnlyPlayedKeepsNoKeys_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<int>("bytesPerNumber");
        QTest::newRow("packed") << "long.clippack" << 2;
        QTest::newRow("as arrays") << "long.clipkit" << 12; // as floats, and compiled
    }
    void aFileThatIsOnlyPlayedKeepsNoKeys()
    {
        QFETCH(QString, name);
        QFETCH(int, bytesPerNumber);
        AnimationClip clip = randomCharacter(5, 1500);
        clip.setTolerance({.absolute = 0.01});
        QCOMPARE(writeClipFile(m_folder.filePath(name), {{clip}}), Diagnostics());
        QmlScene scene(R"(import QtQml; import ClipKit
            ClipPlayer { clip: Clip { } target: QtObject { } })");
        const WarningLog log; // the target has no bones
        const std::optional<qint64> before = heapBytesInUse();
        if (!before)
            QSKIP("The heap cannot be measured here.");
        scene.run("clip.source = '" + QUrl::fromLocalFile(m_folder.filePath(name)).toString()
                  + "'; start(); seek(1)");
        QTRY_COMPARE(scene.run("[clip.status === Clip.Ready, running].join()"), "true,true");
        VERIFY_NEAR(double(*heapBytesInUse() - *before), 0, bytesPerNumber * 1500 * 24 * 7);
    }

    void sourcePlaysAPackedClip()
    {
        QmlScene scene(QString(R"(import QtQuick; import ClipKit
            ClipPlayer {
                target: Text { }
                running: true; paused: true
                clip: Clip { source: "%1"; animationName: "Signs" }
            })")
                           .arg(QUrl::fromLocalFile(dataPath("version1.clippack")).toString()));
        QCOMPARE(scene.run("time = 0.25; target.text"), "Ready");
        QCOMPARE(scene.run("time = 1; [target.text, target.color].join()").toString().left(5),
                 "Go,#8");
        VERIFY_NEAR(scene.run("target.opacity").toDouble(), 1, 0.001);
    }

    void samplingAllocatesNothing()
    {
        Sampler sampler(*CompiledClip::pack(randomCharacter(4, 40)));
        QCOMPARE(allocationsDuring([&sampler] { sampler.sample(0.3); }).value_or(0), 0);
    }

    void everyChangedByteAndEveryCutIsRefused()
    {
        const QByteArray good = packOf(readClipFile(dataPath("arm.bvh"))->clips
                                       + readClipFile(dataPath("arm.bvh"))->clips);
        for (qsizetype at = 0; at < good.size(); ++at) {
            QByteArray bad = good;
            bad[at] = char(bad[at] ^ 1 << at % 8);
            QVERIFY2(!readClipData(bad, ClipFormat::Packed), QByteArray::number(at));
            QVERIFY2(!readClipData(good.first(at), ClipFormat::Packed), QByteArray::number(at));
        }
        const auto errorOf = [](const QByteArray &data) {
            return ClipPack::fromData(data).errorString();
        };
        QCOMPARE(errorOf(good.chopped(1)), "the file ends too early");
        QCOMPARE(errorOf(readFile(dataPath("arm.bvh"))), "it is not a .clippack file");
        VERIFY_CONTAINS(errorOf(QByteArray(good).replace(8, 1, "\2")), "it is a version 2 file");
        VERIFY_CONTAINS(ClipPack::open(m_folder.filePath("none.clippack")).errorString(),
                        "none.clippack: there is no such file");

        // Damage in one clip leaves the others.
        const ClipPack pack = *ClipPack::fromData(good.chopped(1) + char(~good.back()));
        VERIFY_OK(pack.compiledClip("arm"));
        QCOMPARE(pack.compiledClip(1).errorString(),
                 "animation \"arm\": it is damaged: a checksum does not match");
        VERIFY_CONTAINS(pack.compiledClip("Arm").errorString(), "did you mean \"arm\"");
        VERIFY_CONTAINS(pack.clip(2).errorString(), "there is no animation 2");
    }

    void fewBytesCannotAskForMuch()
    {
        using Internal::PackFile;
        const QByteArray data = packOf({randomCharacter(6, 200)}, 0.001);
        VERIFY_CONTAINS(
            readClipData(data, ClipFormat::Packed, {}, {.maximumKeyCount = 1000}).errorString(),
            "more keys than the limit of 1000");
        VERIFY_CONTAINS(
            readClipData(PackFile::sealed({PackFile::unsealed(data)[0], "x"}), ClipFormat::Packed)
                .errorString(),
            "more keys than its bytes can hold");
        VERIFY_CONTAINS(
            ClipPack::fromData(PackFile::sealed({QByteArray(70'000'000, 0)})).errorString(),
            "its directory is larger than the limit");

        // A clip that really is that simple is padded.
        QList<double> times(20'000);
        std::iota(times.begin(), times.end(), 0);
        Channel ramp = channelFromArrays("x", ChannelType::Number, times, times);
        ramp.setInterpolation(Interpolation::Linear);
        QCOMPARE(
            readClipData(packOf({{ramp}}), ClipFormat::Packed)->clips.value(0).channels().value(0),
            ramp);
    }

    void simplifyingKeepsItsDistanceInLaterCycles()
    {
        const quint32 seed = freshSeed();
        AnimationClip clip = randomCharacter(seed, 12);
        clip.setLength(9 * clip.length());
        QList<Channel> channels = clip.channels();
        for (qsizetype i = 0; i < channels.size(); ++i)
            channels[i].setPostExtrapolation(i % 3 ? Extrapolation::PingPong
                                                   : Extrapolation::Repeat);
        clip.setChannels(channels);
        const AnimationClip fewer = *simplified(clip, Tolerance{.absolute = 1e-2});
        VERIFY_NEAR(worstStray(clip, *CompiledClip::compile(fewer), 500), 0, 1e-2);
    }

    void simplifyingMakesACompiledClipNoLarger()
    {
        for (quint32 seed = 0; seed < 3; ++seed) {
            const AnimationClip clip = randomCharacter(seed, 60);
            const qsizetype before = CompiledClip::compile(clip)->byteSize();
            for (const Tolerance tolerance :
                 {Tolerance(), Tolerance{.absolute = 1e-4}, Tolerance{.absolute = 1e-2}}) {
                const AnimationClip fewer = *simplified(clip, tolerance);
                const CompiledClip compiled = *CompiledClip::compile(fewer);
                VERIFY_NEAR(double(compiled.byteSize()), 0, double(before));
                Sampler sampler(compiled);
                sampler.sample(0.41 * clip.length());
                for (qsizetype i = 0; const Channel &channel : fewer.channels())
                    VERIFY_NEAR(Accuracy(channel, clip.length())
                                    .errorOf(sampler.value(i++), 0.41 * clip.length()),
                                0, 1);
            }
        }
    }
};

CLIPKIT_TEST(PackTest)
#include "pack_test.moc"
