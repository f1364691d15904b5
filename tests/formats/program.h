#pragma once

#include <QtCore/QProcess>
#include <QtCore/QTemporaryDir>

namespace Testing {

/// For tests that run the clipkit command in a folder of their own.
class ProgramUser
{
protected:
    struct Outcome
    {
        int status;
        QString output;
        QString errors;
    };

    /// With no display, and no help in finding the QML modules.
    Outcome run(const QStringList &arguments) const
    {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const char *name : {"DISPLAY", "QT_QPA_PLATFORM", "QML_IMPORT_PATH"})
            environment.remove(name);
        QProcess process;
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(m_folder.path());
        process.start(CLIPKIT_PROGRAM, arguments);
        const bool ended =
            process.waitForFinished(60'000) && process.exitStatus() == QProcess::NormalExit;
        return {ended ? process.exitCode() : -1, process.readAllStandardOutput(),
                process.readAllStandardError()};
    }

    QTemporaryDir m_folder;
};

} // namespace Testing
