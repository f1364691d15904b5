#pragma once

#include <ClipKit/KeyFrame>

#include <QtCore/QList>
#include <QtCore/QString>

namespace ClipKit {

/// The keys of one number of a channel. Implicitly shared.
class CLIPKIT_CORE_EXPORT ChannelComponent
{
public:
    ChannelComponent() = default;
    explicit ChannelComponent(QString name, QList<KeyFrame> keyFrames = {});

    /// Its last letter, in either case, says which component this is. Unnamed ones go by position.
    const QString &name() const { return m_name; }
    void setName(const QString &name) { m_name = name; }

    /// In order of time; keys at one time stay in the order given.
    const QList<KeyFrame> &keyFrames() const { return m_keyFrames; }
    void setKeyFrames(QList<KeyFrame> keyFrames);

    bool operator==(const ChannelComponent &) const = default;

private:
    QString m_name;
    QList<KeyFrame> m_keyFrames;
};

CLIPKIT_CORE_EXPORT QDebug operator<<(QDebug debug, const ChannelComponent &component);

} // namespace ClipKit
