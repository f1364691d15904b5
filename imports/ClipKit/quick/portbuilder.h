#pragma once

#include "ClipKit/quick/port.h"

#include <QtCore/QHash>

namespace ClipKit::Qml {

/// A property, or a field of one, and the cells that stand for it.
struct AnimatedProperty
{
    Internal::PropertySlot slot;
    QString path;
    Internal::Voice voice;

    bool holds(Internal::PropertySlot::Storage storage) const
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
    Internal::Score &score() { return *m_score; }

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
        Internal::PropertySlot whole;
        Internal::Voice voice;
        bool usedWhole = false;
        QMap<int, AnimatedProperty> fields = {};
    };

    void report(QObject *element, Diagnostic diagnostic);
    void addVoice(const ChannelTarget &target, const Internal::PropertySlot &slot,
                  const Internal::Voice &voice);
    void nameNodes();

    PortOptions m_options;
    std::shared_ptr<Internal::Score> m_score = std::make_shared<Internal::Score>();
    Port m_port;
    QList<Entry> m_entries;
    QHash<std::pair<QObject *, int>, qsizetype> m_entryIndex;
};

} // namespace ClipKit::Qml
