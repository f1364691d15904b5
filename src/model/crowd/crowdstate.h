#pragma once

#include "model/crowd/instances.h"
#include "model/modelloader.h"
#include "model/nodechoice.h"
#include "playback/player/clock.h"

namespace ClipKit::Internal {

/// Keeps a crowd's instances in step with the rows of an item model.
class CrowdRows : public QObject
{
public:
    CrowdRows(ModelCrowd &crowd, QAbstractItemModel *model);

    QAbstractItemModel *model() const { return m_model; }
    void readAll();
    /// Tries again the rows that asked for a clip that was not there.
    void clipsChanged();

private:
    struct Row
    {
        /// What it last said, so that a change of another role restarts nothing.
        std::optional<ModelCrowd::Play> play;
        bool hasScale = false;
    };

    void splice(int first, int removed, int added);
    void read(int first, int last);
    void readPlace(int row);
    void readPlay(int row);
    QVariant valueOf(int row, const char *role) const;

    ModelCrowd &m_crowd;
    QPointer<QAbstractItemModel> m_model;
    QHash<QByteArray, int> m_roles;
    std::vector<Row> m_rows;
};

/// The inside of a ModelCrowd, for the back end that draws it.
class CLIPKIT_MODELS_EXPORT CrowdState : private Ticking
{
public:
    explicit CrowdState(ModelCrowd &crowd) : m_crowd(crowd) { }
    static CrowdState &of(const ModelCrowd &crowd) { return *crowd.d; }

    ModelLoader &loader() const { return ModelLoader::of(m_crowd); }
    /// Warns, and returns false.
    bool refuse(const char *call, const QString &cause) const;
    bool hasInstances(const char *call, int first, size_t count) const;
    /// The caller says that the count has changed.
    bool splice(int first, int removed, int added);
    void setBaked(std::shared_ptr<const BakedClips> clips);
    void updateTicking();
    void tick(double seconds) override;
    void requestUpdate() { m_crowd.redraw(); }

    Model model;
    QList<AnimationClip> clips;
    std::shared_ptr<const BakedClips> baked = std::make_shared<BakedClips>();
    Instances instances;
    NodeChoice nodes;
    std::unique_ptr<CrowdRows> rows;
    bool isPaused = false;

private:
    ModelCrowd &m_crowd;
    /// What the ticks so far have had beyond whole microseconds.
    double m_carry = 0;
};

} // namespace ClipKit::Internal
