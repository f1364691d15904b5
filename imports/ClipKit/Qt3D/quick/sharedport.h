#pragma once

#include "ClipKit/Qt3D/animationclipnode.h"
#include "ClipKit/Qt3D/autochannelmapper.h"
#include "porting/port.h"

namespace ClipKit::Qml {

/// One loop of a port as a clip and a mapper, for other players to use.
class SharedPort : public ClipKit::Qml::ChannelSource
{
public:
    explicit SharedPort(Qt3DCore::QNode *owner);

    AnimationClipNode *clip() const { return m_clip; }
    AutoChannelMapper *mapper() const { return m_mapper; }
    void setPort(const Internal::Port &port);

    Result<ClipContent> produce(const ClipSettings &settings) override;
    const QObject *culprit(const Diagnostic & /*diagnostic*/) const override { return parent(); }

private:
    QPointer<AnimationClipNode> m_clip;
    QPointer<AutoChannelMapper> m_mapper;
    Internal::Port m_port;
};

} // namespace ClipKit::Qml
