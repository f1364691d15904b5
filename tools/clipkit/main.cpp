#include "clip/nearestname.h"
#include "formats/reading.h"
#include "tools/clipkit/commands.h"

#include <QtGui/QGuiApplication>

namespace ClipKit::Cli {
namespace {

struct Command
{
    Usage usage;
    void (*run)(const Arguments &);
};

/// For clipkit-editor: QML's clips are kept as they are written, and their places go to a file.
QCommandLineOption placesOption()
{
    QCommandLineOption option("places", {}, "FILE");
    option.setFlags(QCommandLineOption::HiddenFromHelp);
    return option;
}

QList<Command> allCommands()
{
    const QList<QCommandLineOption> ofSample{
        {"times", "At these seconds.", "T,T,..."},
        {"rate", "From 0 to the clip's length, this often a second.", "HZ"},
        {"format", "csv, which is the default, or json.", "FORMAT"},
        {"world", "Where the rig's nodes are, in place of the channels."}};
    const QCommandLineOption force(
        "force", "Replace OUT even if something of it is lost; plot takes it too.");
    const QList<QCommandLineOption> ofConvert{
        {"tolerance", "Allowed error, as a fraction of a channel's range (default 0.0001).", "X"},
        {"angle-tolerance", "The same for rotations (default 0.01).", "DEGREES"},
        {"absolute-tolerance",
         "For --simplify and .clippack: in the channel's own units, or with a rig how far any "
         "joint may stray.",
         "D"},
        {"simplify", "Use fewer keys, within the tolerances."},
        {"model", "Add the clips to this glTF model, replacing any of the same names.", "FILE"},
        {"retarget", "Fit the motion to the bones of --model, and print the match."},
        {"bones", "Correct that match by a JSON object of target names by source names.", "FILE"},
        {"mirror", "Change left and right over."},
        {"trim", "Keep only the motion between these seconds.", "FROM,TO"},
        {"loop", "Make a seamless, straight loop of the best cycle, or of what --trim keeps."},
        {"in-place", "Take the travel out of that loop."},
        {"no-model", "Write the animations alone, without the model they came from."},
        {"cubic",
         "Write new and changed curves to glTF as cubic splines, whose tangents Blender and Godot "
         "ignore."},
        {"linear", "Write no cubic splines to glTF, not even those that the model has."},
        {"qt3d", "Make the root of QML an AnimationClip of ClipKit.Qt3D, not a Clip."},
        placesOption(),
        force};
    const QList<QCommandLineOption> ofPlot{{"channel", "Only the channels of this name.", "NAME"},
                                           {"node", "Only the channels of this node.", "NAME"},
                                           force};
    return {{{"info",
              {"FILE"},
              "List the animations.",
              {{"channels", "List every channel and marker too."}}},
             info},
            {{"sample", {"FILE"}, "Print the values at some times.", ofSample}, sample},
            {{"convert", {"IN", "OUT"}, "Write the format that OUT's extension names.", ofConvert},
             convert},
            {{"plot", {"FILE", "OUT"}, "Draw the curves and their keys, as .png or .svg.", ofPlot},
             plot},
            {{"check", {"FILE"}, "Play it on Qt 3D's ClipAnimator, and report the worst error."},
             check}};
}

QString helpOf(const QList<Command> &commands)
{
    QCommandLineParser parser;
    parser.setApplicationDescription("Reads and writes .clipkit, .clippack, .json (Qt 3D), .gltf, "
                                     ".glb, .vrm, .vrma, .bvh and .qml,\n"
                                     "and reads .anim (Unity) and .csv. QML is read by running it, "
                                     "so only give it QML that you trust.\n"
                                     "Exit status: 0 done, 1 bad input, 2 bad usage.");
    parser.addOptions({{{"h", "help"}, "Print this."}, {"version", "Print the version."}});
    parser.addOptions(commonOptions());
    QStringList listed;
    for (const auto &[usage, run] : commands) {
        parser.addPositionalArgument(
            "clipkit " + usage.name + u' ' + usage.files.join(u' '), usage.summary,
            usage.name + (&usage == &commands.last().usage ? " ..." : " |"));
        for (QCommandLineOption option : usage.options) {
            if (listed.contains(option.names().first()))
                continue;
            listed += option.names();
            option.setDescription(usage.name + ": " + option.description());
            parser.addOption(option);
        }
    }
    return parser.helpText();
}

void dispatch(const QStringList &words)
{
    const QList<Command> commands = allCommands();
    QStringList names;
    for (const Command &command : commands)
        names.append(command.usage.name);
    const QStringList beforeFiles = words.mid(0, words.indexOf(u"--"));
    if (beforeFiles.contains(u"--help") || beforeFiles.contains(u"-h") || words.value(0) == u"help")
        return print(helpOf(commands).toUtf8());
    if (beforeFiles.contains(u"--version"))
        return print("clipkit " CLIPKIT_VERSION "\n");

    if (words.isEmpty())
        Arguments::refuse("a command is needed: " + names.join(u", "));
    const qsizetype index = names.indexOf(words.first());
    if (index < 0) {
        Arguments::refuse(QStringLiteral("there is no command \"%1\"").arg(words.first())
                          + Internal::suggestion(words.first(), names));
    }
    commands[index].run(Arguments(words, commands[index].usage));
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
    } catch (const std::bad_alloc &) {
        complain(QLatin1String(ClipKit::Internal::NotEnoughMemory));
        return int(ExitStatus::BadInput);
    }
    return int(ExitStatus::Done);
}
