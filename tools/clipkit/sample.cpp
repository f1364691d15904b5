#include "formats/text/text.h"
#include "rig/posebinding.h"
#include "tools/clipkit/commands.h"
#include "tools/clipkit/input.h"
#include "tools/clipkit/labels.h"
#include "tools/clipkit/progress.h"

#include <cmath>

#include <QtCore/QJsonValue>

namespace ClipKit::Cli {
namespace {

constexpr double MostSamples = 1e7;

QList<double> timesAtRate(double rate, double length)
{
    // The length is a float, so a whole number of frames may fall just short of it or beyond.
    const double frames = std::floor(length * rate * (1 + 2e-7));
    if (frames >= MostSamples)
        Arguments::refuse("--rate: that would be more than 10,000,000 samples");
    QList<double> times;
    for (qsizetype i = 0; i <= qsizetype(frames); ++i)
        times.append(double(i) / rate);
    return times;
}

QByteArray jsonNumber(double number)
{
    return std::isfinite(number) ? QByteArray::number(number + 0.0, 'g', 9) : QByteArray("null");
}

/// As a key would hold it, so that the table can always be read back.
QByteArray csvNumber(double number)
{
    return std::abs(number) < 1e38 ? Internal::numberText(float(number)) : QByteArray();
}

QByteArray numbersOf(const ChannelValue &value, QByteArray (*textOf)(double))
{
    QByteArrayList numbers;
    for (const double number : value.numbers())
        numbers.append(textOf(number));
    return numbers.join(',');
}

QByteArray jsonValueOf(const Channel &channel, double time)
{
    return channel.isDiscrete() ? Internal::literal(QJsonValue::fromVariant(channel.choiceAt(time)))
                                : numbersOf(channel.valueAt(time), jsonNumber);
}

QByteArray nameOrNull(const QString &name)
{
    return name.isEmpty() ? QByteArray("null") : Internal::stringLiteral(name);
}

void printJsonTimes(const QList<double> &times)
{
    print("{\"times\": [");
    for (qsizetype i = 0; i < times.size(); ++i)
        print((i > 0 ? ", " : "") + Internal::numberText(times[i]));
    print("], ");
}

QByteArray csvCell(const QString &name)
{
    QString text = printable(name);
    // A spreadsheet would take these for the start of a formula, even within quotes.
    if (QStringView(u"=+-@").contains(text.trimmed().leftJustified(1).front()))
        text.prepend(u'\'');
    if (text.contains(u',') || text.contains(u'"') || text.contains(u';'))
        text = u'"' + text.replace(u'"', QStringLiteral("\"\"")) + u'"';
    return text.toUtf8();
}

void printCsv(const AnimationClip &clip, const QList<double> &times, Progress &progress)
{
    QByteArray header = "time";
    for (const Channel &channel : clip.channels()) {
        for (qsizetype i = 0; i < channel.components().size(); ++i) {
            const QString component = componentLabelOf(channel, i);
            header +=
                ',' + csvCell(labelOf(channel) + (component.isEmpty() ? "" : ".") + component);
        }
    }
    print(header + '\n');
    for (qsizetype i = 0; i < times.size(); ++i) {
        QByteArray row = Internal::numberText(times[i]);
        for (const Channel &channel : clip.channels())
            row += ','
                + (channel.isDiscrete() ? csvCell(channel.choiceAt(times[i]).toString())
                                        : numbersOf(channel.valueAt(times[i]), csvNumber));
        print(row + '\n');
        progress.set(double(i) / double(times.size()));
    }
}

void printJson(const AnimationClip &clip, const QList<double> &times, Progress &progress)
{
    printJsonTimes(times);
    print("\"channels\": [");
    for (qsizetype index = 0; index < clip.channels().size(); ++index) {
        const Channel &channel = clip.channels()[index];
        const qsizetype nodeIndex =
            channel.name().startsWith(u'/') ? -1 : clip.rig().indexOf(channel.node());
        const QString node = nodeIndex < 0 ? channel.node() : clip.rig().nodes()[nodeIndex].name;
        QByteArray head = "\n{\"name\": " + Internal::stringLiteral(channel.name())
            + ", \"node\": " + nameOrNull(node) + ", \"nodeIndex\": "
            + (nodeIndex < 0 ? QByteArray("null") : QByteArray::number(nodeIndex));
        if (channel.jointIndex() >= 0)
            head += ", \"jointIndex\": " + QByteArray::number(channel.jointIndex());
        print((index > 0 ? "," : "") + head + ", \"values\": [");
        for (qsizetype i = 0; i < times.size(); ++i)
            print((i > 0 ? ", [" : "[") + jsonValueOf(channel, times[i]) + ']');
        print("]}");
        progress.set(double(index + 1) / double(clip.channels().size()));
    }
    print("]}\n");
}

void printWorld(const AnimationClip &clip, const QList<double> &times, bool asJson,
                Progress &progress)
{
    const Rig &rig = clip.rig();
    const Internal::PoseBinding binding(clip, rig);
    std::vector<Affine> world(size_t(rig.nodeCount()));
    std::vector<QByteArray> positions(world.size()); // JSON has them node by node
    QByteArray header = "time";
    for (int node = 0; node < rig.nodeCount(); ++node) {
        const QString name = rig.channelNode(node);
        for (const char *axis : {"world.x", "world.y", "world.z"})
            header += ',' + csvCell((name.isEmpty() ? name : name + u'/') + axis);
    }
    print(asJson ? QByteArray() : header + '\n');
    for (qsizetype i = 0; i < times.size(); ++i) {
        computeWorld(binding.poseAt(times[i]), world);
        QByteArray row = Internal::numberText(times[i]);
        for (size_t node = 0; node < world.size(); ++node) {
            if (asJson)
                positions[node] +=
                    (i > 0 ? ", [" : "[") + numbersOf(world[node].translation(), jsonNumber) + ']';
            else
                row += ',' + numbersOf(world[node].translation(), csvNumber);
        }
        print(asJson ? QByteArray() : row + '\n');
        progress.set(double(i) / double(times.size()));
    }
    if (!asJson)
        return;
    printJsonTimes(times);
    print("\"nodes\": [");
    for (int node = 0; node < rig.nodeCount(); ++node) {
        print((node > 0 ? ",\n" : "\n") + QByteArray("{\"name\": ")
              + nameOrNull(rig.nodes()[node].name) + ", \"positions\": [" + positions[size_t(node)]
              + "]}");
    }
    print("]}\n");
}

} // namespace

void sample(const Arguments &arguments)
{
    const QString format = arguments.has("format") ? arguments.text("format").toLower() : "csv";
    if (format != u"csv" && format != u"json")
        Arguments::refuse("--format must be csv or json");
    const auto rate = arguments.number("rate");
    if (rate.has_value() == arguments.has("times"))
        Arguments::refuse("sample needs either --times or --rate");
    if (rate && *rate <= 0)
        Arguments::refuse("--rate must be more than 0");
    QList<double> times = rate ? QList<double>() : arguments.numbers("times");

    const ClipFile file = readInput(arguments);
    const AnimationClip clip = firstClipOf(file, arguments);
    if (rate)
        times = timesAtRate(*rate, clip.length());
    if (arguments.has("world") && clip.rig().isNull()) {
        throw Failure{arguments.file(0)
                      + ": --world needs a rig, and the clip has none; convert it to .glb first, "
                        "with --model if there is one"};
    }
    Progress progress("Sampling", !isTerminal(stdout));
    if (arguments.has("world"))
        printWorld(clip, times, format == u"json", progress);
    else if (format == u"csv")
        printCsv(clip, times, progress);
    else
        printJson(clip, times, progress);
}

} // namespace ClipKit::Cli
