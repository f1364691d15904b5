#pragma once

#include "ClipKit/qmlglobal.h"
#include "clip/backgroundjob.h"

#include <ClipKit/CompiledClip>

#include <QtCore/QUrl>

#include <functional>
#include <memory>

namespace ClipKit::Internal {
class SharedFile;
}

namespace ClipKit::Qml {

class FileWatch;

/// Relative to the QML file that has `object`, if there is one.
CLIPKIT_QML_EXPORT QUrl absoluteUrl(const QUrl &url, const QObject *object);

/// The file behind a clip's `source`, which it shares with all the file's other users.
class CLIPKIT_QML_EXPORT ClipSource
{
public:
    /// An index of 0 or more wins over a name; with neither, it is the first animation.
    struct Request
    {
        QUrl url; ///< Absolute.
        QString name = {};
        int index = -1;

        bool operator==(const Request &) const = default;
    };

    struct Loaded
    {
        Request request = {};
        QString path = {};
        std::shared_ptr<const Internal::SharedFile> file = {};
        Diagnostics fileWarnings = {};
        QStringList names = {};
        qsizetype index = -1;
        Result<AnimationClip> clip = Diagnostics();

        /// The file's own compilation, if that is just as the file has it. On any thread.
        Result<CompiledClip> compile(const AnimationClip &value) const;
    };

    /// `outdated` is called when get() has something new to give.
    explicit ClipSource(std::function<void()> outdated);

    /// Null while it is read in the background.
    const Loaded *get(const Request &request, bool asynchronous);
    void waitForLoading() { m_background.wait(); }
    /// The next get() looks at the disk again.
    void forget();
    /// Lets go of the file.
    void clear();
    void setWatching(bool watching);

    /// What get() last gave.
    const Loaded &latest() const { return m_latest; }
    QStringList animationNames() const { return m_latest.names; }

private:
    void accept(const Loaded &loaded);
    void updateWatch();

    std::function<void()> m_outdated;
    Loaded m_latest;
    bool m_isStale = true;
    std::optional<Request> m_pending;
    Internal::BackgroundJob<Loaded> m_background{m_outdated};
    bool m_isWatching = false;
    std::shared_ptr<FileWatch> m_watch;
    /// The receiver of the watch's signal.
    std::unique_ptr<QObject> m_listener;
};

} // namespace ClipKit::Qml
