#pragma once

#include "support/accuracy.h"
#include "support/testing.h"

#include <ClipKit/ClipFile>

#include <QtCore/QJsonObject>

namespace Testing {

/// A file of tests/formats/data.
QString dataPath(const QString &name);
/// The paths of the reference files that match, in one of their folders.
QStringList sharedFiles(const QString &folder, const QStringList &patterns);
/// Returns the path.
QString writeFile(const QString &path, const QByteArray &content);
/// A fixture with the first `before` replaced. It fails the test if there is none.
QByteArray edited(const QString &name, const QByteArray &before, const QByteArray &after);

/// Of a .gltf or a .glb file.
QJsonObject gltfJsonOf(const QByteArray &data);

/// All the messages, one a line.
QString messagesOf(const ClipKit::Diagnostics &diagnostics);

ClipKit::Result<ClipKit::ClipFile> roundTrip(const ClipKit::ClipFile &file,
                                             ClipKit::ClipFormat format,
                                             const ClipKit::WriteOptions &options = {});

/// The worst Accuracy::errorOf() among the channels, which go by position: up to 1 is good enough.
double worstErrorBetween(const ClipKit::AnimationClip &exact, const ClipKit::AnimationClip &other);

} // namespace Testing

#define VERIFY_VALUE(actual, expected) VERIFY_NEAR(Testing::distance(actual, expected), 0, 1e-4)
