#include "porting/duel.h"
#include "support/testing.h"

struct SemanticsCase
{
    const char *name;
    QString animation;
    /// Values of `a` at some milliseconds, which show that the case is the one it is named for.
    QMap<int, double> landmarks = {};
};

namespace {

QString legOfA(const QString &settings, const QString &type = "Number")
{
    return type + "Animation { target: T; property: 'a'; duration: 100; " + settings + " }\n";
}

QString groupOf(const QString &kind, int loops, const QString &children)
{
    return QStringLiteral("%1Animation { loops: %2\n%3 }\n").arg(kind).arg(loops).arg(children);
}

QList<SemanticsCase> groupCases()
{
    const QString there = legOfA("to: 110");
    const QString back = legOfA("to: 50");
    const QString pause = "PauseAnimation { duration: 100 }\n";
    const QString other = "NumberAnimation { target: T; property: 'b'; to: 7; duration: 70 }\n";
    return {
        {"a leg's own loops keep its from", legOfA("to: 110; loops: 3"), {{150, 60}, {250, 60}}},
        {"a root loop reads from again",
         groupOf("Sequential", 2, there + back),
         {{50, 60}, {150, 80}, {250, 80}, {350, 80}}},
        {"an inner loop keeps the first from",
         groupOf("Sequential", 1, groupOf("Sequential", 2, there + back)),
         {{250, 60}, {350, 80}}},
        {"a child still running when the root loops keeps its from",
         groupOf("Parallel", 2, there + other),
         {{150, 60}}},
        {"the last running child of a parallel wins",
         groupOf("Parallel", 1, legOfA("from: 0; to: 200; loops: 2") + legOfA("from: 0; to: -10")),
         {{50, -5}, {100, -10}, {101, 2}}},
        {"the next leg or loop wins at a boundary",
         legOfA("from: 0; to: 110; loops: 2"),
         {{100, 0}, {200, 110}}},
        {"a pause before an explicit from holds the previous value",
         groupOf("Sequential", 2, pause + legOfA("from: 0; to: 110")),
         {{50, 10}, {250, 110}}},
        {"an endless inner loop blocks what follows",
         groupOf("Sequential", 2,
                 groupOf("Parallel", 2, legOfA("to: 110; loops: -1") + other) + back),
         {{550, 60}}},
        {"endless loops keep unrelated periods",
         groupOf("Parallel", 1,
                 legOfA("to: 110; loops: -1") + groupOf("Sequential", -1, other + pause))},
        {"zero duration writes at once and stops even when endless",
         groupOf("Sequential", 1,
                 "NumberAnimation { target: T; property: 'a'; to: 30; duration: 0; loops: -1 }"
                     + back),
         {{0, 30}, {50, 40}}},
        {"no loops is skipped and negative loops are endless",
         groupOf("Sequential", 1, legOfA("to: 0; loops: 0") + legOfA("to: 110; loops: -7")),
         {{50, 60}, {550, 60}}},
        {"an unset to only takes its time",
         groupOf("Sequential", 1, legOfA("from: 5") + there),
         {{50, 10}, {150, 60}}},
        {"the default duration is 250 ms",
         groupOf("Sequential", 1,
                 "PauseAnimation {} NumberAnimation { target: T; property: 'a'; to: 110 }"),
         {{250, 10}, {375, 60}}},
        {"targets and properties are crossed",
         "NumberAnimation { targets: [T]; target: T; exclude: [T]; properties: ' a , b';"
         "property: 'v.y'; from: 0; to: 100; duration: 100 }",
         {{50, 50}}},
        {"fields of one vector compose",
         groupOf("Parallel", 1,
                 "NumberAnimation { target: T; property: 'v.x'; to: 9; duration: 100 }"
                 "NumberAnimation { target: T; property: 'v.y'; to: -9; easing.type: "
                 "Easing.OutExpo }")},
    };
}

QList<SemanticsCase> valueCases()
{
    const auto turn = [](const char *settings) { return legOfA(settings, "Rotation"); };
    const QString quaternion = "QuaternionAnimation { target: T; property: 'q'; toYRotation: 120; ";
    return {
        {"350 to 10 numerically", turn("from: 350; to: 10"), {{50, 180}}},
        {"350 to 10 the shortest way",
         turn("from: 350; to: 10; direction: RotationAnimation.Shortest"),
         {{50, 360}, {100, 10}}},
        {"350 to 10 clockwise",
         turn("from: 350; to: 10; direction: RotationAnimation.Clockwise"),
         {{50, 360}}},
        {"350 to 10 counterclockwise",
         turn("from: 350; to: 10; direction: RotationAnimation.Counterclockwise"),
         {{50, 180}}},
        {"0 to 720 the shortest way",
         turn("from: 0; to: 720; direction: RotationAnimation.Shortest"),
         {{50, 0}}},
        {"0 to 720 counterclockwise",
         turn("from: 0; to: 720; direction: RotationAnimation.Counterclockwise"),
         {{50, 0}}},
        {"a rotation finds its own property", "RotationAnimation { target: I; to: 90 }"},
        {"colours are clamped and not premultiplied",
         "ColorAnimation { target: T; property: 'c'; to: '#10ff0000'; easing.type: Easing.OutBack "
         "}"},
        {"slerp", quaternion + "}"},
        {"nlerp", quaternion + "type: QuaternionAnimation.Nlerp }"},
        {"a quaternion does not overshoot", quaternion + "easing.type: Easing.InOutBack }"},
        {"a quaternion takes the short arc",
         "QuaternionAnimation { target: T; property: 'q'; toZRotation: 300 }"},
        {"NumberAnimation rounds an int", "NumberAnimation { target: T; property: 'n'; to: 40 }"},
        {"PropertyAnimation truncates an int",
         "PropertyAnimation { target: T; property: 'n'; to: 40 }"},
        {"a bool flips at the end",
         "PropertyAnimation { target: T; property: 'f'; to: true; loops: 2 }"},
        {"a value may be a string", "PropertyAnimation { target: T; property: 'v'; to: '4,-5,6' }"},
        {"SineCurve ends at 0", legOfA("to: 110; easing.type: Easing.SineCurve"), {{100, 10}}},
        {"an easing that is 1 in mid-leg writes the literal to",
         turn("from: 350; to: 10; direction: RotationAnimation.Shortest; easing.type: "
              "Easing.SineCurve"),
         {{50, 10}}},
        {"and flips a bool there",
         "PropertyAnimation { target: T; property: 'f'; to: true; duration: 100; easing.type: "
         "Easing.SineCurve }"},
        {"a bound duration counts from the next loop",
         "NumberAnimation { target: T; property: 'a'; from: 0; to: 90; loops: -1; duration: 150 * "
         "T.k }",
         {{250, 60}, {400, 30}}},
        {"CosineCurve starts halfway",
         legOfA("to: 110; easing.type: Easing.CosineCurve"),
         {{0, 60}}},
        {"easing parameters",
         legOfA("to: 110; easing { type: Easing.OutElastic; amplitude: 2; period: 0.2 }")},
        {"a spline easing",
         legOfA(
             "to: 110; easing { type: Easing.Bezier; bezierCurve: [0.3, -0.4, 0.5, 1.5, 1, 1] }")},
    };
}

QList<SemanticsCase> sampledCases()
{
    const QString follower = "Animation { target: T; property: 'a'; to: 110; ";
    const auto timeline = [](const char *settings) {
        return QStringLiteral(R"(Timeline { startFrame: 0; endFrame: 100
            animations: TimelineAnimation { %1 }
            KeyframeGroup { target: T; property: 'a'
                Keyframe { frame: 80; value: 0; easing.type: Easing.InQuad }
                Keyframe { frame: 40; value: 110 } }
            KeyframeGroup { target: T; property: 'v'
                Keyframe { frame: 0; value: Qt.vector3d(1, 2, 3) }
                Keyframe { frame: 90; value: Qt.vector3d(4, 0, 3); easing.type: Easing.OutBounce } }
            })")
            .arg(settings);
    };
    const QString curve = "PathCubic { x: 200; y: 90; control1X: 90; control1Y: -50;"
                          "control2X: 120; control2Y: 200 } PathLine { relativeX: -30; y: 0 }";
    return {
        {"a Timeline starts from the present value and eases by end keys",
         timeline("from: 0; to: 100; duration: 200; loops: 2"),
         {{40, 60}, {120, 82.5}}},
        {"a Timeline played backwards in part", timeline("from: 90; to: 20; duration: 300")},
        {"a Timeline under an easing",
         timeline("from: 0; to: 100; duration: 400; easing.type: Easing.InOutSine")},
        {"smoothed by velocity", "Smoothed" + follower + "velocity: 250 }", {{200, 60}}},
        {"smoothed with a limited easing time",
         "Smoothed" + follower + "velocity: -1; duration: 400; maximumEasingTime: 100 }"},
        {"smoothed with no easing", "Smoothed" + follower + "maximumEasingTime: 0 }"},
        {"a spring", "Spring" + follower + "spring: 8; damping: 0.3; mass: 1.5; epsilon: 2 }"},
        {"a spring round a modulus",
         "Spring" + follower + "from: 350; spring: 4; damping: 0.2; modulus: 360; velocity: 300 }"},
        {"a spring at a steady velocity", "Spring" + follower + "velocity: 300 }"},
        {"a leg after a spring",
         groupOf("Sequential", 1,
                 "Spring" + follower + "spring: 20; damping: 0.8; epsilon: 30 }"
                     + legOfA("to: 0"))},
        {"a path",
         "PathAnimation { target: I; duration: 400; easing.type: Easing.InOutBack;"
         "path: Path { startX: 20; startY: 0; "
             + curve + " } }"},
        {"a path with no start leaves from the item",
         groupOf("Sequential", 1,
                 "NumberAnimation { target: I; properties: 'x,y'; to: 40; duration: 50 }"
                 "PathAnimation { target: I; duration: 400; path: Path { "
                     + curve + " } }")},
        {"a path that turns the item",
         "PathAnimation { target: I; duration: 500; orientation: PathAnimation.TopFirst;"
         "orientationEntryDuration: 100; orientationExitDuration: 100; endRotation: 0;"
         "path: Path { "
             + curve + " } }"},
        {"a path with no end rotation",
         "PathAnimation { target: I; duration: 500; orientation: PathAnimation.RightFirst;"
         "path: Path { "
             + curve + " } }"},
    };
}

} // namespace

class SemanticsTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void initTestCase()
    {
        if (Testing::timelineImport().isEmpty()) {
            qInfo("This Qt has no Qt Quick Timeline, so those cases are left out.");
            m_cases.removeIf(
                [](const SemanticsCase &one) { return one.animation.contains("Timeline"); });
        }
        QStringList animations;
        for (const SemanticsCase &one : std::as_const(m_cases))
            animations.append(one.animation);
        m_results = Testing::duel(animations, 600);
    }

    void playsAsInQtQuick_data()
    {
        QTest::addColumn<int>("index");
        for (int i = 0; i < m_cases.size(); ++i)
            QTest::newRow(m_cases[i].name) << i;
    }

    void playsAsInQtQuick()
    {
        QFETCH(int, index);
        const Testing::DuelResult &result = m_results[index];
        QVERIFY2(result.worstError <= 1, qPrintable(result.worstPlace));
        for (const auto &[tick, value] : m_cases[index].landmarks.asKeyValueRange())
            VERIFY_NEAR(result.valuesOfA.value(tick, qQNaN()), value, 1e-3);
    }

    void longRunsStayInStepWithQtQuick()
    {
        const QString slow = "NumberAnimation { target: T; property: 'b'; to: 900; duration: 43000;"
                             "easing.type: Easing.InOutQuad }";
        const QString quick = legOfA("to: 110; easing.type: Easing.OutQuad; loops: 1000000000");
        const auto result = Testing::duel({groupOf("Parallel", 1, slow + quick)}, 45000)[0];
        QVERIFY2(result.worstError <= 1, qPrintable(result.worstPlace));
    }

private:
    QList<SemanticsCase> m_cases = groupCases() + valueCases() + sampledCases();
    QList<Testing::DuelResult> m_results;
};

CLIPKIT_TEST(SemanticsTest)
#include "semantics_test.moc"
