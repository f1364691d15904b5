#pragma once

#include "playback/player/clock.h"

#include <QtCore/QPointer>
#include <QtQml/QQmlEngine>
#include <QtQml/qqml.h>
#include <QtQuick3D/QQuick3DObject>

// Node, Model, Skin and the materials are not public in C++. So they are made from QML, and known
// by their properties.
namespace ClipKit::Internal {

/// Makes an object of `import QtQuick3D`, such as "Model {}", inside `owner` if there is one.
QQuick3DObject *createInScene(QQmlEngine &engine, const QByteArray &source, QQuick3DObject *owner);
void putInside(QQuick3DObject *object, QQuick3DObject *owner);
void setMaterialOf(QObject *model, QObject *material);

/// A Node for all that draws one model. It is built apart, and then shown.
class DrawingRoot
{
public:
    explicit DrawingRoot(QQmlEngine &engine);
    ~DrawingRoot();
    Q_DISABLE_COPY_MOVE(DrawingRoot)

    QQuick3DObject *node() const { return m_node; }

private:
    QPointer<QQuick3DObject> m_node;
};

/// The first child of an AnimatedModel or a Crowd, which learns when that joins or leaves a scene,
/// and has it drawn once before each frame in which it has changed.
class SceneLink : public QQuick3DObject, private FrameEnd
{
    Q_OBJECT
    QML_ANONYMOUS
    Q_PROPERTY(bool castsShadows MEMBER m_castsShadows NOTIFY flagsChanged)
    Q_PROPERTY(bool receivesShadows MEMBER m_receivesShadows NOTIFY flagsChanged)
    Q_PROPERTY(bool receivesReflections MEMBER m_receivesReflections NOTIFY flagsChanged)
    Q_PROPERTY(bool pickable MEMBER m_isPickable NOTIFY flagsChanged)

public:
    SceneLink();

    /// The Node that it is a part of.
    QQuick3DObject *node() const { return qobject_cast<QQuick3DObject *>(parent()); }

Q_SIGNALS:
    void flagsChanged();

protected:
    void requestDraw();
    /// For when Models have been hidden or shown.
    void outdateFlags() { m_flagged.clear(); }
    /// The parent of a drawing. That cannot be node(): if a node loses a child while it is leaving
    /// a scene, Qt keeps it on that scene's list.
    QQuick3DObject *stage();
    /// Only while it is in a scene. Returns the node that has its Models, if any.
    virtual QObject *draw() = 0;
    /// Drops all that is in the scene, which it is leaving.
    virtual void leave() = 0;
    /// The last moment before a frame.
    virtual void catchUp() { }

    void classBegin() override;

private:
    QSSGRenderGraphObject *updateSpatialNode(QSSGRenderGraphObject *node) override { return node; }
    void itemChange(ItemChange change, const ItemChangeData &data) override;
    void frameHasEnded() override;
    void watchWindow();

    QPointer<QQuick3DObject> m_stage;
    QMetaObject::Connection m_beforeFrame;
    /// The drawing's root that has the flags.
    QPointer<QObject> m_flagged;
    bool m_isInScene = false;
    bool m_isDue = false;
    bool m_isPosted = false;
    bool m_castsShadows = true;
    bool m_receivesShadows = true;
    bool m_receivesReflections = false;
    bool m_isPickable = true;
};

} // namespace ClipKit::Internal
