#pragma once

#include "tools/editor/session/loading.h"

#include <QtCore/QDateTime>
#include <QtCore/QLockFile>
#include <QtCore/QThreadPool>
#include <QtCore/QTimer>
#include <QtCore/QUrl>

#include <atomic>
#include <memory>

namespace ClipKit::EditorApp {

/// Keeps a copy of the document on disk for as long as it has unsaved changes. A lock beside the
/// copy tells other editors whether its owner is still running.
class Recovery : public QObject
{
    Q_OBJECT

public:
    struct Origin
    {
        /// The file that the work belongs to, if any, and its age as the work knew it.
        QUrl source;
        QDateTime age;
        ClipChoice openClip;
    };

    /// A copy that no running editor owns. It stays locked while this lives.
    struct Copy
    {
        QString stem;
        std::shared_ptr<QLockFile> lock;

        QString path() const { return stem + ".clipkit"; }
        Origin origin() const;
        void remove() const;
    };

    /// `sourceAge` is read whenever a copy is written.
    Recovery(ClipDocument &document, const QDateTime &sourceAge);
    ~Recovery() override;

    /// The newest first.
    static QList<Copy> abandonedCopies();
    /// Carries on with a copy that the document has just been reset to.
    void adopt(const Copy &copy);
    /// The user has let the changes go.
    void discard();

Q_SIGNALS:
    void failed(const QString &message);

private:
    void update();

    ClipDocument &m_document;
    const QDateTime &m_sourceAge;
    std::optional<Copy> m_own;
    QTimer m_delay;
    std::atomic<int> m_latest = 0;
    QThreadPool m_writer; // of one thread, so that writing and removing keep their order
};

} // namespace ClipKit::EditorApp
