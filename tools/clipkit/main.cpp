#include "clip/nearestname.h"
#include "tools/clipkit/commands.h"

#include <QtGui/QGuiApplication>

namespace ClipKit::Cli {
namespace {

constexpr const char *Help = R"(Usage:
  clipkit info FILE                      List the animations, channels and markers.
  clipkit sample FILE (--times=T,T,... | --rate HZ) [--format csv|json]
                                         Print every channel's values at those seconds.
  clipkit convert IN OUT                 Write the format that OUT's extension names.
  clipkit plot FILE OUT.png|OUT.svg      Draw the curves and their keys.
  clipkit check FILE                     Play it on Qt 3D's ClipAnimator; report the worst error.
  clipkit --help | --version

Files:
  .clipkit, .json (Qt 3D), .gltf and .glb are read and written, and Unity's .anim is read.
  .qml is written, and is read by running it, so only give it QML that you trust.

Options of every command:
  --animation NAME|INDEX    Only this animation. Without it, sample and plot take the first.
  --allow-outside-buffers   Let a glTF file use buffers outside its folder.

Options of convert:
  --tolerance X             Allowed error, as a fraction of a channel's range (default 0.0001).
  --angle-tolerance DEGREES The same for rotations (default 0.01).
  --simplify                Use fewer keys, within the tolerances.
  --model FILE              Add the clips to this glTF model, replacing any of the same names.
  --no-model                Write the animations alone, without the model they came from.
  --linear                  Write no cubic splines to glTF. Blender ignores their tangents.
  --qt3d                    Make the root of QML an AnimationClip of ClipKit.Qt3D, not a Clip.

Options of plot:
  --channel NAME, --node NAME   Only the channels of this name, or of this node.

Exit status: 0 done, 1 bad input, 2 bad usage.
)";

struct Command
{
    void (*run)(const Arguments &);
    QStringList files;
    QStringList options = {};
};

void dispatch(const QStringList &words)
{
    const QStringList beforeFiles = words.mid(0, words.indexOf(u"--"));
    if (beforeFiles.contains(u"--help") || beforeFiles.contains(u"-h") || words.value(0) == u"help")
        return print(Help);
    if (beforeFiles.contains(u"--version"))
        return print("clipkit " CLIPKIT_VERSION "\n");

    const QMap<QString, Command> commands{
        {"info", {info, {"FILE"}}},
        {"sample", {sample, {"FILE"}, {"times=", "rate=", "format="}}},
        {"convert",
         {convert,
          {"IN", "OUT"},
          {"tolerance=", "angle-tolerance=", "simplify", "model=", "no-model", "linear", "qt3d"}}},
        {"plot", {plot, {"FILE", "OUT"}, {"channel=", "node="}}},
        {"check", {check, {"FILE"}}}};
    if (words.isEmpty())
        Arguments::refuse("a command is needed: " + commands.keys().join(u", "));
    const auto command = commands.find(words.first());
    if (command == commands.end()) {
        Arguments::refuse(QStringLiteral("there is no command \"%1\"").arg(words.first())
                          + Internal::suggestion(words.first(), commands.keys()));
    }
    command->run(Arguments(words, command->files,
                           command->options + QStringList{"animation=", "allow-outside-buffers"}));
}

void passOnQtMessage(QtMsgType /*type*/, const QMessageLogContext & /*context*/,
                     const QString &message)
{
    // Without a desktop session Qt remarks on its runtime folder, which nothing here uses.
    if (!message.startsWith(u"QStandardPaths:"))
        complain(message);
}

} // namespace

#ifndef CLIPKIT_HAS_QT3D
void check(const Arguments & /*arguments*/)
{
    throw Failure{QStringLiteral("check needs Qt 3D, and this was built with CLIPKIT_QT3D=OFF"),
                  ExitStatus::BadUsage};
}
#endif

} // namespace ClipKit::Cli

int main(int argc, char **argv)
{
    using namespace ClipKit::Cli;
    // Fonts and Qt Quick need a QGuiApplication, but nothing here needs the user's desktop.
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qunsetenv("QT_QPA_PLATFORMTHEME");
    qputenv("QML_DISABLE_DISK_CACHE", "1");
    qInstallMessageHandler(passOnQtMessage);
    const QGuiApplication application(argc, argv);
    try {
        dispatch(QCoreApplication::arguments().mid(1));
        finishPrinting();
    } catch (const Failure &failure) {
        complain(failure.message);
        return int(failure.status);
    }
    return int(ExitStatus::Done);
}
