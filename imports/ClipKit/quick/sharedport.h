#pragma once

#include "ClipKit/nesting/innerclips.h"
#include "porting/pastedanimation.h"

namespace ClipKit::Qml {

/// One loop of a port as a clip, for other players to use. In a Qt 3D scene the clip is a node, and
/// has a mapper.
class SharedPort : public ClipKit::Qml::ChannelSource
{
public:
    /// Neither is complete yet. `clip` is a child of `root`, or `root` itself.
    struct Objects
    {
        QPointer<QObject> root;
        QPointer<QObject> clip;
        QPointer<QObject> mapper = {};
    };
    /// Gives none if the owner is not in a scene. ClipKit.Qt3D sets it as it is loaded.
    using NodeMaker = Objects (*)(QObject *owner);
    CLIPKIT_QML_EXPORT static void setNodeMaker(NodeMaker maker);

    SharedPort(QObject *owner, Internal::PastedAnimation &pasted);
    ~SharedPort() override { delete m_objects.root; }

    QObject *clip() const { return m_objects.clip; }
    QObject *mapper() const { return m_objects.mapper; }
    /// The port as it is played, and what it was read with.
    void setPort(const Internal::Port &port, const Internal::PortOptions &options);

    Result<ClipContent> produce(const ClipSettings &settings) override;
    const QObject *culprit(const Diagnostic & /*diagnostic*/) const override { return parent(); }
    QList<Clip *> innerClips() const override { return m_inner.clips(); }

private:
    Internal::PastedAnimation &m_pasted;
    Objects m_objects;
    Internal::Port m_port;
    Internal::PortOptions m_options;
    InnerClips m_inner{this};
};

} // namespace ClipKit::Qml
