#include "ClipKit/player/recorderelement.h"

#include <QtCore/QElapsedTimer>
#include <QtCore/QMetaMethod>
#include <QtQml/QJSValue>
#include <QtQml/QQmlInfo>

namespace ClipKit::Qml {

class RecorderElement::Copy : public Clip
{
public:
    using Clip::Clip;

    bool hasListeners() const
    {
        return std::ranges::any_of(
            std::array{&Clip::revisionChanged, &Clip::valueChanged, &Clip::lengthChanged},
            [this](auto signal) { return isSignalConnected(QMetaMethod::fromSignal(signal)); });
    }
};

RecorderElement::RecorderElement(QObject *parent) : ClipRecorder(parent), m_copy(new Copy(this))
{
    m_updating.setSingleShot(true);
    connect(this, &ClipRecorder::recorded, this, &RecorderElement::outdateCopy);
    connect(&m_updating, &QTimer::timeout, this, [this] {
        if (m_copy->hasListeners())
            updateCopy();
    });
    outdateCopy();
}

ClipRecorder *RecorderElement::of(const QObject *clip)
{
    return dynamic_cast<const Copy *>(clip) ? qobject_cast<ClipRecorder *>(clip->parent())
                                            : nullptr;
}

Clip *RecorderElement::clipObject()
{
    m_copy->flush();
    return m_copy;
}

bool RecorderElement::append(const QString &name, double time, const QVariant &value)
{
    const QVariant plain = value.metaType() == QMetaType::fromType<QJSValue>()
        ? value.value<QJSValue>().toVariant()
        : value;
    return ClipRecorder::append(name, time,
                                ChannelValue::fromVariant(plain).value_or(ChannelValue()));
}

void RecorderElement::warn(const QString &message)
{
    qmlWarning(this) << message;
}

void RecorderElement::outdateCopy()
{
    m_copy->setValueLater([this] { return clip(); });
    if (!isGrowing())
        updateCopy();
    else if (!m_updating.isActive())
        m_updating.start();
}

/// While it grows, so seldom that copies take a twentieth of the time.
void RecorderElement::updateCopy()
{
    QElapsedTimer cost;
    cost.start();
    const QPointer self(this);
    m_copy->flush();
    if (self)
        m_updating.setInterval(int(20 * cost.nsecsElapsed() / 1'000'000));
}

} // namespace ClipKit::Qml
