#include "rig/anatomy.h"

#include "rig/retarget/bonename.h"
#include "rig/retarget/stance.h"
#include "rig/spaces.h"

namespace ClipKit::Internal {
namespace {

QMap<QString, int> vrmNamesOf(const Humanoid &body)
{
    QMap<QString, int> bones{{"hips", body.hips}, {"head", body.head}};
    const auto name = [&bones](const QString &prefix, const QStringList &names,
                               const QList<int> &nodes) {
        for (qsizetype i = 0; i < std::min(names.size(), nodes.size()); ++i)
            bones.insert(prefix + names[i], nodes[i]);
    };
    const QList<int> &spine = body.spine;
    name({}, {"spine", "chest", "upperChest"},
         spine.size() > 3 ? QList{spine.first(), spine[spine.size() / 2], spine.last()} : spine);
    name({}, {"neck"}, body.neck);
    for (size_t i = 0; i < 2; ++i) {
        const QString side = i == 0 ? "left" : "right";
        const Humanoid::Limb &arm = body.arms[i];
        const Humanoid::Limb &leg = body.legs[i];
        name(side, {"UpperArm", "LowerArm", "Hand", "Shoulder"},
             QList{arm.upper, arm.lower, arm.tip} + arm.girdle);
        name(side, {"UpperLeg", "LowerLeg", "Foot", "Toes"},
             QList{leg.upper, leg.lower, leg.tip} + leg.digits[0]);
        name(side + "Thumb", {"Metacarpal", "Proximal", "Distal"}, arm.digits[0]);
        for (qsizetype digit = 1; const char *finger : {"Index", "Middle", "Ring", "Little"})
            name(side + finger, {"Proximal", "Intermediate", "Distal"}, arm.digits[digit++]);
    }
    return bones;
}

void findFacing(Anatomy &anatomy, const Rig &rig, const Humanoid &body)
{
    // The rest of an animal, or of one who does not stand, only tells left from right.
    if (const Stance stance(rig, body, {}); stance.restStands) {
        anatomy.up = nearestAxis(stance.frame.conjugated() * anatomy.up);
        anatomy.forward =
            directionOf(across(stance.frame.conjugated() * anatomy.forward, anatomy.up));
        // Hips that are slightly askew, while the shoulders do not agree, are only sloppy.
        const QVector3D shoulders = anatomy.rest[size_t(body.arms[0].upper)].translation()
            - anatomy.rest[size_t(body.arms[1].upper)].translation();
        if (dot(anatomy.forward, nearestAxis(anatomy.forward)) > 0.999F
            && std::abs(dot(anatomy.forward, directionOf(shoulders))) > 1e-4F)
            anatomy.forward = nearestAxis(anatomy.forward);
        return;
    }
    const QVector3D left = anatomy.rest[size_t(body.legs[0].upper)].translation()
        - anatomy.rest[size_t(body.legs[1].upper)].translation();
    if (const QVector3D ahead = cross(left, anatomy.up); !ahead.isNull())
        anatomy.forward = nearestAxis(ahead);
}

/// The way that it is bent at rest, or else forwards for a leg and backwards for an arm.
QVector3D usualBendOf(const Anatomy &anatomy, const Pose &rest, const Anatomy::Limb &limb)
{
    const QVector3D end = spaceBelow(rest, limb.upper, limb.tip).translation();
    const QVector3D along = directionOf(end);
    const QVector3D bend = across(spaceBelow(rest, limb.upper, limb.lower).translation(), along);
    if (bend.length() > 0.01F * end.length())
        return directionOf(bend);
    const QVector3D up = anatomy.ownDirection(limb.upper, anatomy.up);
    const QVector3D forward = across(anatomy.ownDirection(limb.upper, anatomy.forward), along);
    if (forward.length() < 0.1F)
        return up;
    return directionOf(limb.isLeg || dot(up, along) < -0.9F ? forward : -forward);
}

void findLimbs(Anatomy &anatomy, const Rig &rig)
{
    std::vector<BoneName> names;
    for (const Rig::Node &node : rig.nodes())
        names.emplace_back(node.name);
    const auto at = [&](int node) { return anatomy.rest[size_t(node)].translation(); };
    // A twist bone says so, or has its parent's name as Rigify's do. Either way it lies in line.
    const auto boneAbove = [&](int below) {
        int node = rig.parentOf(below);
        for (int parent = rig.parentOf(node); parent >= 0; parent = rig.parentOf(node = parent)) {
            const BoneName &own = names[size_t(node)];
            const bool isTwist = own.part.contains(u"twist") || own.part.contains(u"roll")
                || own.part.contains(u'捩')
                || (own.part == names[size_t(parent)].part
                    && own.isOneOf({"upperarm", "forearm", "lowerarm", "thigh", "shin", "calf"}));
            const QVector3D bone = at(below) - at(parent);
            if (!isTwist
                || lengthOf(across(at(node) - at(parent), directionOf(bone)))
                    > 0.05F * lengthOf(bone))
                break;
        }
        return node;
    };
    for (int tip = 0; tip < rig.nodeCount(); ++tip) {
        int lower = boneAbove(tip);
        if (boneAbove(lower) < 0)
            lower = rig.parentOf(tip);
        anatomy.limbs.push_back(
            {boneAbove(lower), lower, tip, names[size_t(tip)].isOneOf({"foot", "ankle", "足首"})});
    }
    for (const QString &side : QStringList{"left", "right"}) {
        for (const auto &[kind, end] : {std::pair{"Arm", "Hand"}, {"Leg", "Foot"}}) {
            const Anatomy::Limb limb{anatomy.bones.value(side + "Upper" + kind, -1),
                                     anatomy.bones.value(side + "Lower" + kind, -1),
                                     anatomy.bones.value(side + end, -1), end[0] == 'F'};
            if (isBelow(rig, limb.tip, limb.lower) && isBelow(rig, limb.lower, limb.upper))
                anatomy.limbs[size_t(limb.tip)] = limb;
        }
    }
    const Pose rest(rig);
    for (Anatomy::Limb &limb : anatomy.limbs) {
        if (limb.upper >= 0)
            limb.usualBend = usualBendOf(anatomy, rest, limb);
    }
}

} // namespace

const Anatomy &Anatomy::of(const Rig &rig)
{
    const RigData &data = RigData::of(rig);
    std::call_once(data.anatomyIsKnown, [&] {
        Anatomy found;
        found.rest = Figure(Pose(rig)).world;
        const Result<Humanoid> body = Humanoid::of(rig);
        found.fault = body.errorString();
        if (body) {
            found.bones = vrmNamesOf(*body);
            findFacing(found, rig, *body);
        }
        found.bones.insert(rig.parts().humanoid);
        findLimbs(found, rig);
        data.anatomy = std::make_shared<const Anatomy>(std::move(found));
    });
    return *data.anatomy;
}

QVector3D Anatomy::ownDirection(int node, QVector3D direction) const
{
    return directionOf(Inverse(rest[size_t(node)]).vector(direction));
}

} // namespace ClipKit::Internal
