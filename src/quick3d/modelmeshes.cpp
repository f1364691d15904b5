#include "quick3d/modelmeshes.h"

#include "model/shading.h"
#include "playback/targets/scenelookup.h"

#include <QtCore/QMetaProperty>
#include <QtCore/QtMath>
#include <QtQml/QQmlListReference>

#include <QtCore/QDeadlineTimer>
#include <QtCore/QLibraryInfo>
#include <cmath>

namespace ClipKit::Internal {
namespace {

QMetaProperty propertyOf(const QObject *object, const char *name)
{
    return object->metaObject()->property(object->metaObject()->indexOfProperty(name));
}

void placeNode(QObject *node, const Placement &placement)
{
    static const std::array properties{propertyOf(node, "position"), propertyOf(node, "rotation"),
                                       propertyOf(node, "scale")};
    properties[0].write(node, placement.translation);
    properties[1].write(node, placement.rotation);
    properties[2].write(node, placement.scale);
}

/// A Node has no shear. This leaves the matrix without one, and returns the turn that must come
/// before it to make up for that, by Jacobi's rotations.
std::optional<QQuaternion> takeShear(QMatrix4x4 &matrix)
{
    std::optional<QQuaternion> turn;
    for (int step = 0, square = 0; step < 24 && square < 3; ++step) {
        const QVector3D a = matrix.column(step % 3).toVector3D();
        const QVector3D b = matrix.column((step + 1) % 3).toVector3D();
        const float both = QVector3D::dotProduct(a, b);
        square = both * both > 1e-9F * a.lengthSquared() * b.lengthSquared() ? 0 : square + 1;
        if (square > 0)
            continue;
        QVector3D axis;
        axis[(step + 2) % 3] = 1;
        const QQuaternion next = QQuaternion::fromAxisAndAngle(
            axis,
            qRadiansToDegrees(std::atan(2 * both / (a.lengthSquared() - b.lengthSquared()))) / 2);
        matrix.rotate(next);
        turn = next.conjugated() * turn.value_or(QQuaternion());
    }
    return turn;
}

int heaviestJointOf(const Model::Primitive &primitive)
{
    std::map<quint32, float> weights;
    for (const auto &[joint, weight] : primitive.influences)
        weights[joint] += weight;
    return weights.empty() ? 0 : int(std::ranges::max_element(weights, {}, [](const auto &it) {
                                         return it.second;
                                     })->first);
}

} // namespace

/// A model's meshes and materials, once for all who draw it in one scene. They hang on the scene's
/// root, because Qt frees a material with the first Model that had it.
class ModelMeshes::Shared
{
public:
    static std::shared_ptr<Shared> of(QQmlEngine &engine, QQuick3DObject *node,
                                      const ModelInstance &instance)
    {
        static thread_local std::map<std::pair<const void *, const void *>, std::weak_ptr<Shared>>
            all;
        while (node->parentItem())
            node = node->parentItem();
        std::erase_if(all, [](const auto &entry) { return entry.second.expired(); });
        std::weak_ptr<Shared> &known = all[{node, &instance.model().parts()}];
        std::shared_ptr<Shared> shared = known.lock();
        if (!shared) {
            known = shared = std::make_shared<Shared>(engine, node, instance.model());
            warnOfUndrawn(instance.model(), ModelLoader::of(instance));
        }
        return shared;
    }

    Shared(QQmlEngine &engine, QQuick3DObject *scene, const Model &model)
        : layout(model),
          owner(createInScene(engine, "Node {}", scene)),
          anchor(createInScene(engine, "Node {}", nullptr)),
          pictures(owner),
          m_engine(engine)
    {
        owner->setProperty(Scene::Hidden, true);
        anchor->setParent(owner);
        for (const PoseLayout::Draw &draw : layout.draws())
            leadSlots.append(draw.firstSlot
                             + (draw.isSkinned ? heaviestJointOf(*draw.primitive) : 0));
    }
    /// Later, for Qt may be going through the root's children.
    ~Shared()
    {
        if (owner)
            owner->deleteLater();
    }
    Q_DISABLE_COPY_MOVE(Shared)

    void fill(QQuick3DGeometry &geometry, const PoseLayout::Draw &draw, bool isMirrored,
              std::span<const float> weights = {}, std::span<const Affine> skin = {}) const
    {
        // The normals that Qt works out by itself are wrong for the back.
        fillGeometry(geometry, draw, layout.model().materialOf(*draw.primitive).doubleSided,
                     isMirrored, weights, skin);
    }

    QQuick3DGeometry *geometryOf(const PoseLayout::Draw &draw, bool isMirrored)
    {
        QQuick3DGeometry *&geometry = m_geometries[{draw.primitive, draw.isSkinned, isMirrored}];
        if (!geometry) {
            fill(*(geometry = new QQuick3DGeometry), draw, isMirrored);
            putInside(geometry, owner);
        }
        return geometry;
    }

    /// Points and lines without normals are not lit.
    static Model::Material fitted(Model::Material material, const Model::Primitive &primitive)
    {
        material.unlit = material.unlit
            || (primitive.topology != Model::Topology::Triangles && primitive.normals.isEmpty());
        return material;
    }

    QObject *materialOf(const Model::Primitive &primitive)
    {
        const Model::Material material = fitted(layout.model().materialOf(primitive), primitive);
        return m_materials
            .try_emplace({primitive.material, material.unlit}, m_engine, material, pictures, owner)
            .first->second.object();
    }

    /// Before 6.8, Qt's shadow pass has no bones, so that a skin casts no shadow or another's.
    bool mustBendVertices(const SceneLink &asker, int &knownLights)
    {
        if (QLibraryInfo::version() >= QVersionNumber(6, 8) || !owner)
            return false;
        // Nothing tells of a new light.
        if (m_nextSearch.hasExpired()) {
            m_nextSearch.setRemainingTime(250);
            const QList<QPointer<QObject>> before = std::exchange(m_lights, {});
            for (QList nodes{owner->parentItem()}; !nodes.isEmpty();) {
                QQuick3DObject *node = nodes.takeLast();
                if (node && node->inherits("QQuick3DAbstractLight"))
                    m_lights.append(node);
                if (node && !node->property(Scene::Hidden).isValid())
                    nodes += node->childItems();
            }
            m_lightsRevision += m_lights == before ? 0 : 1;
        }
        const bool areNew = std::exchange(knownLights, m_lightsRevision) != m_lightsRevision;
        bool hasShadows = false;
        for (const QObject *light : std::as_const(m_lights)) {
            if (!light)
                continue;
            if (areNew)
                QObject::connect(light, SIGNAL(castsShadowChanged()), &asker,
                                 SIGNAL(flagsChanged()), Qt::UniqueConnection);
            hasShadows = hasShadows || light->property("castsShadow").toBool();
        }
        return hasShadows && asker.property("castsShadows").toBool();
    }

    const PoseLayout layout;
    QPointer<QQuick3DObject> owner;
    /// Every joint of every Skin. It never moves, so the skin's other matrices are all there is.
    QQuick3DObject *anchor;
    Pictures pictures;
    /// For each draw, the slot that moves most of it. Qt sorts, picks and fits shadows by that.
    QList<int> leadSlots;
    /// Room for any one update.
    std::vector<Affine> world = std::vector<Affine>(size_t(layout.model().rig().nodeCount()));
    std::vector<Affine> matrices = std::vector<Affine>(layout.allSlots().size());

private:
    QQmlEngine &m_engine;
    QList<QPointer<QObject>> m_lights;
    QDeadlineTimer m_nextSearch;
    int m_lightsRevision = 0;
    std::map<std::tuple<const Model::Primitive *, bool, bool>, QQuick3DGeometry *> m_geometries;
    std::map<std::pair<int, bool>, Principled> m_materials;
};

ModelMeshes::ModelMeshes(SceneLink &owner, QQuick3DObject *node, ModelInstance &instance)
    : m_owner(owner),
      m_engine(*qmlEngine(&owner)),
      m_instance(instance),
      m_shared(Shared::of(m_engine, node, instance)),
      m_root(m_engine),
      m_skins(instance.model().rig().skins().size()),
      m_bendsVertices(!m_skins.isEmpty() && m_shared->mustBendVertices(owner, m_knownLights))
{
    for (const PoseLayout::Draw &draw : m_shared->layout.draws()) {
        QQuick3DObject *model = createInScene(m_engine, "Model {}", m_root.node());
        m_meshes.push_back(
            {.model = model, .weights = std::vector<float>(size_t(draw.morphCount))});
        setMaterialOf(model, m_shared->materialOf(*draw.primitive));
        if (!draw.isSkinned || m_bendsVertices)
            continue;
        QObject *&skin = m_skins[draw.skin];
        if (!skin) {
            skin = createInScene(m_engine, "Skin {}", m_root.node());
            const QQmlListReference joints(skin, "joints");
            for (qsizetype i = instance.model().rig().skins()[draw.skin].joints.size(); i > 0; --i)
                joints.append(m_shared->anchor);
        }
        model->setProperty("skin", QVariant::fromValue(skin));
    }
    ModelState &state = ModelState::of(instance);
    state.materialsChanged = state.hiddenNodesChanged = true;
    update();
    putInside(m_root.node(), node);
}

ModelMeshes::~ModelMeshes() = default;

bool ModelMeshes::isOutdated()
{
    return !m_skins.isEmpty()
        && m_shared->mustBendVertices(m_owner, m_knownLights) != m_bendsVertices;
}

void ModelMeshes::update()
{
    ModelState &state = ModelState::of(m_instance);
    const QList<PoseLayout::Draw> &draws = m_shared->layout.draws();
    const Pose &pose = m_instance.pose(); // first, since a gaze may change materials
    if (std::exchange(state.hiddenNodesChanged, false)) {
        const QList<bool> isHidden = state.hiddenNodes();
        for (size_t i = 0; const PoseLayout::Draw &draw : draws)
            m_meshes[i++].model->setProperty("visible", !isHidden[draw.node]);
    }
    if (std::exchange(state.materialsChanged, false) && state.hasOwnMaterials())
        showMaterials();

    computeWorld(pose, m_shared->world);
    m_shared->layout.writeMatrices(m_shared->world, m_shared->matrices.data());
    // Qt takes a skin's matrices to be in the scene's space.
    const Affine scene = Affine::fromMatrix(state.sceneTransform());
    const Affine *next = m_shared->matrices.data();
    for (qsizetype skin = 0; skin < m_skins.size(); ++skin) {
        const std::span own(next, size_t(pose.rig().skins()[skin].joints.size()));
        next += own.size();
        if (!m_skins[skin])
            continue;
        QList<QMatrix4x4> palette;
        palette.reserve(std::ssize(own));
        for (const Affine &matrix : own)
            palette.append((scene * matrix).toMatrix());
        static const QMetaProperty poses = propertyOf(m_skins[skin], "inverseBindPoses");
        poses.write(m_skins[skin], QVariant::fromValue(palette));
    }
    for (qsizetype i = 0; i < draws.size(); ++i) {
        const Affine &matrix = m_shared->matrices[size_t(m_shared->leadSlots[i])];
        const bool isBent = m_bendsVertices && draws[i].isSkinned;
        place(m_meshes[size_t(i)], isBent ? Affine() : matrix);
        shape(i, (scene * matrix).toMatrix().determinant() < 0,
              isBent ? std::span(m_shared->matrices).subspan(size_t(draws[i].firstSlot))
                     : std::span<Affine>());
    }
}

void ModelMeshes::place(Mesh &mesh, const Affine &matrix)
{
    if (std::exchange(mesh.matrix, matrix) == matrix)
        return;
    QMatrix4x4 square = matrix.toMatrix();
    const std::optional<QQuaternion> turn = takeShear(square);
    if (turn && !mesh.stretcher) {
        mesh.stretcher = createInScene(m_engine, "Node {}", m_root.node());
        mesh.model->setParentItem(mesh.stretcher);
    }
    placeNode(mesh.stretcher ? mesh.stretcher : mesh.model, Placement::fromMatrix(square));
    if (mesh.stretcher)
        placeNode(mesh.model, {.rotation = turn.value_or(QQuaternion())});
}

/// Qt 6.4 morphs by only eight lists of offsets, where a face has dozens. So that is done here.
void ModelMeshes::shape(qsizetype index, bool isMirrored, std::span<const Affine> skin)
{
    const PoseLayout::Draw &draw = m_shared->layout.draws()[index];
    Mesh &mesh = m_meshes[size_t(index)];
    const std::span weights = m_instance.pose().weights(draw.node).first(mesh.weights.size());
    const bool isNew = std::exchange(mesh.isMirrored, isMirrored) != isMirrored;
    if (!isNew && skin.empty() && std::ranges::equal(weights, mesh.weights))
        return;
    std::ranges::copy(weights, mesh.weights.begin());
    const bool isMorphed =
        !skin.empty() || std::ranges::count(weights, 0.0F) != std::ssize(weights);
    if (isMorphed && !mesh.morphed)
        putInside(mesh.morphed = new QQuick3DGeometry, m_root.node());
    if (isMorphed)
        m_shared->fill(*mesh.morphed, draw, isMirrored, weights, skin);
    mesh.model->setProperty(
        "geometry",
        QVariant::fromValue(isMorphed ? mesh.morphed : m_shared->geometryOf(draw, isMirrored)));
}

void ModelMeshes::showMaterials()
{
    for (size_t i = 0; const PoseLayout::Draw &draw : m_shared->layout.draws()) {
        Mesh &mesh = m_meshes[i++];
        const Model::Material &rest = m_instance.model().materialOf(*draw.primitive);
        const Model::Material shown =
            ModelState::of(m_instance).shownMaterial(draw.primitive->material, draw.node);
        if (!mesh.material && shown.alpha == rest.alpha && uniformsOf(shown) == uniformsOf(rest))
            continue;
        if (!mesh.material) {
            mesh.material.emplace(m_engine, Shared::fitted(rest, *draw.primitive),
                                  m_shared->pictures, m_root.node());
            setMaterialOf(mesh.model, mesh.material->object());
        }
        mesh.material->show(shown);
    }
}

int ModelMeshes::nodeOf(const QObject *model) const
{
    const auto found = std::ranges::find(m_meshes, model, &Mesh::model);
    return found == m_meshes.end() ? -1 : m_shared->layout.draws()[found - m_meshes.begin()].node;
}

} // namespace ClipKit::Internal
