#pragma once

#include "formats/gltf/glb.h"
#include "formats/reading.h"

#include <QtCore/QHash>
#include <QtCore/QJsonObject>

#include <tiny_gltf.h>

namespace ClipKit::Internal {

/// The properties that glTF animates, with our names for them.
struct GltfPath
{
    const char *path;
    const char *channelName;
    ChannelType type;
    const char *accessorType;
};

inline constexpr std::array GltfPaths{
    GltfPath{"translation", "Location", ChannelType::Vector3D, "VEC3"},
    GltfPath{"rotation", "Rotation", ChannelType::Quaternion, "VEC4"},
    GltfPath{"scale", "Scale", ChannelType::Vector3D, "VEC3"},
    GltfPath{"weights", "Weights", ChannelType::List, "SCALAR"}};

/// Null for a path that an extension defines.
const GltfPath *findGltfPath(const QString &path);
/// Whether an entry of an animation's `channels` is one that we read.
bool isCoreChannel(const QJsonValue &channel);

/// Where our component stands among glTF's: its quaternions are x, y, z, w.
inline qsizetype gltfSlot(ChannelType type, qsizetype component)
{
    return type == ChannelType::Quaternion ? (component + 3) % 4 : component;
}

/// A parsed glTF file. Every index in model() is in range.
///
/// tinygltf only sees what animation needs. Meshes, images and buffers are kept from it, so that
/// it opens no file, and a missing texture or an unknown compression does no harm.
class GltfDocument
{
public:
    GltfDocument(QByteArray data, Reading &reading);

    const QJsonObject &json() const { return m_json; }
    const tinygltf::Model &model() const { return m_model; }
    Reading &reading() const { return m_reading; }

    /// Loaded when first asked for, and exactly as long as its byteLength.
    QByteArray buffer(int index);
    /// False for the stand-in buffers of compression extensions.
    bool hasContent(int bufferIndex) const;
    /// The file of an entry of "images". It is only ever shown, so it may be in any folder.
    QByteArray imageData(int index);

private:
    QByteArray loadUri(const QString &uri, const QString &place, bool mayBeOutside);

    Reading &m_reading;
    QByteArray m_data;
    GlbChunks m_chunks;
    QJsonObject m_json;
    tinygltf::Model m_model;
    QHash<int, QByteArray> m_buffers;
};

/// The clips of a document, in the order of its animations, and its nodes.
ClipFile readGltfClips(GltfDocument &document);

} // namespace ClipKit::Internal
