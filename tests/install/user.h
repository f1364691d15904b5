#pragma once

#include "install/setup.h"
#include "support/testing.h"

#include <QtCore/QProcess>
#include <QtCore/QRegularExpression>

// Doing what a user does: running commands, and building projects against ClipKit.
namespace Testing {

struct Outcome
{
    bool succeeded = false;
    /// Both channels.
    QString output;
};

/// Starts a command in an environment that does not lead to the build tree.
void startAsUser(QProcess &process, const QStringList &command, const QString &folder = {});
Outcome runAsUser(const QStringList &command, const QString &folder = {});

/// An empty folder of that name in the build tree. It is the same on every run, for ccache.
QString freshFolder(const QString &name);
void writeFile(const QString &path, const QString &text);
QStringList filesBelow(const QString &folder, const QStringList &patterns);

/// With this build's compiler and flags, and the installed ClipKit on the prefix path.
Outcome configureProject(const QString &source, const QString &build,
                         const QStringList &arguments = {});
Outcome buildProject(const QString &source, const QString &build,
                     const QStringList &arguments = {});

/// The lines of a program's output, without what Qt says of the graphics that it found.
QStringList remarks(const QString &output);
/// The first capture of each match. ^ and $ match at every line.
QStringList captures(const QString &text, const QString &pattern);

} // namespace Testing

#define VERIFY_SUCCEEDS(outcome)                                                                   \
    do {                                                                                           \
        const Testing::Outcome &checked = (outcome);                                               \
        if (!checked.succeeded)                                                                    \
            std::fputs(qPrintable(checked.output), stdout); /* too long for QVERIFY2 */            \
        QVERIFY2(checked.succeeded, #outcome);                                                     \
    } while (false)
