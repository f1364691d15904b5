#include "porting/duel.h"
#include "support/randomclips.h"
#include "support/testing.h"

#include <QtCore/QMetaEnum>

namespace {

class RandomTrees
{
public:
    explicit RandomTrees(quint32 seed) : m_random(seed) { }

    QString animation(int depth)
    {
        QString loops = !m_random.chance(depth == 0 ? 0.5 : 0.25)
            ? QString()
            : "loops: " + oneOf({"2", "2", "2", "3", "3", "-1", depth > 0 ? "0" : "-1"}) + "; ";
        const int legsBefore = m_lastingLegs;
        QString text;
        if (depth == 3 || m_random.chance(depth == 0 ? 0.1 : 0.6)) {
            text = leaf();
            m_lastingLegs += int(text.contains(QRegularExpression("duration: [1-9]")));
        } else {
            text = oneOf({"Sequential", "Parallel"}) + "Animation { ";
            for (int count = 1 + m_random.below(4); count > 0; --count)
                text += "\n" + animation(depth + 1);
            text += " }";
        }
        if (loops.contains('0'))
            m_lastingLegs = legsBefore;
        // A known difference: there Qt Quick cuts the other members of the group short.
        if (depth > 0 && m_lastingLegs == legsBefore)
            loops.replace("-1", "2");
        return text.insert(text.indexOf("{ ") + 2, loops);
    }

    QString loopingLeaf() { return leaf().replace("{ ", "{ loops: " + oneOf({"-1", "12"}) + "; "); }

private:
    QString oneOf(const QStringList &choices) { return choices[m_random.below(choices.size())]; }
    QString number(int limit = 100) { return QString::number(m_random.below(2 * limit) - limit); }

    QString value(const QString &property)
    {
        if (property == "v")
            return "Qt.vector3d(" + QStringList{number(), number(), number()}.join(", ") + ")";
        if (property == "c")
            return QString::asprintf("\"#%04x%04x\"", m_random.below(65536), m_random.below(65536));
        if (property == "f")
            return oneOf({"true", "false"});
        if (property != "q")
            return number(property == "b" ? 500 : 100);
        const QQuaternion q = m_random.rotation();
        return QString::asprintf("Qt.quaternion(%.9f, %.9f, %.9f, %.9f)", q.scalar(), q.x(), q.y(),
                                 q.z());
    }

    QString leaf()
    {
        // Round durations make legs end together, and odd ones keep them apart.
        const int duration = m_random.chance(0.08) ? 0
            : m_random.chance(0.5)                 ? 20 * (1 + m_random.below(5))
                                                   : 1 + m_random.below(130);
        if (m_random.chance(0.12))
            return QStringLiteral("PauseAnimation { duration: %1 }").arg(duration);
        const QString property = oneOf({"a", "a", "a", "b", "v", "v.x", "v.z", "q", "c", "n", "f"});
        QString text = " { target: T; property: \"" + property + "\"; ";
        if (m_random.chance(0.1))
            return "PropertyAction" + text + "value: " + value(property) + " }";

        static const QMap<QString, QString> types{{"b", "Rotation"},
                                                  {"v", "Vector3d"},
                                                  {"q", "Quaternion"},
                                                  {"c", "Color"},
                                                  {"f", "Property"}};
        const QString type = m_random.chance(0.2) ? "Property" : types.value(property, "Number");
        if (type == "Rotation")
            text += "direction: RotationAnimation."
                + oneOf({"Numerical", "Shortest", "Clockwise", "Counterclockwise"}) + "; ";
        if (type == "Quaternion" && m_random.chance(0.3))
            text += "type: QuaternionAnimation.Nlerp; ";
        if (m_random.chance(0.35))
            text += "from: " + value(property) + "; ";
        if (m_random.chance(0.97))
            text += "to: " + value(property) + "; ";
        if (m_random.chance(0.6))
            text += QStringLiteral("easing.type: Easing.%1; ")
                        .arg(QMetaEnum::fromType<QEasingCurve::Type>().valueToKey(
                            m_random.below(QEasingCurve::BezierSpline)));
        return type + "Animation" + text + QStringLiteral("duration: %1 }").arg(duration);
    }

    Testing::RandomClips m_random;
    int m_lastingLegs = 0;
};

} // namespace

class RandomTreesTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void threeHundredTreesPlayAsInQtQuick()
    {
        const int first = qEnvironmentVariableIntValue("CLIPKIT_FIRST_SEED");
        QStringList trees;
        for (int seed = first; seed < first + 300; ++seed)
            trees.append(RandomTrees(seed).animation(0));
        // And some again with bindings, among them lone animations, which every Qt follows.
        static const QRegularExpression setting(R"(\b(duration|from|to): (-?\d+))");
        for (int i = 0; i < 200; ++i) {
            QString tree = i % 2 ? trees[i] : RandomTrees(first + i).loopingLeaf();
            if (tree.contains("target: T"))
                trees.append(tree.replace(setting, R"(\1: \2 * T.k)"));
        }

        constexpr qsizetype TreesInScene = 100;
        QList<Testing::DuelResult> results;
        for (qsizetype i = 0; i < trees.size(); i += TreesInScene)
            results.append(Testing::duel(trees.mid(i, TreesInScene), 1500));
        double worst = 0;
        int failures = 0;
        for (qsizetype i = 0; i < trees.size(); ++i) {
            worst = std::max(worst, results[i].worstError);
            if (!(results[i].worstError <= 1) && ++failures <= 10)
                qWarning().noquote() << "tree" << i << "from seed" << first << "off by"
                                     << results[i].worstError << results[i].worstPlace << '\n'
                                     << trees[i];
        }
        qInfo() << "worst error in tolerances:" << worst;
        QCOMPARE(failures, 0);
    }
};

CLIPKIT_TEST(RandomTreesTest)
#include "randomtrees_test.moc"
