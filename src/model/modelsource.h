#pragma once

#include <ClipKit/CompiledClip>
#include <ClipKit/Model>

#include <QtCore/QUrl>
#include <QtCore/QVariant>

#ifdef CLIPKIT_BUILDING_MODELS
#define CLIPKIT_MODELS_EXPORT CLIPKIT_EXPORTED
#else
#define CLIPKIT_MODELS_EXPORT CLIPKIT_IMPORTED
#endif

namespace ClipKit {

namespace Internal {
class ModelLoader;
}

/// The file behind a model or a crowd. A failed load keeps the last good one. Warnings go to the
/// category "clipkit.model".
class CLIPKIT_MODELS_EXPORT ModelSource
{
public:
    enum Status { Null, Ready, Loading, Error };

    virtual ~ModelSource();
    Q_DISABLE_COPY_MOVE(ModelSource)

    QUrl source() const;
    void setSource(const QUrl &url);
    bool isAsynchronous() const;
    void setAsynchronous(bool asynchronous);
    Status status() const;
    QString errorString() const;

    QStringList animationNames() const;
    Result<AnimationClip> clip(const QVariant &nameOrIndex) const;
    /// Shared by all who play it.
    Result<CompiledClip> compiledClip(const QVariant &nameOrIndex) const;

protected:
    /// `face` is the object that this is a part of, and has the signals.
    explicit ModelSource(QObject *face);

private:
    friend class Internal::ModelLoader;

    /// Comes before the clips become another model's.
    virtual void releaseModel() { }
    virtual void takeModel(const Model &model) = 0;

    std::unique_ptr<Internal::ModelLoader> m_loader;
};

} // namespace ClipKit
