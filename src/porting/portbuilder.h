#pragma once

#include "porting/port.h"

#include <QtCore/QHash>

namespace ClipKit::Internal {

/// A property, or a field of one, and the cells that stand for it.
struct AnimatedProperty
{
    PropertySlot slot;
    QString path;
    Voice voice;

    bool holds(PropertySlot::Storage storage) const
    {
        return slot.field() < 0 && slot.storage() == storage;
    }
};

Diagnostic cannotPort(const QObject *element, const QString &cause);

/// What the readers of single elements share: the score so far, its properties and its faults.
class PortBuilder
{
public:
    explicit PortBuilder(PortOptions options);

    const PortOptions &options() const { return m_options; }
    Score &score() { return *m_score; }

    void note(QObject *element) { m_port.elements.append(element); }
    void fail(QObject *element, const QString &cause);
    void warn(QObject *element, const QString &cause);

    // These report what is wrong, and then give nothing.
    std::optional<AnimatedProperty> property(QObject *element, QObject *target,
                                             const QString &path);
    /// Every pair of the element's `target`, `targets`, `property` and `properties`.
    QList<AnimatedProperty> propertiesOf(QObject *element);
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
        Voice voice;
        bool usedWhole = false;
        QMap<int, AnimatedProperty> fields = {};
    };

    void report(QObject *element, Diagnostic diagnostic);
    void addVoice(const ChannelTarget &target, const PropertySlot &slot, const Voice &voice);
    void nameNodes();

    PortOptions m_options;
    std::shared_ptr<Score> m_score = std::make_shared<Score>();
    Port m_port;
    QList<Entry> m_entries;
    QHash<std::pair<QObject *, int>, qsizetype> m_entryIndex;
};

} // namespace ClipKit::Internal
