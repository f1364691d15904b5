#pragma once

#include <ClipKit/Pose>

#include <QtGui/QImage>

#include <optional>

namespace ClipKit {

/// A rig with meshes and glTF's core materials. It never changes, so copies are cheap and any
/// thread may use one.
class CLIPKIT_CORE_EXPORT Model
{
public:
    /// Of all attachments together.
    static constexpr qsizetype MaximumVertexCount = 1 << 23;
    static constexpr qsizetype MaximumPrimitiveCount = 1 << 14;
    /// Of all skins together.
    static constexpr qsizetype MaximumJointCount = 1 << 16;
    /// Vertices times morph targets, in one primitive.
    static constexpr qsizetype MaximumMorphSize = 1 << 23;
    static constexpr int MaximumTextureSide = 8192;

    enum class Alpha : quint8 { Opaque, Mask, Blend };
    enum class Wrap : quint8 { Repeat, Clamp, Mirror };
    enum class Topology : quint8 { Points, Lines, Triangles };
    enum Map : quint8 { BaseColorMap, MetalRoughMap, NormalMap, OcclusionMap, EmissiveMap };

    struct Texture
    {
        QImage image = {};   ///< Null for none.
        int coordinates = 0; ///< Which of a primitive's two sets.
        std::array<Wrap, 2> wrap = {};
        bool smooth = true;
        QVector2D offset = {};
        float rotation = 0; ///< In radians.
        QVector2D scale = {1, 1};
    };

    /// The members, their defaults and the linear colours are glTF's.
    struct Material
    {
        QVector4D baseColor = {1, 1, 1, 1};
        float metallic = 1;
        float roughness = 1;
        QVector3D emissive = {};
        float emissiveStrength = 1;
        float normalScale = 1;
        float occlusionStrength = 1;
        Alpha alpha = Alpha::Opaque;
        float alphaCutoff = 0.5F;
        bool doubleSided = false;
        bool unlit = false;
        std::array<Texture, 5> textures = {}; ///< By Map.
        QString name = {};
        /// The extensions that the file gives it, and that are not drawn.
        QStringList undrawn = {};
    };

    /// What a VRM avatar does at an expression's full weight.
    struct Expression
    {
        /// In the order of `overrides`.
        enum Group : quint8 { Blink, Mouth, Gaze, Other };
        /// What it does to the expressions of another group.
        enum class Override : quint8 { None, Block, Blend };

        struct Morph
        {
            int node = 0;
            int target = 0;
            float weight = 1;
        };
        /// What a material's colours and texture transforms become.
        struct Look
        {
            int material = 0;
            std::optional<QVector4D> baseColor = {};
            std::optional<QVector3D> emissive = {};
            std::optional<QVector2D> offset = {};
            std::optional<QVector2D> scale = {};
        };

        QString name;
        QList<Morph> morphs = {};
        QList<Look> looks = {};
        bool isBinary = false;
        Group group = Other;
        std::array<Override, 3> overrides = {};
    };

    /// A node that swings after what it hangs from, with VRM's settings.
    struct SpringJoint
    {
        int node = 0;
        /// The end that swings, in the node's own space.
        QVector3D tail = {};
        float stiffness = 1;
        float drag = 0.4F;
        /// In the scene's axes.
        QVector3D gravity = {};
        float radius = 0;
        /// The node whose motion it does not feel, or -1.
        int center = -1;
        QList<int> colliders = {};
    };

    /// A capsule in a node's space that keeps springs out. It is a sphere if its ends are alike.
    struct Collider
    {
        int node = 0;
        QVector3D start = {};
        QVector3D end = {};
        float radius = 0;
    };

    /// A node that turns with another, as VRMC_node_constraint says.
    struct Follower
    {
        enum Kind : quint8 { Rotation, Roll, Aim };

        int node = 0;
        int source = 0;
        Kind kind = Rotation;
        QVector3D axis = {};
        float weight = 1;
    };

    /// How an avatar's eyes follow its gaze.
    struct Eyes
    {
        /// A gaze of `input` degrees or more gives `output`: degrees, or an expression's weight.
        struct Range
        {
            float input = 90;
            float output = 10;
        };

        bool areExpressions = false;
        /// From the head, in its space.
        QVector3D offset = {};
        Range inner = {};
        Range outer = {};
        Range down = {};
        Range up = {};
    };

    /// A perspective camera, which looks along its node's -z.
    struct Camera
    {
        int node = 0;
        int index = 0;         ///< Among the file's cameras.
        float fieldOfView = 0; ///< From top to bottom, in radians.
    };

    struct Influence
    {
        quint32 joint = 0; ///< Among the skin's.
        float weight = 0;
    };

    /// Offsets from the vertices.
    struct MorphTarget
    {
        QList<QVector3D> positions;
        QList<QVector3D> normals = {};
    };

    /// Each list of vertex data is empty, or has an entry for every position.
    struct Primitive
    {
        Topology topology = Topology::Triangles;
        QList<quint32> indices = {};
        QList<QVector3D> positions = {};
        QList<QVector3D> normals = {};
        QList<QVector4D> tangents = {};
        std::array<QList<QVector2D>, 2> textureCoordinates = {};
        QList<QVector4D> colors = {};
        /// As many for every vertex. create() leaves four or eight, heaviest first, that sum to 1.
        QList<Influence> influences = {};
        QList<MorphTarget> morphTargets = {};
        int material = -1; ///< -1 for glTF's default.

        qsizetype influencesPerVertex() const { return influences.size() / positions.size(); }
    };

    using Mesh = QList<Primitive>;

    /// A mesh that a node shows. Where a skin bends it, the node's own transform plays no part.
    struct Attachment
    {
        int node = 0;
        int mesh = 0;
        int skin = -1;
    };

    struct Parts
    {
        Rig rig;
        QList<Mesh> meshes = {};
        QList<Material> materials = {};
        QList<Attachment> attachments = {};
        /// They start out hidden, with all that is below them.
        QList<int> hiddenNodes = {};
        QList<Expression> expressions = {};
        QList<Camera> cameras = {};
        QList<SpringJoint> springs = {};
        QList<Collider> colliders = {};
        /// They are applied in this order.
        QList<Follower> followers = {};
        std::optional<Eyes> eyes = {};
    };

    /// A null model, which has a null rig.
    Model() = default;
    /// An index out of range, a list of the wrong length or a size past the limits is an error.
    static Result<Model> create(Parts parts);

    bool isNull() const { return !d; }
    const Parts &parts() const;
    const Rig &rig() const { return parts().rig; }
    const Material &materialOf(const Primitive &primitive) const;

    /// Where the vertices are in a pose of rig(), morphed and then skinned: attachment by
    /// attachment, and in each primitive by primitive.
    QList<QVector3D> verticesAt(const Pose &pose) const;

    /// Whether both are copies of one model.
    bool isSharedWith(const Model &other) const { return d == other.d; }

private:
    std::shared_ptr<const Parts> d;
};

} // namespace ClipKit
