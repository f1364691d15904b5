#pragma once

#include <ClipKit/ClipFile>

namespace ClipKit::Cli {

enum class ExitStatus : quint8 { Done, BadInput, BadUsage };

/// Thrown by a command, and printed by main().
struct Failure
{
    QString message;
    ExitStatus status = ExitStatus::BadInput;
};

/// To standard output.
void print(const QByteArray &text);
/// Fails if anything that was printed could not be written.
void finishPrinting();
/// To standard error, behind the program's name.
void complain(const QString &message);

/// Prints the warnings, and fails with the errors.
void report(const Diagnostics &diagnostics, const QString &prefix = {});

template<typename T>
T reported(Result<T> result, const QString &prefix = {})
{
    report(result.diagnostics(), prefix);
    return std::move(result).value();
}

/// With control characters replaced, so that a name can neither steer a terminal nor break XML.
QString printable(QString text);

/// Pads the columns of these rows to line up.
QByteArray table(const QList<QStringList> &rows);

bool isTerminal(FILE *stream);

} // namespace ClipKit::Cli
