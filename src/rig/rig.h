#pragma once

#include <ClipKit/Result>

#include <QtCore/QMap>
#include <QtGui/QMatrix4x4>
#include <QtGui/QQuaternion>

#include <memory>

namespace ClipKit {

namespace Internal {
struct RigData;
}

/// A node's place in its parent's space.
struct CLIPKIT_CORE_EXPORT Placement
{
    QVector3D translation = {};
    QQuaternion rotation = {};
    QVector3D scale = {1, 1, 1};

    QMatrix4x4 matrix() const;
    /// Shear is lost, and a mirror image is a negative scale along x.
    static Placement fromMatrix(const QMatrix4x4 &matrix);

    bool operator==(const Placement &) const = default;
};

/// What a clip is about: a tree of nodes, their rest pose, and the skins that they bend.
/// It never changes, so copies are cheap and any thread may use one. Nodes go by their index.
class CLIPKIT_CORE_EXPORT Rig
{
public:
    struct MorphTarget
    {
        QString name; ///< May be empty.
        float restWeight = 0;

        bool operator==(const MorphTarget &) const = default;
    };

    struct Node
    {
        QString name; ///< As in the file, where it may be missing or repeated.
        QList<int> children = {};
        Placement rest = {};
        QList<MorphTarget> morphTargets = {};
        /// Where the bone ends, in the node's own space, if a file says so without a child: BVH.
        QList<QVector3D> endSites = {};

        bool operator==(const Node &) const = default;
    };

    struct Skin
    {
        QList<int> joints;
        /// One for each joint. Those left out are the identity.
        QList<QMatrix4x4> inverseBindMatrices = {};

        bool operator==(const Skin &) const = default;
    };

    struct Parts
    {
        QList<Node> nodes;
        QList<Skin> skins = {};
        /// The tops of the scene, in order. Left empty, all the nodes that have no parent.
        QList<int> roots = {};
        /// The unnamed node that channels without a node are about, or -1.
        int subject = -1;
        /// Nodes by VRM's names for a humanoid's bones, where a file says so.
        QMap<QString, int> humanoid = {};

        bool operator==(const Parts &) const = default;
    };

    /// A null rig, which has no nodes.
    Rig() = default;
    /// An index out of range or a number that is not finite is an error. A link that would give a
    /// node two parents, or make it its own ancestor, is dropped with a warning.
    static Result<Rig> create(Parts parts);

    bool isNull() const { return !d; }
    const Parts &parts() const;
    const QList<Node> &nodes() const { return parts().nodes; }
    const QList<Skin> &skins() const { return parts().skins; }
    int nodeCount() const { return int(nodes().size()); }

    /// -1 for a root.
    int parentOf(int node) const;
    /// All the nodes, depth first, starting with those of the scene.
    const QList<int> &order() const;
    bool isInScene(int node) const;
    bool isJoint(int node) const;

    /// What Channel::node() is for this node: its name, unless an earlier node has that or it has
    /// none; then "Arm_7" or "node_7". For the subject it is empty.
    QString channelNode(int node) const;
    /// The node with this channelNode(), or -1.
    int indexOf(const QString &channelNode) const;

    /// Whether both are copies of one rig, which costs nothing to find out.
    bool isSharedWith(const Rig &other) const { return d == other.d; }
    bool operator==(const Rig &other) const { return d == other.d || parts() == other.parts(); }

private:
    friend struct Internal::RigData;
    std::shared_ptr<const Internal::RigData> d;
};

} // namespace ClipKit
