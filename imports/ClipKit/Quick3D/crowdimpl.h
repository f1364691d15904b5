#pragma once

#include "ClipKit/model/crowdhost.h"
#include "quick3d/crowdmeshes.h"

namespace ClipKit::Qml {

/// All of Crowd.qml but the Node, which C++ cannot subclass.
class CrowdImpl : public ClipKit::Internal::SceneLink, public ModelCrowd
{
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(QUrl source READ source WRITE setSource NOTIFY sourceChanged)
    Q_PROPERTY(
        bool asynchronous READ isAsynchronous WRITE setAsynchronous NOTIFY asynchronousChanged)
    Q_PROPERTY(int status READ status NOTIFY statusChanged)
    Q_PROPERTY(QString errorString READ errorString NOTIFY errorStringChanged)
    Q_PROPERTY(QStringList animationNames READ animationNames NOTIFY animationNamesChanged)
    Q_PROPERTY(int count READ count WRITE setCount NOTIFY countChanged)
    Q_PROPERTY(bool paused READ isPaused WRITE setPaused NOTIFY pausedChanged)
    Q_PROPERTY(QQmlListProperty<QObject> clips READ clipList NOTIFY clipsChanged)
    Q_PROPERTY(QAbstractItemModel *model READ itemModel WRITE setItemModel NOTIFY itemModelChanged)

public:
    CrowdImpl() : ModelCrowd(this) { }

    QQmlListProperty<QObject> clipList() { return m_host.clipList(); }
    Q_INVOKABLE ClipKit::Qml::Clip *clip(const QVariant &nameOrIndex)
    {
        return m_host.clip(nameOrIndex);
    }
    Q_INVOKABLE bool place(double index, const QVariant &position, const QVariant &rotation = {},
                           const QVariant &scale = {})
    {
        return m_host.place(index, position, rotation, scale);
    }
    Q_INVOKABLE bool play(double index, double clipIndex, double time = 0, double rate = 1,
                          double fade = 0)
    {
        return m_host.play(index, clipIndex, time, rate, fade);
    }
    Q_INVOKABLE bool tint(double index, const QColor &color) { return m_host.tint(index, color); }
    Q_INVOKABLE QVector3D positionOf(double index, const QVariant &node)
    {
        return m_host.positionOf(index, node);
    }
    Q_INVOKABLE void advance(double seconds) { ModelCrowd::advance(seconds); }

Q_SIGNALS:
    void sourceChanged();
    void asynchronousChanged();
    void statusChanged();
    void errorStringChanged();
    void animationNamesChanged();
    void countChanged();
    void pausedChanged();
    void itemModelChanged();
    void clipsChanged();

private:
    void classBegin() override
    {
        SceneLink::classBegin();
        m_host.classBegin(node());
    }
    void componentComplete() override
    {
        SceneLink::componentComplete();
        m_host.componentComplete();
    }
    void takeModel(const Model & /*model*/) override { m_host.bakeNow(); }
    void redraw() override { requestDraw(); }
    void dropDrawing() override { m_meshes.reset(); }
    void leave() override { m_meshes.reset(); }
    QObject *draw() override
    {
        if (m_meshes)
            m_meshes->update();
        else if (!model().isNull())
            m_meshes.emplace(*qmlEngine(this), stage(), Internal::CrowdState::of(*this));
        return m_meshes ? m_meshes->root() : nullptr;
    }

    CrowdHost m_host{*this};
    std::optional<Internal::CrowdMeshes> m_meshes;
};

} // namespace ClipKit::Qml
