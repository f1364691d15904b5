#pragma once

#include "formats/writing.h"
#include "rig/model.h"

namespace ClipKit::Internal {

class GltfDocument;
class PackFile;

/// These refuse an extension that names none.
ClipFormat readableFormatOf(const QString &path);
ClipFormat writableFormatOf(const QString &path);
ClipFile decode(const QByteArray &data, ClipFormat format, Reading &reading);
QByteArray encode(const ClipFile &given, ClipFormat format, Writing &writing);

// Readers return valid clips, and writers are given valid ones. Both may throw a Refusal.

ClipFile readNative(const QByteArray &data, Reading &reading);
QByteArray writeNative(const ClipFile &file, Writing &writing);

/// Its clips are read one by one.
std::shared_ptr<const PackFile> openPack(const QByteArray &data, const Reading &reading);
ClipFile readPack(const QByteArray &data, Reading &reading);
QByteArray writePack(const ClipFile &file, Writing &writing);

ClipFile readQt3DJson(const QByteArray &data, Reading &reading);
QByteArray writeQt3DJson(const ClipFile &file, Writing &writing);

/// Tells .gltf from .glb by the content.
ClipFile readGltf(const QByteArray &data, Reading &reading);
Model readGltfModel(GltfDocument &document);
QByteArray writeGltf(const ClipFile &file, ClipFormat format, Writing &writing);
QByteArray writeVrma(const ClipFile &file, Writing &writing);

ClipFile readUnity(const QByteArray &data, Reading &reading);

ClipFile readCsv(const QByteArray &data, Reading &reading);

ClipFile readBvh(const QByteArray &data, Reading &reading);
QByteArray writeBvh(const ClipFile &file, Writing &writing);

QByteArray writeQml(const ClipFile &file, Writing &writing);

} // namespace ClipKit::Internal
