#pragma once

#include "rig/facechannels.h"

#include <QtCore/QJsonObject>
#include <QtCore/QMap>

namespace ClipKit::Internal {

/// The nodes by which a VRM animation gives what is no bone: an expression's weight is the x of its
/// node's translation, and the gaze is its node's rotation.
struct VrmFace
{
    QMap<QString, int> expressions = {};
    int gaze = -1;
    /// The eyes' place, from the head. It is only passed on.
    QJsonValue eyes = QJsonValue::Undefined;

    /// -1 for a channel that is neither.
    int nodeOf(const Channel &channel) const;
    /// What a channel that was read for this node means, if it is one of these.
    std::optional<Channel> channelFrom(const Channel &read, int node) const;
};

VrmFace vrmFaceOf(const QJsonValue &root);
/// By VRM 1's names, from VRM 0, VRM 1, a VRM animation or our own `extras`.
QMap<QString, int> humanoidOf(const QJsonValue &root);

/// The `extras` of a file that knows its bones, but need not stand as VRM says.
QJsonObject humanoidExtrasOf(const QMap<QString, int> &bones);
/// The extension VRMC_vrm_animation.
QJsonObject vrmAnimationJsonOf(const QMap<QString, int> &bones, const VrmFace &face);

} // namespace ClipKit::Internal
