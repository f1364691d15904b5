#include "formats/gltf/vrmreactions.h"

#include "rig/spaces.h"
#include "rig/springs.h"

#include <QtCore/QJsonArray>
#include <QtCore/QJsonObject>

namespace ClipKit::Internal {
namespace {

float vrmAmount(const QJsonValue &json, double fallback)
{
    constexpr double Largest = 1e9;
    return float(std::clamp(json.toDouble(fallback), -Largest, Largest));
}

/// VRM 1 has lists, and VRM 0 objects.
QVector3D vrmVector(const QJsonValue &json, QVector3D vector = {})
{
    for (int axis = 0; axis < 3; ++axis)
        vector[axis] =
            vrmAmount(json.isArray() ? json[axis] : json[QString(QChar('x' + axis))], vector[axis]);
    return vector;
}

/// VRM 0 has its offsets as Unity does.
constexpr QVector3D FromUnity(1, 1, -1);

class ReactionReader
{
public:
    ReactionReader(Model::Parts &parts, Reading &reading) : m_parts(parts), m_reading(reading) { }

    void readSprings0(const QJsonValue &json)
    {
        for (const QJsonValue group : json[u"colliderGroups"].toArray()) {
            QList<int> &members = m_groups.emplace_back();
            for (const QJsonValue sphere : group[u"colliders"].toArray()) {
                const QVector3D offset = vrmVector(sphere[u"offset"]) * FromUnity;
                members += addCollider(group[u"node"], offset, offset, sphere[u"radius"]);
            }
        }
        QSet<int> swinging;
        for (const QJsonValue group : json[u"boneGroups"].toArray()) {
            const Model::SpringJoint like = jointOf(group, group, u"stiffiness");
            for (const QJsonValue bone : group[u"bones"].toArray()) {
                const int top = nodeOf(bone, "a spring");
                if (top < 0 || swinging.contains(top))
                    continue;
                for (const Model::SpringJoint &joint : springJointsFrom(m_parts.rig, top, like)) {
                    if (!swinging.contains(joint.node))
                        m_parts.springs.append(joint);
                    swinging.insert(joint.node);
                }
            }
        }
    }

    void readSprings1(const QJsonValue &json)
    {
        QList<QList<int>> colliders;
        for (const QJsonValue collider : json[u"colliders"].toArray()) {
            const bool isCapsule = collider[u"shape"][u"capsule"].isObject();
            const QJsonValue shape =
                collider[u"shape"][isCapsule ? QStringView(u"capsule") : QStringView(u"sphere")];
            const QVector3D start = vrmVector(shape[u"offset"]);
            colliders.append(addCollider(collider[u"node"], start,
                                         isCapsule ? vrmVector(shape[u"tail"]) : start,
                                         shape[u"radius"]));
        }
        m_groups.clear();
        for (const QJsonValue group : json[u"colliderGroups"].toArray())
            m_groups.append(chosenFrom(colliders, group[u"colliders"]));
        const Pose rest(m_parts.rig);
        for (const QJsonValue spring : json[u"springs"].toArray()) {
            const QJsonArray joints = spring[u"joints"].toArray();
            for (qsizetype i = 0; i + 1 < joints.size(); ++i) {
                Model::SpringJoint joint = jointOf(joints[i], spring, u"stiffness");
                joint.node = nodeOf(joints[i][u"node"], "a spring");
                const int end = nodeOf(joints[i + 1][u"node"], "a spring");
                if (isBelow(m_parts.rig, end, joint.node)) {
                    joint.tail = spaceBelow(rest, joint.node, end).translation();
                    m_parts.springs.append(joint);
                } else if (end >= 0 && joint.node >= 0) {
                    warn("a spring is left out, since its joints do not hang from each other");
                }
            }
        }
    }

    void readFollowers(const QJsonArray &nodes)
    {
        QMap<int, Model::Follower> waiting;
        for (int node = 0; node < std::min<qsizetype>(nodes.size(), m_parts.rig.nodeCount());
             ++node) {
            const QJsonValue all =
                nodes[node][u"extensions"][u"VRMC_node_constraint"][u"constraint"];
            using enum Model::Follower::Kind;
            for (const auto &[name, kind] :
                 {std::pair("rotation", Rotation), {"roll", Roll}, {"aim", Aim}}) {
                const QJsonValue json = all[QLatin1String(name)];
                const int source =
                    json.isObject() ? nodeOf(json[u"source"], "a node constraint") : -1;
                const QString axis = json[name + QStringLiteral("Axis")].toString();
                const QVector3D along(float(axis.endsWith(u'X')), float(axis.endsWith(u'Y')),
                                      float(axis.endsWith(u'Z')));
                if (source >= 0 && kind != Rotation && along.isNull())
                    warn("a node constraint is left out, since it has no axis");
                else if (source >= 0)
                    waiting.insert(node,
                                   {node, source, kind,
                                    axis.startsWith(u"Negative") ? -along : along,
                                    vrmAmount(json[u"weight"], 1)});
            }
        }
        // Each comes after those that move what it reads. A circle is cut where it is met.
        while (!waiting.isEmpty()) {
            for (QList path{waiting.take(waiting.firstKey())}; !path.isEmpty();) {
                if (const int first = neededBy(path.last(), waiting); first >= 0)
                    path.append(waiting.take(first));
                else
                    m_parts.followers.append(path.takeLast());
            }
        }
    }

private:
    int neededBy(const Model::Follower &follower, const QMap<int, Model::Follower> &waiting) const
    {
        if (follower.kind != Model::Follower::Aim)
            return waiting.contains(follower.source) ? follower.source : -1;
        for (const int end : {follower.source, follower.node}) {
            for (int node = m_parts.rig.parentOf(end); node >= 0;
                 node = m_parts.rig.parentOf(node)) {
                if (waiting.contains(node))
                    return node;
            }
        }
        return -1;
    }

    void warn(const QString &message)
    {
        if (m_warnings.contains(message))
            return;
        m_warnings.append(message);
        m_reading.warn(message);
    }

    int nodeOf(const QJsonValue &json, const char *owner)
    {
        if (const int node = json.toInt(-1); node >= 0 && node < m_parts.rig.nodeCount())
            return node;
        warn(owner + QStringLiteral(" is left out, since it names a node that is not there"));
        return -1;
    }

    /// Its index, or nothing.
    QList<int> addCollider(const QJsonValue &json, QVector3D start, QVector3D end,
                           const QJsonValue &radius)
    {
        const int node = nodeOf(json, "a collider");
        if (node < 0)
            return {};
        m_parts.colliders.append({node, start, end, vrmAmount(radius, 0)});
        return {int(m_parts.colliders.size()) - 1};
    }

    static QList<int> chosenFrom(const QList<QList<int>> &lists, const QJsonValue &indices)
    {
        constexpr qsizetype Most = 1024;
        QList<int> all;
        for (const QJsonValue index : indices.toArray())
            all += lists.value(index.toInt(-1)).mid(0, Most - all.size());
        return all;
    }

    Model::SpringJoint jointOf(const QJsonValue &own, const QJsonValue &chain,
                               QStringView stiffness) const
    {
        const int center = chain[u"center"].toInt(-1);
        return {.stiffness = vrmAmount(own[stiffness], 1),
                .drag = vrmAmount(own[u"dragForce"], 0.5),
                .gravity =
                    vrmVector(own[u"gravityDir"], {0, -1, 0}) * vrmAmount(own[u"gravityPower"], 0),
                .radius = vrmAmount(own[u"hitRadius"], 0),
                .center = center < m_parts.rig.nodeCount() ? std::max(center, -1) : -1,
                .colliders = chosenFrom(m_groups, chain[u"colliderGroups"])};
    }

    Model::Parts &m_parts;
    Reading &m_reading;
    /// The colliders of each of the file's groups.
    QList<QList<int>> m_groups;
    QStringList m_warnings;
};

std::optional<Model::Eyes> vrmEyesOf(const QJsonValue &extensions)
{
    const bool isOld = !extensions[u"VRMC_vrm"].isObject();
    const QJsonValue json =
        isOld ? extensions[u"VRM"][u"firstPerson"] : extensions[u"VRMC_vrm"][u"lookAt"];
    if (!json.isObject())
        return {};
    const bool areExpressions =
        json[u"lookAtTypeName"] == "BlendShape" || json[u"type"] == "expression";
    const auto range = [&](const char *name) {
        const QJsonValue map = json[QString(isOld ? "lookAt" : "rangeMap") + name];
        return Model::Eyes::Range{
            vrmAmount(isOld ? map[u"xRange"] : map[u"inputMaxValue"], 90),
            vrmAmount(isOld ? map[u"yRange"] : map[u"outputScale"], areExpressions ? 1 : 10)};
    };
    constexpr QVector3D Usual(0, 0.06F, 0);
    return Model::Eyes{areExpressions,
                       isOld ? vrmVector(json[u"firstPersonBoneOffset"], Usual) * FromUnity
                             : vrmVector(json[u"offsetFromHeadBone"], Usual),
                       range("HorizontalInner"),
                       range("HorizontalOuter"),
                       range("VerticalDown"),
                       range("VerticalUp")};
}

} // namespace

void readVrmReactions(const QJsonValue &root, Model::Parts &parts, Reading &reading)
{
    const QJsonValue extensions = root[u"extensions"];
    ReactionReader reader(parts, reading);
    if (extensions[u"VRMC_springBone"].isObject())
        reader.readSprings1(extensions[u"VRMC_springBone"]);
    else
        reader.readSprings0(extensions[u"VRM"][u"secondaryAnimation"]);
    reader.readFollowers(root[u"nodes"].toArray());
    parts.eyes = vrmEyesOf(extensions);
}

} // namespace ClipKit::Internal
