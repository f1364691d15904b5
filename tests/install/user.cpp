#include "install/user.h"

#include <QtCore/QDirIterator>

namespace Testing {

void startAsUser(QProcess &process, const QStringList &command, const QString &folder)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.remove("QML_IMPORT_PATH");
    environment.insert("QT_FORCE_STDERR_LOGGING", "1");
    process.setProcessEnvironment(environment);
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.setWorkingDirectory(folder);
    process.start(command.first(), command.mid(1));
}

Outcome runAsUser(const QStringList &command, const QString &folder)
{
    QProcess process;
    startAsUser(process, command, folder);
    const bool isBuilding = command.contains("--build") || command.first() == Setup::CPack;
    if (!process.waitForFinished(isBuilding ? -1 : 240'000))
        return {false, command.first() + ": " + process.errorString() + '\n' + process.readAll()};
    return {process.exitStatus() == QProcess::NormalExit && process.exitCode() == 0,
            process.readAll()};
}

QString freshFolder(const QString &name)
{
    QDir folder(QDir(Setup::Work).filePath(name));
    folder.removeRecursively();
    folder.mkpath(".");
    return folder.path();
}

void writeFile(const QString &path, const QString &text)
{
    QFile file(path);
    QVERIFY2(file.open(QIODevice::WriteOnly), qPrintable(path));
    file.write(text.toUtf8());
}

QStringList filesBelow(const QString &folder, const QStringList &patterns)
{
    QStringList paths;
    for (QDirIterator it(folder, patterns, QDir::Files, QDirIterator::Subdirectories);
         it.hasNext();)
        paths.append(it.next());
    paths.sort();
    return paths;
}

Outcome configureProject(const QString &source, const QString &build, const QStringList &arguments)
{
    return runAsUser(QStringList{Setup::CMake, "-C", Setup::UserCache, "-S", source, "-B", build}
                     + arguments);
}

Outcome buildProject(const QString &source, const QString &build, const QStringList &arguments)
{
    const Outcome configured = configureProject(source, build, arguments);
    if (!configured.succeeded)
        return configured;
    return runAsUser({Setup::CMake, "--build", build, "--parallel", "2"});
}

QStringList remarks(const QString &output)
{
    QStringList lines = output.split('\n', Qt::SkipEmptyParts);
    lines.removeIf([](const QString &line) { return line.contains("Initializing RHI with"); });
    return lines;
}

QStringList captures(const QString &text, const QString &pattern)
{
    QStringList found;
    const QRegularExpression expression(pattern, QRegularExpression::MultilineOption);
    for (const QRegularExpressionMatch &match : expression.globalMatch(text))
        found.append(match.captured(1));
    return found;
}

} // namespace Testing
