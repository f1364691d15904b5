#include "tools/clipkit/arguments.h"

#include "clip/nearestname.h"

#include <cmath>

namespace ClipKit::Cli {
namespace {

double numberOf(const QString &text, const QString &option)
{
    bool ok = false;
    const double number = text.toDouble(&ok);
    if (!ok || !std::isfinite(number))
        Arguments::refuse(
            QStringLiteral("--%1: \"%2\" is not a number such as 0.5").arg(option, text));
    return number;
}

} // namespace

QList<QCommandLineOption> commonOptions()
{
    return {{"animation", "Only this animation. Without it, sample and plot take the first.",
             "NAME|INDEX"},
            {"allow-outside-buffers", "Let a glTF file use buffers outside its folder."},
            {"time-column", "The heading or the number of a table's time.", "NAME"},
            {"time-unit",
             "The unit of a table's time: s, ms, us, ns, min, h, d, or a rate such as 30fps.",
             "UNIT"}};
}

Arguments::Arguments(const QStringList &words, const Usage &usage)
{
    for (const QCommandLineOption &option : usage.options + commonOptions()) {
        m_known.append(option.names());
        m_parser.addOption(option);
    }
    // The parser skips the first word, as a program's name.
    if (!m_parser.parse(words)) {
        const QStringList unknown = m_parser.unknownOptionNames();
        refuse(unknown.isEmpty()
                   ? m_parser.errorText()
                   : QStringLiteral("%1 has no option \"%2\"").arg(words.first(), unknown.first())
                       + Internal::suggestion(unknown.first(), m_known));
    }
    if (m_parser.positionalArguments().size() != usage.files.size())
        refuse(QStringLiteral("%1 takes %2").arg(words.first(), usage.files.join(u" and ")));
}

bool Arguments::has(const QString &option) const
{
    return m_known.contains(option) && m_parser.isSet(option);
}

QString Arguments::text(const QString &option) const
{
    return has(option) ? m_parser.value(option) : QString();
}

std::optional<double> Arguments::number(const QString &option) const
{
    return has(option) ? std::optional(numberOf(text(option), option)) : std::nullopt;
}

QList<double> Arguments::numbers(const QString &option) const
{
    QList<double> list;
    for (const QString &item : m_parser.values(option).join(u',').split(u','))
        list.append(numberOf(item, option));
    return list;
}

void Arguments::refuse(const QString &message)
{
    throw Failure{message + "\n\"clipkit --help\" shows how to use it", ExitStatus::BadUsage};
}

} // namespace ClipKit::Cli
