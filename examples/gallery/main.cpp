#include <QtCore/QCommandLineParser>
#include <QtCore/QDir>
#include <QtCore/QEventLoop>
#include <QtCore/QTimer>
#include <QtGui/QGuiApplication>
#include <QtQml/QQmlApplicationEngine>
#include <QtQuick/QQuickItem>
#include <QtQuick/QQuickItemGrabResult>
#include <QtQuick/QQuickWindow>

#include <ctime>

/// Lets a page show what a frame costs, which the frame rate does not under vsync.
class CpuClock : public QObject
{
    Q_OBJECT

public:
    Q_INVOKABLE double seconds() const { return double(std::clock()) / CLOCKS_PER_SEC; }
};

namespace {

/// "20-typed-keys.qml" is the page "Typed keys", in the group of its first digit.
QVariantList findPages()
{
    const QMap<QChar, QString> groups{{u'2', "Inline clips"},    {u'3', "From Qt Quick"},
                                      {u'4', "Paths and noise"}, {u'6', "Any object"},
                                      {u'7', "Editing"},         {u'8', "Characters"}};
    QVariantList pages;
    for (const QFileInfo &info :
         QDir(":/gallery/pages").entryInfoList({"[0-9]*.qml"}, QDir::Files, QDir::Name)) {
        QFile file(info.filePath());
        if (!file.open(QIODevice::ReadOnly))
            continue;
        QString title = info.baseName().section(u'-', 1).replace(u'-', u' ');
        title[0] = title[0].toUpper();
        pages.append(QVariantMap{{"number", info.baseName().section(u'-', 0, 0)},
                                 {"title", title},
                                 {"group", groups.value(info.baseName().front())},
                                 {"url", "qrc" + info.filePath()},
                                 {"source", QString::fromUtf8(file.readAll())}});
    }
    return pages;
}

/// Saves a picture every so often, once the scene has had some frames to appear.
int takeScreenshots(QQuickWindow *window, const QStringList &paths)
{
    constexpr int WarmUps = 5;
    for (int i = -WarmUps; i < paths.size(); ++i) {
        QEventLoop loop;
        QTimer::singleShot(200, &loop, &QEventLoop::quit);
        loop.exec();
        // Not grabWindow(), which hangs if a Scene3D has changed since its last frame.
        const auto grab = window->contentItem()->grabToImage();
        if (!grab)
            return 1;
        QObject::connect(grab.get(), &QQuickItemGrabResult::ready, &loop, &QEventLoop::quit);
        loop.exec();
        if (i >= 0 && !grab->saveToFile(paths[i])) {
            qCritical().noquote() << "Cannot write" << paths[i];
            return 1;
        }
    }
    return 0;
}

} // namespace

int main(int argc, char **argv)
{
    const QGuiApplication application(argc, argv);
    QCommandLineParser parser;
    parser.setApplicationDescription("Each of ClipKit's front ends, beside its source.");
    parser.addHelpOption();
    parser.addOption({"page", "Open the page whose file name starts with <number>.", "number"});
    parser.addOption(
        {"screenshot", "Save a picture to <file> and quit. Repeat it for a series.", "file"});
    parser.process(application);

    const QVariantList pages = findPages();
    const auto wanted = std::find_if(pages.begin(), pages.end(), [&parser](const QVariant &page) {
        return page.toMap().value("number").toString().startsWith(parser.value("page"));
    });
    if (wanted == pages.end()) {
        qCritical().noquote() << "There is no page" << parser.value("page");
        return 2;
    }

    CpuClock cpuClock;
    QQmlApplicationEngine engine;
    engine.addImportPath(CLIPKIT_QML_IMPORT_PATH);
    engine.setInitialProperties({{"cpuClock", QVariant::fromValue(&cpuClock)},
                                 {"pages", pages},
                                 {"pageIndex", int(wanted - pages.begin())}});
    engine.load(QUrl("qrc:/gallery/Main.qml"));
    auto *window = qobject_cast<QQuickWindow *>(engine.rootObjects().value(0));
    if (!window)
        return 1;
    return parser.isSet("screenshot") ? takeScreenshots(window, parser.values("screenshot"))
                                      : QGuiApplication::exec();
}

#include "main.moc"
