#pragma once

#include "clip/backgroundjob.h"
#include "model/modelsource.h"

#include <QtCore/QLoggingCategory>

namespace ClipKit::Internal {

class SharedFile;

CLIPKIT_MODELS_EXPORT const QLoggingCategory &modelLog();

/// The file at an absolute URL, which messages call `property`. Any thread may call this.
CLIPKIT_MODELS_EXPORT Result<std::shared_ptr<const SharedFile>> openUrl(const QUrl &url,
                                                                        const QString &property);

/// The inside of a ModelSource, which also speaks for the model or the crowd.
class CLIPKIT_MODELS_EXPORT ModelLoader
{
public:
    /// What may be wrong, each by itself.
    enum Topic : quint8 { File, Clips, Drawing, TopicCount };

    /// What QML does in its own way.
    class CLIPKIT_MODELS_EXPORT Host
    {
    public:
        virtual ~Host() = default;
        /// Until then nothing is loaded.
        virtual bool isComplete() const { return true; }
        virtual QUrl resolved(const QUrl &url) const { return url; }
        /// A null culprit is the model itself.
        virtual void warn(const QString &message, const QObject *culprit) const;
        /// Warns of them all, and returns the errors.
        virtual QStringList report(Topic topic, const Diagnostics &diagnostics);
        virtual void fileChanged() { }
    };

    struct Loaded
    {
        QUrl url;
        std::shared_ptr<const SharedFile> file;
        Model model;
    };

    ModelLoader(ModelSource &source, QObject *face) : m_source(source), m_face(face) { }
    static ModelLoader &of(const ModelSource &source) { return *source.m_loader; }

    QObject *face() const { return m_face; }
    /// Null for the plain one.
    void setHost(Host *host) { m_host = host ? host : &m_plainHost; }
    void warn(const QString &message, const QObject *culprit = nullptr) const
    {
        m_host->warn(message, culprit);
    }
    /// Emits one of the face's signals. Those that return a bool return false if a handler has
    /// deleted the face.
    bool announce(const char *signal) const;

    void load();
    const Loaded &loaded() const { return m_loaded; }
    /// An error among them makes the status Error, until the topic is given others.
    bool setFaults(Topic topic, const Diagnostics &diagnostics);
    /// For a model that came from no file.
    bool setStatus(ModelSource::Status status);

private:
    friend class ClipKit::ModelSource;

    void finish(const Result<Loaded> &result);
    bool publish();

    ModelSource &m_source;
    QObject *m_face;
    Host m_plainHost;
    Host *m_host = &m_plainHost;
    QUrl m_url;
    Loaded m_loaded;
    bool m_isAsynchronous = false;
    /// While a new model is being put in place, which is done before the status says so.
    bool m_isFinishing = false;
    ModelSource::Status m_progress = ModelSource::Null;
    std::array<QStringList, TopicCount> m_errors;
    ModelSource::Status m_status = ModelSource::Null;
    QString m_errorString;
    BackgroundJob<Result<Loaded>> m_background{[this] {
        if (const auto loaded = m_background.take())
            finish(*loaded);
    }};
};

} // namespace ClipKit::Internal
