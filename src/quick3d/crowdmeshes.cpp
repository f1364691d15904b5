#include "quick3d/crowdmeshes.h"

#include "model/shading.h"

#include <QtQuick3D/QQuick3DInstancing>

namespace ClipKit::Internal {
namespace {

// Only a depth pass of this kind is given a material's textures, and so only then are there
// shadows.
constexpr const char *CrowdMaterial = R"(CustomMaterial {
    vertexShader: "shaders/quick3d-crowd.vert"
    fragmentShader: "shaders/quick3d-crowd.frag"
    cullMode: Material.NoCulling
    depthDrawMode: Material.OpaquePrePassDepthDraw
    property vector4d shape
    property vector4d poseLayout
    property vector4d poseClock
    property vector4d baseColor
    property vector4d emissiveAndCutoff
    property vector4d factors
    property bool isFaceted
    property bool isUnlit
    property bool isOneSided
    property int alphaMode
    property int maps
    property matrix4x4 map0Transform
    property matrix4x4 map1Transform
    property matrix4x4 map2Transform
    property matrix4x4 map4Transform
    property TextureInput poseTexture: TextureInput {}
    property TextureInput playTexture: TextureInput {}
    property TextureInput morphTexture: TextureInput {}
    property TextureInput map0: TextureInput {}
    property TextureInput map1: TextureInput {}
    property TextureInput map2: TextureInput {}
    property TextureInput map4: TextureInput {}
})";

void setTexels(QQuick3DTextureData &data, QByteArray bytes, qsizetype texelSize)
{
    const QSize size = dataTextureSize(bytes.size() / texelSize);
    bytes.append(texelSize * size.width() * size.height() - bytes.size(), 0);
    data.setSize(size);
    data.setTextureData(bytes);
}

} // namespace

class CrowdMeshes::Table : public QQuick3DInstancing
{
public:
    void update(InstanceRecords &places)
    {
        InstanceRecords::Changes changes = places.takeChanges();
        const std::span records = places.read<Instances::PlaceRecord>();
        if (changes.isAll || m_count != int(records.size()))
            changes.runs = {{0, places.bytes().size()}};
        if (changes.runs.empty())
            return;
        m_count = int(records.size());
        m_bytes.resize(m_count * qsizetype(sizeof(InstanceTableEntry)));
        auto *entries = reinterpret_cast<InstanceTableEntry *>(m_bytes.data());
        for (const auto &[from, to] : changes.runs) {
            for (qsizetype i = from / places.stride(); i < to / places.stride(); ++i) {
                const auto &[position, rgb, rotation, scale, alpha] = records[size_t(i)];
                const QMatrix4x4 matrix =
                    Placement{position, QQuaternion(rotation).normalized(), scale}.matrix();
                // The tint goes as data, which no version of Qt applies by itself.
                entries[i] = {
                    matrix.row(0), matrix.row(1), matrix.row(2), {1, 1, 1, 1}, {rgb, alpha, 0, 0}};
            }
        }
        markDirty();
    }

private:
    QByteArray getInstanceBuffer(int *count) override
    {
        if (count)
            *count = m_count;
        return m_bytes;
    }

    QByteArray m_bytes;
    int m_count = 0;
};

CrowdMeshes::CrowdMeshes(QQmlEngine &engine, QQuick3DObject *node, CrowdState &state)
    : m_state(state),
      m_root(engine),
      m_table(new Table),
      m_poses(createTextureData({}, {}, QQuick3DTextureData::RGBA32F, m_root.node())),
      m_plays(createTextureData({}, {}, QQuick3DTextureData::RGBA8, m_root.node()))
{
    putInside(m_table, m_root.node());
    const PoseLayout layout(state.model);
    const QList<bool> isHidden = withAllBelow(state.model.rig(), state.model.parts().hiddenNodes);
    for (const PoseLayout::Draw &draw : layout.draws()) {
        if (!isHidden[draw.node])
            addDraw(engine, draw);
    }
    warnOfUndrawn(state.model, state.loader());
    update();
    putInside(m_root.node(), node);
}

CrowdMeshes::~CrowdMeshes()
{
    // Qt 6.4 tells a TextureInput of its texture's end, even if the input has ended before.
    if (m_root.node())
        m_root.node()->setParentItem(nullptr);
    for (const QPointer<QObject> &texture : std::as_const(m_textures))
        delete texture;
}

void CrowdMeshes::setInput(QObject *material, const QByteArray &name, QObject *texture)
{
    m_textures.append(texture);
    material->property(name).value<QObject *>()->setProperty("texture",
                                                             QVariant::fromValue(texture));
}

void CrowdMeshes::addDraw(QQmlEngine &engine, const PoseLayout::Draw &draw)
{
    const Model::Primitive &primitive = *draw.primitive;
    const Model::Material &own = m_state.model.materialOf(primitive);
    QQuick3DObject *material = createInScene(engine, CrowdMaterial, m_root.node());
    m_materials.append(material);
    const auto setData = [&](const char *name, QQuick3DTextureData *data) {
        QObject *texture = createInScene(
            engine, "Texture { minFilter: Texture.Nearest; magFilter: Texture.Nearest }",
            m_root.node());
        texture->setProperty("textureData", QVariant::fromValue(data));
        setInput(material, name, texture);
    };
    setData("poseTexture", m_poses);
    setData("playTexture", m_plays);
    if (draw.morphCount > 0) {
        auto *morphs = createTextureData({}, {}, QQuick3DTextureData::RGBA32F, m_root.node());
        setTexels(*morphs, bytesOf(morphTexelsOf(primitive)), sizeof(QVector4D));
        setData("morphTexture", morphs);
    }
    int maps = 0;
    for (const int map :
         {Model::BaseColorMap, Model::MetalRoughMap, Model::NormalMap, Model::EmissiveMap}) {
        if (const Model::Texture &texture = own.textures[size_t(map)]; !texture.image.isNull()) {
            setInput(material, "map" + QByteArray::number(map),
                     m_pictures.createTexture(engine, texture, m_root.node()));
            maps |= 1 << map;
        }
    }
    for (const auto &[name, value] : uniformsOf(own)) {
        if (material->property(qPrintable(name)).isValid())
            material->setProperty(qPrintable(name), value);
    }
    const bool hasFaces = primitive.topology == Model::Topology::Triangles;
    material->setProperty("shape", draw.shape());
    material->setProperty("maps", maps);
    material->setProperty("isUnlit", own.unlit || (!hasFaces && primitive.normals.isEmpty()));
    material->setProperty("isFaceted", hasFaces && primitive.normals.isEmpty());
    material->setProperty("isOneSided", hasFaces && !own.doubleSided);
    material->setProperty("alphaMode", int(own.alpha));
    if (own.alpha == Model::Alpha::Blend) {
        material->setProperty("sourceBlend", "SrcAlpha");
        material->setProperty("destinationBlend", "OneMinusSrcAlpha");
    }

    auto *geometry = m_geometries.emplace_back(new QQuick3DGeometry);
    fillGeometry(*geometry, draw);
    putInside(geometry, m_root.node());
    QObject *model = createInScene(engine, "Model {}", m_root.node());
    model->setProperty("geometry", QVariant::fromValue(geometry));
    model->setProperty("instancing", QVariant::fromValue<QQuick3DInstancing *>(m_table));
    setMaterialOf(model, material);
}

void CrowdMeshes::update()
{
    Instances &instances = m_state.instances;
    const bool hasNewClips = std::exchange(m_baked, m_state.baked) != m_state.baked;
    if (hasNewClips) {
        setTexels(*m_poses, m_baked->texels(), sizeof(QVector4D));
        const QVector3D reach = QVector3D(1, 1, 1) * m_baked->reach();
        for (QQuick3DGeometry *geometry : std::as_const(m_geometries)) {
            geometry->setBounds(-reach, reach);
            geometry->setVertexData(geometry->vertexData()); // or Qt keeps the mesh's old bounds
            geometry->update();
        }
        for (QObject *material : std::as_const(m_materials))
            material->setProperty("poseLayout", m_baked->layout());
    }
    if (!instances.plays.takeChanges().isEmpty() || hasNewClips)
        setTexels(*m_plays, instances.plays.bytes(), sizeof(quint32));
    m_table->update(instances.places);
    m_root.node()->setProperty("visible", instances.count() > 0);
    for (QObject *material : std::as_const(m_materials))
        material->setProperty("poseClock", instances.clock());
}

} // namespace ClipKit::Internal
