#include "tools/editor/graphicscheck.h"
#include "tools/editor/mainwindow.h"
#include "tools/editor/session/session.h"

#include <QtCore/QCommandLineParser>
#include <QtWidgets/QApplication>

namespace {

/// Qt ends a program that finds no display, even one that was only asked for its help.
bool wantsOnlyText(int argc, char **argv)
{
    const QByteArrayList flags{"-h", "--help", "--help-all", "-v", "--version"};
    return std::any_of(argv + 1, argv + argc,
                       [&flags](const char *word) { return flags.contains(word); });
}

/// Without a desktop session Qt remarks on its runtime folder, which nothing here uses.
void hideRuntimeFolderRemark()
{
    static const QtMessageHandler usual = qInstallMessageHandler(
        [](QtMsgType type, const QMessageLogContext &context, const QString &message) {
            if (!message.startsWith(u"QStandardPaths:"))
                usual(type, context, message);
        });
}

} // namespace

int main(int argc, char **argv)
{
    using namespace ClipKit::EditorApp;
    if (wantsOnlyText(argc, argv))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    hideRuntimeFolderRemark();
    const QApplication application(argc, argv);
    if (isGraphicsProbe())
        return runGraphicsProbe();
    QCoreApplication::setOrganizationName("ClipKit");
    QCoreApplication::setApplicationName("clipkit-editor");
    QCoreApplication::setApplicationVersion(CLIPKIT_VERSION);

    QCommandLineParser parser;
    parser.setApplicationDescription("Poses a model, keys it, and edits the curves.");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addOption({"allow-outside-buffers", "Let a glTF file use buffers outside its folder."});
    parser.addOption({"quick3d", "Draw with Qt Quick 3D, even if there is Qt 3D."});
    parser.addPositionalArgument(
        "FILE", "A .clipkit, .gltf, .glb, .bvh, .csv, .json, .anim or .qml file.", "[FILE]");
    const bool understood = parser.parse(QCoreApplication::arguments());
    if (!understood || parser.positionalArguments().size() > 1) {
        qCritical().noquote() << "clipkit-editor:"
                              << (understood ? "It opens one file at a time." : parser.errorText());
        return 2;
    }
    parser.process(application);

    Session session({.allowOutsideBuffers = parser.isSet("allow-outside-buffers")});
    const MainWindow main(session, prepareGraphics());
    if (!main.window())
        return 1;
    session.files()->start(parser.positionalArguments().value(0));
    return QApplication::exec();
}
