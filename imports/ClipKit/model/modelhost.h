#pragma once

#include "ClipKit/clip/clip.h"
#include "model/modelloader.h"

namespace ClipKit::Qml {

/// What a model or a crowd has in QML, on either scene graph: URLs relative to its file, warnings
/// that say where it stands, and animations that are objects.
class CLIPKIT_QML_EXPORT ModelHost : public QObject, private Internal::ModelLoader::Host
{
public:
    explicit ModelHost(ModelSource &source);
    ~ModelHost() override;

    /// `written` is the object that the user wrote.
    void classBegin(QObject *written);
    void componentComplete();
    /// It keeps its identity, and is of whichever file is loaded.
    Clip *clip(const QVariant &nameOrIndex);

protected:
    Internal::ModelLoader &loader() const { return m_loader; }

private:
    bool isComplete() const override { return m_isComplete; }
    QUrl resolved(const QUrl &url) const override { return absoluteUrl(url, m_written); }
    void warn(const QString &message, const QObject *culprit) const override;
    QStringList report(Internal::ModelLoader::Topic topic, const Diagnostics &diagnostics) override;
    void fileChanged() override;
    void giveSource(Clip *clip) const;

    Internal::ModelLoader &m_loader;
    QObject *m_written;
    /// By name, or else by index.
    QHash<std::pair<QString, int>, QPointer<Clip>> m_clips;
    std::array<Reporter, Internal::ModelLoader::TopicCount> m_reporters;
    bool m_isComplete = true;
};

} // namespace ClipKit::Qml
