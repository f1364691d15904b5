#pragma once

#include <ClipKit/Model>

#include <Qt3DCore/QEntity>
#include <QtCore/QAbstractItemModel>
#include <QtGui/QColor>

namespace ClipKit {

/// Draws many instances of one model, whose clips the graphics card plays.
/// A call with a bad index or value warns, changes nothing and returns false.
class CLIPKIT_QT3D_EXPORT Crowd : public Qt3DCore::QEntity
{
    Q_OBJECT
    Q_PROPERTY(int count READ count WRITE setCount NOTIFY countChanged)
    Q_PROPERTY(bool paused READ isPaused WRITE setPaused NOTIFY pausedChanged)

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

    explicit Crowd(Qt3DCore::QNode *parent = nullptr);
    ~Crowd() override;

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
    Q_INVOKABLE void advance(double seconds);
    /// Where an instance's node is drawn, in the crowd's own space.
    QVector3D positionOf(int index, const QVariant &node) const;

Q_SIGNALS:
    void countChanged();
    void pausedChanged();
    void itemModelChanged();

protected:
    /// The default logs a warning in the category "clipkit.model".
    virtual void warn(const QString &message) const;

private:
    class Private;
    class Rows;

    std::unique_ptr<Private> d;
};

} // namespace ClipKit
