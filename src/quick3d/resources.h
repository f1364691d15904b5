#pragma once

#include "model/poselayout.h"
#include "quick3d/scenelink.h"

#include <QtQuick3D/QQuick3DGeometry>
#include <QtQuick3D/QQuick3DTextureData>

// Meshes, textures and materials, as Qt Quick 3D takes them.
namespace ClipKit::Internal {

/// A vertex keeps its four heaviest joints. `isMirrored` turns the triangles over, for a mesh that
/// its transform will. The vertices are morphed by `weights`.
/// With a `skin`, they are also bent by its matrices.
/// With `addsNormals`, triangles that have none get corners and normals of their own.
void fillGeometry(QQuick3DGeometry &geometry, const PoseLayout::Draw &draw,
                  bool addsNormals = false, bool isMirrored = false,
                  std::span<const float> weights = {}, std::span<const Affine> skin = {});

QQuick3DTextureData *createTextureData(const QByteArray &bytes, QSize size,
                                       QQuick3DTextureData::Format format, QQuick3DObject *owner);

/// Each of a model's pictures once.
class Pictures
{
public:
    explicit Pictures(QQuick3DObject *owner) : m_owner(owner) { }

    /// A Texture inside `owner`, without its transform.
    QQuick3DObject *createTexture(QQmlEngine &engine, const Model::Texture &texture,
                                  QQuick3DObject *owner);

private:
    QQuick3DObject *m_owner;
    QHash<qint64, QQuick3DTextureData *> m_data;
};

/// A PrincipledMaterial that stands for one of a model's.
class Principled
{
public:
    Principled(QQmlEngine &engine, const Model::Material &material, Pictures &pictures,
               QQuick3DObject *owner);

    QObject *object() const { return m_object; }
    void show(const Model::Material &material);

private:
    void showOcclusion(const Model::Material &material);

    QQuick3DObject *m_object;
    std::array<QQuick3DObject *, 5> m_maps = {};
    float m_occlusionStrength = 1;
    QQuick3DTextureData *m_occlusion = nullptr;
};

} // namespace ClipKit::Internal
