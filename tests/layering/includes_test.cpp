#include "support/testing.h"

#include <QtCore/QDirIterator>
#include <QtCore/QRegularExpression>

using namespace Testing;

/// Holds each folder to what it may use, going by its #include lines.
class IncludesTest : public QObject
{
    Q_OBJECT

    /// What a file or folder may use besides itself: other layers, with all that those may use, and
    /// libraries. The longest key that a path starts with is its layer.
    const QMap<QString, QStringList> m_layers{
        {"src/curve/", {"QtCore", "QtGui"}},
        {"src/clip/", {"src/curve/"}},
        {"src/rig/", {"src/clip/", "hwy"}},
        {"src/lowering/", {"src/clip/"}},
        {"src/motion/", {"src/rig/"}},
        {"src/playback/", {"src/rig/", "zstd.h"}},
        {"src/playback/targets/scenelookup.cpp", {"src/playback/", "QtQml"}},
        {"src/formats/",
         {"src/playback/", "src/motion/", "src/lowering/", "yaml-cpp", "csv.h", "draco",
          "meshoptimizer.h"}},
        {"src/model/", {"src/playback/"}},
        {"src/model/modelloader.cpp", {"src/model/", "src/formats/"}},
        {"src/quick3d/", {"src/model/", "QtQml", "QtQuick", "QtQuick3D"}},
        {"src/porting/", {"src/playback/", "src/motion/", "QtQml"}},
        {"src/qt3d/reach.", {"src/curve/", "Qt3DCore"}},
        {"src/qt3d/", {"src/playback/", "src/lowering/", "src/qt3d/reach.", "Qt3DAnimation"}},
        {"src/qt3d/clipcontents.cpp", {"src/qt3d/", "src/formats/"}},
        {"src/qt3d/keyframeanimations.", {"src/qt3d/", "src/motion/"}},
        {"src/qt3d/model/", {"src/model/", "src/qt3d/reach.", "Qt3DRender"}},
        {"src/qt3d/crowd/", {"src/qt3d/model/"}},
        {"src/editor/", {"src/formats/", "src/playback/", "QtQml"}},
        {"tools/editor/", {"imports/ClipKit/Editor/", "QtConcurrent", "QtWidgets"}},
        {"tools/clipkit/", {"src/editor/", "QtSvg"}},
        {"tools/clipkit/check.cpp", {"tools/clipkit/", "src/qt3d/"}},
        {"imports/ClipKit/", {"src/porting/", "src/formats/", "src/model/", "QtQml", "QtQuick"}},
        {"imports/ClipKit/Qt3D/", {"imports/ClipKit/", "src/qt3d/keyframeanimations."}},
        {"imports/ClipKit/Qt3D/model/", {"imports/ClipKit/", "src/qt3d/crowd/"}},
        {"imports/ClipKit/Quick3D/", {"imports/ClipKit/", "src/quick3d/"}},
        {"imports/ClipKit/Editor/", {"imports/ClipKit/", "src/editor/"}},
    };
    const QDir m_root{fixturePath("..")};
    QHash<QString, QString> m_publicHeaders; // "ClipKit/Channel" is "src/clip/channel.h"

    QStringList filesIn(const QString &folder, const QStringList &patterns) const
    {
        QStringList paths;
        for (QDirIterator files(m_root.filePath(folder), patterns, QDir::Files,
                                QDirIterator::Subdirectories);
             files.hasNext();)
            paths.append(m_root.relativeFilePath(files.next()));
        return paths;
    }

    QString layerOf(const QString &path) const
    {
        QString layer;
        for (const QString &key : m_layers.keys()) {
            if (path.startsWith(key))
                layer = key; // they are sorted, so a later one is longer
        }
        return layer;
    }

    bool mayUse(const QString &layer, const QString &used) const
    {
        return layer == used
            || std::ranges::any_of(m_layers.value(layer),
                                   [&](const QString &next) { return mayUse(next, used); });
    }

    /// The layer or library that has this header. Empty for the system's, and for generated files.
    QString ownerOf(const QString &header, const QString &includer) const
    {
        for (const QString &path :
             {m_publicHeaders.value(header), header, QString("src/" + header),
              QString("imports/" + header), QString(includer.section('/', 0, -2) + '/' + header)}) {
            if (QFileInfo(m_root.filePath(path)).isFile())
                return layerOf(QDir::cleanPath(path));
        }
        const QString library = header.section('/', 0, 0);
        const bool isKnown = std::ranges::any_of(
            m_layers, [&](const QStringList &used) { return used.contains(library); });
        return isKnown || library.startsWith('Q') || library == "ClipKit" ? library : QString();
    }

    QStringList breachesIn(const QString &path, const QString &text) const
    {
        static const QRegularExpression include("^ *# *include *[\"<](.+?)[\">]",
                                                QRegularExpression::MultilineOption);
        QStringList breaches;
        for (const QRegularExpressionMatch &match : include.globalMatch(text)) {
            const QString header = match.captured(1);
            // A clip knows its rig, so that one value belongs to the clip's layer.
            const QString owner = header == "ClipKit/Rig" ? "src/clip/" : ownerOf(header, path);
            if (header.contains("/private/") || (!owner.isEmpty() && !mayUse(layerOf(path), owner)))
                breaches.append(path + " may not include " + header);
        }
        return breaches;
    }

private slots:
    void initTestCase()
    {
        const QRegularExpression published(R"(clipkit_public_header\((\S+) (\w+))");
        for (const QString &path : filesIn("src", {"CMakeLists.txt"})) {
            const QString text = readFile(m_root.filePath(path));
            for (const QRegularExpressionMatch &match : published.globalMatch(text))
                m_publicHeaders.insert("ClipKit/" + match.captured(2),
                                       path.section('/', 0, -2) + '/' + match.captured(1));
        }
    }

    void aBreachIsFound_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("line");
        const auto row = [](const char *path, const char *line) {
            QTest::addRow("%s", line) << path << line;
        };
        row("src/curve/a.cpp", "#include \"clip/channel.h\"");
        row("src/playback/a.cpp", "#include <ClipKit/Motion>");
        row("src/lowering/a.cpp", "#include <Qt3DAnimation/QKeyFrame>");
        row("tools/clipkit/a.cpp", "#include \"ClipKit/clip/clip.h\"");
        row("src/clip/a.cpp", "#include <hwy/highway.h>");
        row("src/clip/a.cpp", "#include <QtCore/private/qobject_p.h>");
        row("imports/ClipKit/a.cpp", "#include \"Qt3D/animationclipnode.h\"");
    }
    void aBreachIsFound()
    {
        QFETCH(QString, path);
        QFETCH(QString, line);
        QCOMPARE(breachesIn(path, "#include <vector>\n" + line).size(), 1);
    }

    void eachFolderUsesOnlyWhatItMay()
    {
        QStringList paths;
        for (const char *folder : {"src", "imports", "tools"})
            paths += filesIn(folder, {"*.cpp", "*.h"});
        QVERIFY(paths.contains("src/clip/channel.cpp"));
        QStringList breaches;
        for (const QString &path : paths) {
            QVERIFY2(!layerOf(path).isEmpty(), qPrintable(path + " is in no layer"));
            breaches += breachesIn(path, readFile(m_root.filePath(path)));
        }
        QVERIFY2(breaches.isEmpty(), qPrintable(breaches.join('\n')));
    }
};

CLIPKIT_TEST(IncludesTest)
#include "includes_test.moc"
