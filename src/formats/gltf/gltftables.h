#pragma once

#include "formats/text/jsonnode.h"

#include <array>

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

/// Where our component stands among glTF's: its quaternions are x, y, z, w.
inline qsizetype gltfSlot(ChannelType type, qsizetype component)
{
    return type == ChannelType::Quaternion ? (component + 3) % 4 : component;
}

enum class GltfComponent : quint16 {
    Byte = 5120,
    UnsignedByte,
    Short,
    UnsignedShort,
    Int,
    UnsignedInt,
    Float
};

inline qsizetype sizeOf(GltfComponent type)
{
    return type < GltfComponent::Short ? 1 : type < GltfComponent::Int ? 2 : 4;
}

/// A glTF file's two long lists, in a tenth of the room that they take as JSON. Every index in them
/// is in range. An entry that cannot be read has a fault, which spoils only what uses it.
struct GltfTables
{
    struct Start
    {
        int view = -1;
        int offset = 0;
    };

    struct Accessor
    {
        int count = 0;
        quint8 width = 0;
        bool isNormalized = false;
        GltfComponent component = GltfComponent::Float;
        Start dense = {};
        int sparseCount = 0;
        GltfComponent sparseIndexType = GltfComponent::UnsignedInt;
        Start sparseIndices = {};
        Start sparseValues = {};
    };

    struct Channel
    {
        int node = -1;
        int input = 0;
        int output = 0;
        Interpolation interpolation = Interpolation::Linear;
        const GltfPath *path = nullptr;
    };

    struct Animation
    {
        QString name;
        /// Those that we read.
        QList<Channel> channels;
        QStringList warnings;
        QString fault;
    };

    GltfTables() = default;
    explicit GltfTables(const JsonNode &root);

    QList<Accessor> accessors;
    QHash<int, QString> accessorFaults;
    QList<Animation> animations;
};

/// Whether an entry of an animation's `channels` is one that we read.
bool isCoreChannel(const QJsonValue &channel);

} // namespace ClipKit::Internal
