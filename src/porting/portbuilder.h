#pragma once

#include "clip/validation.h"
#include "porting/port.h"

#include <QtCore/QHash>

#include <map>

namespace ClipKit::Internal {

/// A property, or a field of one, and the cells that stand for it.
struct AnimatedProperty
{
    PropertySlot slot;
    QString path;
    CellGroup cellGroup;

    bool holds(PropertySlot::Storage storage) const
    {
        return slot.field() < 0 && slot.storage() == storage;
    }
    /// Whether Qt Quick cannot interpolate it.
    bool isStepped() const
    {
        return holds(PropertySlot::Storage::Bool) || holds(PropertySlot::Storage::Variant)
            || holds(PropertySlot::Storage::Choice);
    }
    std::optional<ChannelValue> valueOf(const QVariant &variant) const;
    QString typeText() const;
};

Diagnostic cannotPort(const QObject *element, const QString &cause);

/// What the readers of single elements share: the score so far, its properties and its faults.
class PortBuilder
{
public:
    explicit PortBuilder(PortOptions options);

    const PortOptions &options() const { return m_options; }
    Score &score() { return *m_score; }
    Port &port() { return m_port; }

    void note(QObject *element) { m_port.elements.append(element); }
    void fail(QObject *element, const QString &cause);
    void warn(QObject *element, const QString &cause);

    // These report what is wrong, and then give nothing.
    std::optional<AnimatedProperty> property(QObject *element, QObject *target,
                                             const QString &path);
    /// Every pair of the element's `target`, `targets`, `property` and `properties`.
    QList<AnimatedProperty> propertiesOf(QObject *element);
    /// For a channel of a clip. It is that of property(), where the channel moves just one. A
    /// discrete channel is given that one's numbers.
    std::optional<CellGroup> cellGroupOf(QObject *element, Channel &channel,
                                         const ChannelTarget &target);
    std::optional<ChannelValue> value(QObject *element, const char *name, const QVariant &variant,
                                      const AnimatedProperty &property);
    bool hasType(QObject *element, const AnimatedProperty &property, ChannelType type);
    QEasingCurve easingOf(QObject *element);

    int addMarker(QObject *scriptAction);
    Port finish();

private:
    /// All the uses of one property of one object.
    struct Entry
    {
        ChannelTarget target; // the path is that of the whole property
        PropertySlot whole;
        CellGroup cellGroup;
        bool usedWhole = false;
        QMap<int, AnimatedProperty> fields = {};
    };

    /// A channel of a clip that only a player can find its way for.
    struct ClipChannel
    {
        Channel channel;
        ChannelTarget target;
        CellGroup cellGroup;
    };

    void report(QObject *element, Diagnostic diagnostic);
    void addCellGroup(const ChannelTarget &target, const PropertySlot &slot,
                      const CellGroup &cellGroup);
    void nameNodes();

    PortOptions m_options;
    std::shared_ptr<Score> m_score = std::make_shared<Score>();
    Port m_port;
    QList<Entry> m_entries;
    QHash<std::pair<QObject *, int>, qsizetype> m_entryIndex;
    QList<ClipChannel> m_clipChannels;
    std::map<std::pair<QObject *, ChannelIdentity>, qsizetype> m_clipChannelIndex;
};

} // namespace ClipKit::Internal
