#include "formats/text/text.h"
#include "tools/clipkit/commands.h"
#include "tools/clipkit/input.h"
#include "tools/clipkit/labels.h"
#include "tools/clipkit/progress.h"

#include <QtCore/QHash>

#include <cmath>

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

QByteArray numbersAt(const Channel &channel, double time, const char *notFinite)
{
    const ChannelValue value = channel.valueAt(time);
    QByteArrayList numbers;
    for (const double number : value.numbers())
        numbers.append(std::isfinite(number) ? QByteArray::number(number + 0.0, 'g', 9)
                                             : QByteArray(notFinite));
    return numbers.join(',');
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
            row += ',' + numbersAt(channel, times[i], "");
        print(row + '\n');
        progress.set(double(i) / double(times.size()));
    }
}

void printJson(const AnimationClip &clip, const QList<ModelNode> &nodes, const QList<double> &times,
               Progress &progress)
{
    QHash<QString, qsizetype> nodeIndices;
    for (qsizetype i = 0; i < nodes.size(); ++i)
        nodeIndices.insert(nodes[i].channelNode, i);

    print("{\"times\": [");
    for (qsizetype i = 0; i < times.size(); ++i)
        print((i > 0 ? ", " : "") + Internal::numberText(times[i]));
    print("], \"channels\": [");
    for (qsizetype index = 0; index < clip.channels().size(); ++index) {
        const Channel &channel = clip.channels()[index];
        const qsizetype nodeIndex = nodeIndices.value(channel.node(), -1);
        const QString node = nodeIndex < 0 ? channel.node() : nodes[nodeIndex].name;
        QByteArray head = "\n{\"name\": " + Internal::stringLiteral(channel.name())
            + ", \"node\": " + (node.isEmpty() ? QByteArray("null") : Internal::stringLiteral(node))
            + ", \"nodeIndex\": "
            + (nodeIndex < 0 ? QByteArray("null") : QByteArray::number(nodeIndex));
        if (channel.jointIndex() >= 0)
            head += ", \"jointIndex\": " + QByteArray::number(channel.jointIndex());
        print((index > 0 ? "," : "") + head + ", \"values\": [");
        for (qsizetype i = 0; i < times.size(); ++i)
            print((i > 0 ? ", [" : "[") + numbersAt(channel, times[i], "null") + ']');
        print("]}");
        progress.set(double(index + 1) / double(clip.channels().size()));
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
    Progress progress("Sampling", !isTerminal(stdout));
    if (format == u"csv")
        printCsv(clip, times, progress);
    else
        printJson(clip, file.nodes, times, progress);
}

} // namespace ClipKit::Cli
