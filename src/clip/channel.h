#pragma once

#include <ClipKit/ChannelComponent>
#include <ClipKit/ChannelValue>
#include <ClipKit/Result>

#include <QtCore/QSharedDataPointer>
#include <QtCore/QVariant>

namespace ClipKit {

namespace Internal {
struct ChannelData;
}

/// One animated value: a name, a type and a curve for each of its numbers. Implicitly shared.
class CLIPKIT_CORE_EXPORT Channel
{
public:
    Channel();
    explicit Channel(const QString &name, const QList<ChannelComponent> &components = {});
    Channel(const QString &name, ChannelType type, const QList<ChannelComponent> &components);
    Channel(const Channel &other);
    Channel &operator=(const Channel &other);
    ~Channel();

    const QString &name() const;
    void setName(const QString &name);
    /// Which object the channel is about; empty in a clip about one object.
    const QString &node() const;
    void setNode(const QString &node);
    /// The joint's index in a skeleton, or -1.
    int jointIndex() const;
    void setJointIndex(int index);

    /// Unless set, it follows from the components' names and number. Four are a quaternion if W
    /// comes first or the channel's name has "rotation" or "orientation" in it.
    ChannelType type() const;
    void setType(std::optional<ChannelType> type);

    /// In ChannelValue's order, whatever order they were given in. A colour always has an alpha.
    const QList<ChannelComponent> &components() const;
    void setComponents(const QList<ChannelComponent> &components);

    /// For keys that have none of their own.
    Interpolation interpolation() const;
    void setInterpolation(Interpolation interpolation);
    Extrapolation preExtrapolation() const;
    void setPreExtrapolation(Extrapolation mode);
    Extrapolation postExtrapolation() const;
    void setPostExtrapolation(Extrapolation mode);

    /// A number channel that has these is discrete: each key holds the index of one, until the
    /// next. They are strings, bools or numbers. See DiscreteChannel.
    const QVariantList &choices() const;
    void setChoices(const QVariantList &choices);
    bool isDiscrete() const { return !choices().isEmpty(); }
    /// Not valid unless it is discrete.
    QVariant choiceAt(double seconds) const;

    /// The times of the first and the last key of any component.
    double startTime() const;
    double endTime() const;
    /// Summed over the components.
    qsizetype keyFrameCount() const;

    /// What the channel means. Quaternions are normalised, and colours clamped to 0..1.
    ChannelValue valueAt(double seconds) const;

    Diagnostics validate() const;

    friend CLIPKIT_CORE_EXPORT bool operator==(const Channel &a, const Channel &b);

private:
    friend struct Internal::ChannelData;
    QSharedDataPointer<Internal::ChannelData> d;
};

CLIPKIT_CORE_EXPORT QDebug operator<<(QDebug debug, const Channel &channel);

} // namespace ClipKit
