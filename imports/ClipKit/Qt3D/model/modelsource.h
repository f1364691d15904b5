#pragma once

#include "ClipKit/clip/clip.h"

#include <ClipKit/CompiledClip>
#include <ClipKit/ModelEntity>

#include <QtCore/QUrl>

namespace ClipKit::Qml {

/// The file behind the `source` of a ModelEntity or Crowd. A failed load keeps the last good one.
class ModelSource : public QObject
{
    Q_OBJECT

public:
    /// Faults are reported at `face`, and URLs resolved in its context.
    explicit ModelSource(QObject *face) : m_face(face) { }

    void load(const QUrl &url, bool asynchronous);

    ModelEntity::Status status() const { return m_status; }
    const QString &errorString() const { return m_errorString; }
    const Model &model() const { return m_loaded.model; }
    QStringList animationNames() const;
    Result<CompiledClip> animation(const QVariant &nameOrIndex) const;
    /// It keeps its identity, and is of whichever file model() is.
    Clip *clip(const QVariant &nameOrIndex);

Q_SIGNALS:
    /// Before the clips become another model's.
    void modelLeaving();
    void changed();

private:
    struct Loaded
    {
        QUrl url;
        std::shared_ptr<const Internal::SharedFile> file;
        Model model;
    };

    static Result<Loaded> read(const QUrl &url);
    void finish(const Result<Loaded> &result);
    void giveSource(Clip *clip) const;

    QObject *m_face;
    Loaded m_loaded;
    /// By name, or else by index.
    QHash<std::pair<QString, int>, QPointer<Clip>> m_clips;
    Reporter m_reporter;
    ModelEntity::Status m_status = ModelEntity::Null;
    QString m_errorString;
    BackgroundJob<Result<Loaded>> m_background{[this] {
        if (const auto loaded = m_background.take())
            finish(*loaded);
    }};
};

} // namespace ClipKit::Qml
