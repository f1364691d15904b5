#pragma once

#include "tools/editor/session/loading.h"

#include <QtCore/QSettings>
#include <QtQml/qqmlregistration.h>

namespace ClipKit::EditorApp {

/// What is remembered from one run to the next.
class Preferences : public QObject
{
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The session has it.")
    Q_PROPERTY(QStringList recentFiles READ recentFiles NOTIFY recentFilesChanged)

public:
    /// The latest first.
    QStringList recentFiles() const { return m_settings.value("recentFiles").toStringList(); }
    void addRecentFile(const QString &path)
    {
        constexpr qsizetype Kept = 10;
        m_settings.sync(); // another editor may have added some
        QStringList paths = recentFiles();
        paths.removeAll(path);
        paths.prepend(path);
        setRecentFiles(paths.mid(0, Kept));
    }
    Q_INVOKABLE void clearRecentFiles() { setRecentFiles({}); }

    /// Only recent files have theirs kept.
    ClipChoice openClipOf(const QString &path) const
    {
        const QVariantList stored = m_settings.value("openClips").toMap().value(path).toList();
        return {stored.value(0).toInt(), stored.value(1).toString()};
    }
    void setOpenClip(const QString &path, const ClipChoice &choice)
    {
        QVariantMap all = m_settings.value("openClips").toMap();
        all.removeIf([recent = recentFiles()](QVariantMap::iterator entry) {
            return !recent.contains(entry.key());
        });
        all.insert(path, QVariantList{choice.index, choice.name});
        m_settings.setValue("openClips", all);
    }

    /// Of the window or a pane, in pixels.
    Q_INVOKABLE int size(const QString &name, int fallback) const
    {
        const int stored = m_settings.value("sizes/" + name).toInt();
        return stored > 0 ? stored : fallback;
    }
    Q_INVOKABLE void setSize(const QString &name, int pixels)
    {
        m_settings.setValue("sizes/" + name, pixels);
    }

Q_SIGNALS:
    void recentFilesChanged();

private:
    void setRecentFiles(const QStringList &paths)
    {
        m_settings.setValue("recentFiles", paths);
        Q_EMIT recentFilesChanged();
    }

    QSettings m_settings;
};

} // namespace ClipKit::EditorApp
