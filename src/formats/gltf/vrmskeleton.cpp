#include "formats/gltf/vrmskeleton.h"

#include <algorithm>

namespace ClipKit::Internal {
namespace {

/// It has no upperChest, because players drop the turn of a bone that an avatar lacks.
Rig makeStandardAvatar()
{
    using Chain = QList<std::pair<QString, QVector3D>>;
    Rig::Parts parts;
    const auto hang = [&parts](const QString &from, const QString &side, const Chain &chain) {
        int parent = parts.humanoid.value(from, -1);
        for (const auto &[name, offset] : chain) {
            const auto node = int(parts.nodes.size());
            parts.nodes.append(
                {side + name, {}, {offset * QVector3D(side == u"right" ? -1 : 1, 1, 1)}});
            parts.humanoid.insert(side + name, node);
            if (parent >= 0)
                parts.nodes[parent].children.append(node);
            parent = node;
        }
    };
    hang({}, {},
         {{"hips", {0, 0.95F, 0}},
          {"spine", {0, 0.1F, 0}},
          {"chest", {0, 0.15F, 0}},
          {"neck", {0, 0.25F, 0}},
          {"head", {0, 0.1F, 0}}});
    for (const QString &side : QStringList{"left", "right"}) {
        hang("hips", side,
             {{"UpperLeg", {0.09F, -0.05F, 0}},
              {"LowerLeg", {0, -0.41F, 0}},
              {"Foot", {0, -0.41F, 0}},
              {"Toes", {0, -0.06F, 0.12F}}});
        hang("chest", side,
             {{"Shoulder", {0.03F, 0.2F, 0}},
              {"UpperArm", {0.13F, 0, 0}},
              {"LowerArm", {0.27F, 0, 0}},
              {"Hand", {0.25F, 0, 0}}});
        hang(side + "Hand", side,
             {{"ThumbMetacarpal", {0.02F, 0, 0.02F}},
              {"ThumbProximal", {0.025F, 0, 0.025F}},
              {"ThumbDistal", {0.02F, 0, 0.02F}}});
        float across = 0.05F;
        for (const QString &finger : QStringList{"Index", "Middle", "Ring", "Little"}) {
            hang(side + "Hand", side,
                 {{finger + "Proximal", {0.09F, 0, across -= 0.02F}},
                  {finger + "Intermediate", {0.04F, 0, 0}},
                  {finger + "Distal", {0.025F, 0, 0}}});
        }
    }
    return *Rig::create(parts);
}

} // namespace

bool isAvatar(const Rig &rig)
{
    QStringList required{"hips", "spine", "head"};
    for (const char *bone : {"UpperLeg", "LowerLeg", "Foot", "UpperArm", "LowerArm", "Hand"})
        required << QStringLiteral("left") + bone << QStringLiteral("right") + bone;
    return std::ranges::all_of(
        required, [&rig](const QString &bone) { return rig.parts().humanoid.contains(bone); });
}

const Rig &standardAvatar()
{
    static const Rig avatar = makeStandardAvatar();
    return avatar;
}

} // namespace ClipKit::Internal
