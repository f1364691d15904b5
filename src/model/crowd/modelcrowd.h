#pragma once

#include <ClipKit/ModelSource>

#include <QtCore/QAbstractItemModel>
#include <QtGui/QColor>

namespace ClipKit {

namespace Internal {
class CrowdState;
}

/// All of a Crowd but the drawing: many instances of one model, whose clips the graphics card
/// plays. A call with a bad index or value warns, changes nothing and returns false.
class CLIPKIT_MODELS_EXPORT ModelCrowd : public ModelSource
{
public:
    static constexpr int MaximumCount = 1 << 22;

    /// Clips always loop. Times are in seconds.
    struct Play
    {
        int clipIndex = 0;
        double time = 0;
        double rate = 1;
        double fade = 0; ///< At most an hour.
    };

    ~ModelCrowd() override;

    /// That of a Crowd of either scene graph; otherwise null.
    static ModelCrowd *of(QObject *object);

    const Model &model() const;
    const QList<AnimationClip> &clips() const;
    /// Bakes the clips for the model. With errors, both stay as they were.
    [[nodiscard]] Diagnostics setModel(const Model &model, const QList<AnimationClip> &clips);

    int count() const;
    /// New instances stand at the origin, and start the first clip.
    void setCount(int count);
    /// Each row is then an instance, by the roles position, rotation, scale, tint and those of
    /// Play.
    QAbstractItemModel *itemModel() const;
    void setItemModel(QAbstractItemModel *rows);

    /// Those that take a list set as many instances, from `first` on.
    bool place(int first, std::span<const Placement> placements);
    bool place(int index, const Placement &placement) { return place(index, {&placement, 1}); }
    bool play(int first, std::span<const Play> plays);
    bool play(int index, const Play &one) { return play(index, std::span(&one, 1)); }
    /// It multiplies the materials' base colours.
    bool tint(int first, std::span<const QColor> colors);
    bool tint(int index, const QColor &color) { return tint(index, std::span(&color, 1)); }

    bool isPaused() const;
    void setPaused(bool paused);
    /// Moves all on as a frame of that length would, even if the crowd is paused.
    void advance(double seconds);
    /// Where an instance's node is drawn, in the crowd's own space.
    QVector3D positionOf(int index, const QVariant &node) const;

protected:
    explicit ModelCrowd(QObject *face);

private:
    friend class Internal::CrowdState;

    /// Something that is drawn has changed.
    virtual void redraw() { }
    /// What was drawn of the last model is to go.
    virtual void dropDrawing() { }
    void takeModel(const Model &model) override;

    std::unique_ptr<Internal::CrowdState> d;
};

} // namespace ClipKit
