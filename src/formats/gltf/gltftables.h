#pragma once

#include "formats/gltf/vrmtables.h"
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

/// KHR_node_visibility, which only a pointer can name.
inline constexpr GltfPath GltfVisibility{"extensions/KHR_node_visibility/visible", "Visible",
                                         ChannelType::Number, "SCALAR"};

/// In the order of Interpolation.
inline constexpr std::array GltfInterpolations{"CUBICSPLINE", "LINEAR", "STEP"};
/// The member of an animation's `extras` that holds markers.
inline constexpr const char *GltfMarkers = "clipkitMarkers";

/// What a channel animates: a path of a node, or else what a KHR_animation_pointer points at.
struct GltfProperty
{
    int node = -1;
    const GltfPath *path = nullptr;
    QString pointer = {};

    bool operator<(const GltfProperty &other) const
    {
        return std::tie(node, path, pointer) < std::tie(other.node, other.path, other.pointer);
    }
};

inline bool isVisibility(const Channel &channel)
{
    return channel.type() == ChannelType::Number
        && channel.name().compare(QLatin1String(GltfVisibility.channelName), Qt::CaseInsensitive)
        == 0;
}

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

/// What a normalised integer is divided by.
inline float largestOf(GltfComponent type)
{
    const bool isSigned = int(type) % 2 == 0;
    return float((qint64(1) << (8 * sizeOf(type) - (isSigned ? 1 : 0))) - 1);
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
        GltfProperty property = {};
        /// Among the animation's `channels`.
        int index = 0;
        int input = 0;
        int output = 0;
        Interpolation interpolation = Interpolation::Linear;
    };

    struct Animation
    {
        QString name;
        /// One for each of the clip's.
        QList<Channel> channels;
        QList<Marker> markers;
        QStringList warnings;
        QString fault;
    };

    GltfTables() = default;
    explicit GltfTables(const JsonNode &root);

    QList<Accessor> accessors;
    QHash<int, QString> accessorFaults;
    QList<Animation> animations;
    VrmFace face;
};

} // namespace ClipKit::Internal
