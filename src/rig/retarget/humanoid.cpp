#include "rig/retarget/humanoid.h"

#include "rig/pose.h"
#include "rig/retarget/bonename.h"
#include "rig/turns.h"

#include <algorithm>

namespace ClipKit::Internal {
namespace {

using Side = BoneName::Side;
using Parts = std::initializer_list<const char *>;

class Anatomist
{
public:
    Anatomist(const Rig &rig, QMap<int, QString> names) : m_rig(rig)
    {
        for (auto bone = rig.parts().humanoid.begin(); bone != rig.parts().humanoid.end(); ++bone)
            names.insert(bone.value(), bone.key());
        for (int node = 0; node < rig.nodeCount(); ++node)
            m_names.emplace_back(names.value(node, rig.nodes()[node].name));
        // BVH has no loose bones, so exporters lead to "Thigh" with a connector, "__Thigh".
        for (int node = 0; node < rig.nodeCount(); ++node) {
            const int parent = rig.parentOf(node);
            const QString &own = rig.nodes()[node].name;
            if (parent >= 0 && !names.contains(parent)
                && (rig.nodes()[parent].name == "__" + own
                    || rig.nodes()[parent].name == u'_' + own))
                m_names[size_t(parent)].isHelper = true;
        }
    }

    Result<Humanoid> find()
    {
        Humanoid body;
        QStringList missing;
        for (const Side side : {Side::Left, Side::Right}) {
            const QString word = side == Side::Left ? "left " : "right ";
            if (!findLimb(body.arms[size_t(side)], side, {"hand", "wrist"},
                          {"upperarm", "uparm", "arm", "humerus"},
                          {"forearm", "lowerarm", "loarm", "elbow", "radius"}))
                missing.append(word + "hand");
            if (!findLimb(body.legs[size_t(side)], side, {"foot", "ankle"},
                          {"thigh", "upperleg", "upleg", "femur"},
                          {"shin", "calf", "lowerleg", "loleg", "knee", "tibia"}))
                missing.append(word + "foot");
        }
        if (!missing.isEmpty())
            return Diagnostic::error("it has no limb that ends in a " + missing.join(", a "));
        const int chest = commonAncestor(body.arms[0].upper, body.arms[1].upper);
        const int crotch = commonAncestor(body.legs[0].upper, body.legs[1].upper);
        body.hips = hipsAtOrAbove(commonAncestor(chest, crotch));
        if (body.hips < 0)
            return Diagnostic::error("its arms and legs do not hang from one node");
        body.root = rootAbove(body.hips);
        body.head = headAbove(chest, body.hips);
        if (body.head < 0)
            return Diagnostic::error("it has no head");

        const int shoulders = commonAncestor(chest, body.head);
        bool isNeck = false;
        for (const int node : between(body.hips, body.head)) {
            isNeck = isNeck || name(node).part.contains(u"neck") || !isAtOrBelow(shoulders, node);
            (isNeck ? body.neck : body.spine).append(node);
        }
        for (size_t side = 0; side < 2; ++side) {
            Humanoid::Limb &arm = body.arms[side];
            arm.girdle = between(chest, arm.upper).mid(0, 1);
            arm.digits = fingersOf(arm.tip);
            const QList<int> toes = withoutHelpers(m_rig.nodes()[body.legs[side].tip].children);
            body.legs[side].digits = {toes.size() == 1 ? toes : QList<int>()};
        }
        return body;
    }

private:
    const BoneName &name(int node) const { return m_names[size_t(node)]; }

    QList<int> withoutHelpers(QList<int> nodes) const
    {
        nodes.removeIf([this](int node) { return name(node).isHelper; });
        return nodes;
    }

    bool isAtOrBelow(int node, int top) const
    {
        while (node >= 0 && node != top)
            node = m_rig.parentOf(node);
        return node == top;
    }

    int commonAncestor(int one, int other) const
    {
        while (one >= 0 && !isAtOrBelow(other, one))
            one = m_rig.parentOf(one);
        return one;
    }

    /// The bones from below `top` to above `bottom`.
    QList<int> between(int top, int bottom) const
    {
        QList<int> chain;
        for (int node = m_rig.parentOf(bottom); node >= 0 && node != top;
             node = m_rig.parentOf(node))
            chain.prepend(node);
        return withoutHelpers(chain);
    }

    bool findLimb(Humanoid::Limb &limb, Side side, Parts tips, Parts uppers, Parts lowers) const
    {
        for (const int tip : m_rig.order()) {
            if (name(tip).side != side || !name(tip).isOneOf(tips))
                continue;
            // A goal for IK may have the name too, but it hangs from no limb of that side.
            QList<int> chain = between(-1, tip);
            chain.removeIf([&](int node) { return name(node).side != side; });
            if (chain.size() < 2)
                continue;
            const auto first = [&](Parts parts) {
                return std::ranges::find_if(chain,
                                            [&](int node) { return name(node).isOneOf(parts); })
                    - chain.begin();
            };
            // "Leg" is the lower bone, unless another says so more plainly.
            const qsizetype named = first(lowers) < chain.size() ? first(lowers) : first({"leg"});
            const qsizetype lower = std::clamp<qsizetype>(named, 1, chain.size() - 1);
            qsizetype upper = std::min(first(uppers), lower - 1);
            while (upper + 1 < lower && name(chain[upper + 1]).isOneOf(uppers)
                   && leadsAside(chain[upper], chain[upper + 1], chain[lower]))
                ++upper;
            limb = {{}, chain[upper], chain[lower], tip};
            return true;
        }
        return false;
    }

    /// Of two bones with a thigh's name, the first is part of the thigh if it points to the knee.
    /// If not, it only leads out to the hip.
    bool leadsAside(int bone, int next, int knee) const
    {
        const Pose rest(m_rig);
        const auto towards = [&](int node) {
            return directionOf(worldOf(rest, node).translation()
                               - worldOf(rest, bone).translation());
        };
        return !towards(next).isNull()
            && QVector3D::dotProduct(towards(next), towards(knee)) < 0.5F;
    }

    /// One that is called so, or else the highest joint.
    int rootAbove(int hips) const
    {
        int highestJoint = -1;
        for (int node = m_rig.parentOf(hips); node >= 0; node = m_rig.parentOf(node)) {
            if (name(node).isOneOf({"root", "rootmotion", "reference", "trajectory"}))
                return node;
            highestJoint = m_rig.isJoint(node) ? node : highestJoint;
        }
        return highestJoint;
    }

    /// 3ds Max hangs the legs from the spine.
    int hipsAtOrAbove(int fork) const
    {
        for (int node = fork; node >= 0; node = m_rig.parentOf(node)) {
            if (name(node).isOneOf({"hips", "hip", "pelvis"}))
                return node;
        }
        return fork;
    }

    /// Rigify's head is the last of its spine.
    int headAbove(int chest, int hips) const
    {
        int lastOfSpine = -1;
        for (const int node : m_rig.order()) {
            if (name(node).isOneOf({"head"}) && node != hips && isAtOrBelow(node, hips))
                return node;
            if (name(node).isOneOf({"spine", "neck"}) && node != chest && isAtOrBelow(node, chest))
                lastOfSpine = node;
        }
        return lastOfSpine;
    }

    QList<QList<int>> fingersOf(int hand) const
    {
        QList<int> bones = withoutHelpers(m_rig.order());
        bones.removeIf([&](int node) { return node == hand || !isAtOrBelow(node, hand); });
        const auto numberOf = [this](int node) {
            const BoneName &own = name(node);
            return own.part == u"finger" && !own.digits.isEmpty() ? own.digits.front().digitValue()
                                                                  : -1;
        };
        // Where they are numbered, the thumb is 0 or 1.
        const int thumb = std::ranges::count(bones, 0, numberOf) > 0 ? 0 : 1;
        QList<QList<int>> fingers(5);
        for (const int node : std::as_const(bones)) {
            int finger = numberOf(node) < 0 ? -1 : numberOf(node) - thumb;
            int index = 0;
            for (const char *word : {"thumb", "index", "mid", "ring", "pinky", "little"}) {
                if (name(node).part.contains(QLatin1String(word)))
                    finger = std::min(index, 4);
                ++index;
            }
            if (finger >= 0 && finger < 5 && fingers[finger].size() < 3
                && (fingers[finger].isEmpty() || isAtOrBelow(node, fingers[finger].last())))
                fingers[finger].append(node);
        }
        return fingers;
    }

    const Rig &m_rig;
    std::vector<BoneName> m_names;
};

} // namespace

Result<Humanoid> Humanoid::of(const Rig &rig, const QMap<int, QString> &names)
{
    return Anatomist(rig, names).find();
}

QMap<int, int> Humanoid::counterpartsOf(const Humanoid &other) const
{
    QMap<int, int> counterparts{{other.hips, hips}, {other.head, head}};
    // Each bone of the shorter chain goes with the one that ends as far along the longer.
    const auto spread = [&](const QList<int> &ours, const QList<int> &theirs) {
        const qsizetype count = std::min(ours.size(), theirs.size());
        const auto pick = [count](const QList<int> &chain, qsizetype i) {
            return chain[(2 * (i + 1) * chain.size() + count - 1) / (2 * count) - 1];
        };
        for (qsizetype i = 0; i < count; ++i)
            counterparts.insert(pick(theirs, i), pick(ours, i));
    };
    spread(spine, other.spine);
    spread(neck, other.neck);
    for (const auto limbs : {&Humanoid::arms, &Humanoid::legs}) {
        for (size_t side = 0; side < 2; ++side) {
            const Limb &ours = (this->*limbs)[side];
            const Limb &theirs = (other.*limbs)[side];
            spread(ours.girdle, theirs.girdle);
            spread({ours.upper, ours.lower, ours.tip}, {theirs.upper, theirs.lower, theirs.tip});
            for (qsizetype digit = 0; digit < ours.digits.size(); ++digit) {
                const qsizetype count =
                    std::min(ours.digits[digit].size(), theirs.digits[digit].size());
                spread(ours.digits[digit].first(count), theirs.digits[digit].first(count));
            }
        }
    }
    return counterparts;
}

} // namespace ClipKit::Internal
