#include "ClipKit/player/playerelement.h"

#include <QtQml/QQmlInfo>

namespace ClipKit::Qml {

void PlayerElement::classBegin()
{
    setHeld(true);
}

void PlayerElement::componentComplete()
{
    setHeld(false);
}

void PlayerElement::warn(const QString &message)
{
    qmlWarning(this) << message;
}

void PlayerElement::attach(Input &input, QObject *object)
{
    if (object == input.object)
        return;
    const QPointer<PlayerElement> self(this);
    const ClipFeed *feed = ClipFeed::of(object);
    if (!self)
        return;
    if (object && !feed) {
        warn(QStringLiteral("%1 must be a Clip, or an AnimationClip of ClipKit.Qt3D")
                 .arg(QLatin1String(input.name)));
        return;
    }
    take(input, object, feed);
}

void PlayerElement::take(Input &input, QObject *object, const ClipFeed *feed)
{
    for (const QMetaObject::Connection &connection : input.connections)
        disconnect(connection);
    input.object = object;
    const QPointer<PlayerElement> self(this);
    if (feed) {
        input.connections = {connect(feed, &ClipFeed::changed, this,
                                     [this, &input, feed] {
                                         (this->*input.update)(feed->compiled(), feed->targets());
                                     }),
                             connect(
                                 object, &QObject::destroyed, this,
                                 [this, &input] {
                                     if (!input.object)
                                         take(input, nullptr, nullptr);
                                 },
                                 input.onDeath)};
        (this->*input.set)(feed->compiled(), feed->targets());
    } else {
        (this->*input.set)({}, {});
    }
    if (self)
        Q_EMIT(this->*input.notify)();
}

} // namespace ClipKit::Qml
