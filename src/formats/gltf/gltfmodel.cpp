#include "formats/codecs.h"
#include "formats/gltf/gltfmesh.h"

namespace ClipKit::Internal {
namespace {

NodeLookup nodeLookupOf(const Rig &rig)
{
    NodeLookup lookup;
    for (int node = 0; node < rig.nodeCount(); ++node)
        lookup.byName.insert(rig.channelNode(node), node);
    if (!rig.skins().isEmpty())
        lookup.joints = rig.skins().first().joints;
    if (rig.parts().roots.size() == 1)
        lookup.root = rig.parts().roots.first();
    return lookup;
}

} // namespace

Model readGltfModel(GltfDocument &document)
{
    const JsonNode root(document.json());
    const Rig &rig = document.rig();
    GltfMeshReader meshes(document);

    Model model;
    model.lookup = nodeLookupOf(rig);
    model.order = rig.order();
    for (const Rig::Skin &skin : rig.skins())
        model.skins.append({skin.joints, skin.inverseBindMatrices});
    for (int i = 0; i < rig.nodeCount(); ++i) {
        Model::Node &node = model.nodes.emplace_back(
            Model::Node{rig.channelNode(i), rig.parentOf(i), rig.nodes()[i].rest});
        const JsonNode json = root["nodes"].at(i);
        if (!json["mesh"].exists())
            continue;
        for (const Rig::MorphTarget &target : rig.nodes()[i].morphTargets)
            node.weights.append(target.restWeight);
        if (rig.isInScene(i))
            node.primitives = meshes.primitives(json["mesh"].index(root["meshes"]));
        node.skin = json["skin"].exists() ? json["skin"].index(root["skins"]) : -1;
        document.reading().reportProgress(double(i + 1) / double(rig.nodeCount()));
    }
    return model;
}

} // namespace ClipKit::Internal
