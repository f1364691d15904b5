#pragma once

#include "playback/player/clock.h"
#include "qt3d/crowd/instances.h"
#include "qt3d/model/drawing.h"
#include "qt3d/model/nodechoice.h"

namespace ClipKit {

/// Keeps a crowd's instances in step with the rows of an item model.
class Q_DECL_HIDDEN Crowd::Rows : public QObject
{
public:
    Rows(Crowd &crowd, QAbstractItemModel *model);

    QAbstractItemModel *model() const { return m_model; }
    void readAll();
    /// Tries again the rows that asked for a clip that was not there.
    void clipsChanged();

private:
    void splice(int first, int removed, int added);
    void read(int first, int last);
    void readPlace(int row);
    void readPlay(int row);
    QVariant valueOf(int row, const char *role) const;

    Crowd &m_crowd;
    QPointer<QAbstractItemModel> m_model;
    QHash<QByteArray, int> m_roles;
    /// What each row last said, so that a change of another role restarts nothing.
    std::vector<std::optional<Play>> m_plays;
};

class Q_DECL_HIDDEN Crowd::Private : public Internal::SceneMember, private Internal::Ticking
{
public:
    explicit Private(Crowd *crowd) : SceneMember(crowd), m_crowd(crowd) { }
    ~Private() override { Private::leave(); }

    /// Warns, and returns false.
    bool refuse(const char *call, const QString &cause) const;
    bool hasInstances(const char *call, int first, size_t count) const;
    /// The caller says that the count has changed.
    bool splice(int first, int removed, int added);
    void setBaked(std::shared_ptr<const Internal::BakedClips> clips);
    void updateTicking();
    void tick(double seconds) override;
    void leave() override;

    Model model;
    QList<AnimationClip> clips;
    std::shared_ptr<const Internal::BakedClips> baked = std::make_shared<Internal::BakedClips>();
    Internal::Instances instances;
    Internal::NodeChoice nodes;
    std::unique_ptr<Rows> rows;
    bool isPaused = false;

private:
    void update(Internal::SharedScene &scene) override;

    Crowd *m_crowd;
    bool m_clipsAreNew = false;
    std::optional<Internal::OwnedNode<Qt3DCore::QNode>> m_owner;
    std::shared_ptr<Internal::DataTexture> m_texture;
    std::optional<Internal::Drawing> m_drawing;
};

} // namespace ClipKit
