// Qt Quick 3D's importers give their nodes no names. A RuntimeLoader's are in its file, and those
// of a scene that balsam wrote live on in the ids.

#include "ClipKit/clip/clipsource.h"
#include "model/modelloader.h"
#include "playback/targets/scenelookup.h"
#include "rig/nodeplaces.h"

#ifdef CLIPKIT_HAS_FORMATS
#include "formats/sharedfile.h"
#endif

#include <QtQml/QQmlContext>
#include <QtQml/qqml.h>

namespace ClipKit::Qml {
namespace {

using Internal::lettersOf;
using Internal::NodeTree;
using Internal::Scene;

/// Read once for each source.
Rig rigOfLoader([[maybe_unused]] QObject *loader)
{
#ifdef CLIPKIT_HAS_FORMATS
    constexpr const char *Known = "_clipkitRig";
    const QUrl url = absoluteUrl(loader->property("source").toUrl(), loader);
    if (loader->property(Known).toList().value(0) != url) {
        const auto file = Internal::openUrl(url, "source");
        const Rig rig = file ? (*file)->rig() : Rig();
        loader->setProperty(Known, QVariantList{url, QVariant::fromValue(rig)});
    }
    return loader->property(Known).toList().at(1).value<Rig>();
#else
    return {};
#endif
}

/// The importer takes each node's matrix apart anew, and gets other numbers for one that is
/// mirrored or flat. A clip that gives only some of them needs the others to be the file's.
void restoreNumbers(Scene &scene, qsizetype node, const Placement &rest)
{
    if (std::min({rest.scale.x(), rest.scale.y(), rest.scale.z()}) <= 0)
        scene.misplaced.append({scene.objects[node], rest});
}

/// The part of a tree at and below one node, whose order is kept.
NodeTree branchOf(NodeTree tree, int top)
{
    QList<bool> isBelow(tree.nodes.size());
    for (const int node : std::as_const(tree.order))
        isBelow[node] = node == top || isBelow.value(tree.nodes[node].parent);
    tree.order.removeIf([&isBelow](int node) { return !isBelow[node]; });
    tree.nodes[top].parent = -1;
    return tree;
}

void nameFromFile(Scene &scene, int loader, const Rig &played)
{
    const Rig rig = rigOfLoader(scene.objects[loader]);
    if (rig.isNull())
        return;
    const QList<int> places = placesIn(branchOf(scene.tree, loader), NodeTree::of(rig));
    const bool isPlayed = rig == played;
    for (int own = 0; own < rig.nodeCount(); ++own) {
        if (places[own] < 0)
            continue;
        NodeTree::Node &node = scene.tree.nodes[places[own]];
        node.name = rig.nodes()[own].name;
        node.alias = rig.channelNode(own);
        node.isOfSource = isPlayed;
        restoreNumbers(scene, places[own], rig.nodes()[own].rest);
    }
}

void nameFromIds(Scene &scene, const Rig &played)
{
    QHash<QString, QList<int>> byLetters;
    for (int own = 0; own < played.nodeCount(); ++own) {
        const QString letters = lettersOf(played.nodes()[own].name);
        byLetters[letters].append(own);
        // What an id cannot be, such as a number or a keyword, gets this before it.
        byLetters["node" + letters].append(own);
        // One without a name is called after its index.
        if (letters.isEmpty())
            byLetters[QStringLiteral("nodes%1").arg(own)].append(own);
    }
    for (qsizetype i = 1; i < scene.objects.size(); ++i) {
        NodeTree::Node &node = scene.tree.nodes[i];
        const QQmlContext *context = qmlContext(scene.objects[i]);
        if (!node.name.isEmpty() || !context || !scene.objects[i]->inherits("QQuick3DNode"))
            continue;
        node.id = context->nameForObject(scene.objects[i]);
        QList<int> namesakes = byLetters.value(lettersOf(node.id));
        // A name that comes again gets a number after it.
        if (namesakes.isEmpty()
            && byLetters.value(lettersOf(node.id.section(u'_', 0, -2))).size() > 1)
            namesakes = byLetters.value(lettersOf(node.id.section(u'_', 0, -2)));
        if (node.id.isEmpty() || namesakes.isEmpty())
            continue;
        const Rig::Node &own = played.nodes()[namesakes.first()];
        node.name = own.name;
        node.isOfSource = true;
        if (namesakes.size() == 1)
            restoreNumbers(scene, i, own.rest);
    }
}

class ImporterAdapter : public Internal::SceneAdapter
{
    void nameNodes(Scene &scene, const Rig &played) const override
    {
        for (QObject *loader : std::as_const(scene.loaders)) {
            if (loader->inherits("QQuick3DRuntimeLoader"))
                nameFromFile(scene, int(scene.objects.indexOf(loader)), played);
        }
        if (scene.objects.first()->inherits("QQuick3DNode"))
            nameFromIds(scene, played);
    }
};

void registerImporterAdapter()
{
    static const ImporterAdapter adapter;
    Internal::registerSceneAdapter(&adapter);
}

Q_CONSTRUCTOR_FUNCTION(registerImporterAdapter)

} // namespace
} // namespace ClipKit::Qml
