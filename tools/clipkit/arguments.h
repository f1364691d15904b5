#pragma once

#include "tools/clipkit/console.h"

#include <QtCore/QCommandLineParser>

namespace ClipKit::Cli {

/// What a command takes.
struct Usage
{
    QString name;
    QStringList files;
    QString summary;
    /// Beyond commonOptions().
    QList<QCommandLineOption> options = {};
};

QList<QCommandLineOption> commonOptions();

/// What follows a command's name. Whatever is wrong with it is a Failure with BadUsage.
class Arguments
{
public:
    Arguments(const QStringList &words, const Usage &usage);

    QString file(qsizetype index) const { return m_parser.positionalArguments().at(index); }
    bool has(const QString &option) const;
    QString text(const QString &option) const;
    /// Finite, and with a decimal point in any locale.
    std::optional<double> number(const QString &option) const;
    QList<double> numbers(const QString &option) const;

    [[noreturn]] static void refuse(const QString &message);

private:
    QCommandLineParser m_parser;
    QStringList m_known;
};

} // namespace ClipKit::Cli
