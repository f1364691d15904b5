#include "rig/facechannels.h"

#include "rig/channelmeaning.h"

#include <QtCore/QRegularExpression>

#include <algorithm>
#include <cmath>

namespace ClipKit::Internal {
namespace {

bool isAboutNoNode(const Channel &channel)
{
    return channel.node().isEmpty() && channel.jointIndex() < 0;
}

KeyFrame negatedKey(KeyFrame key)
{
    key.setValue(-key.value());
    if (const auto handle = key.leftHandle())
        key.setLeftHandle(*handle * QVector2D(1, -1));
    if (const auto handle = key.rightHandle())
        key.setRightHandle(*handle * QVector2D(1, -1));
    // The sign of an infinite tangent says which kind of step it is.
    if (const auto slope = key.inTangent(); slope && std::isfinite(*slope))
        key.setInTangent(-*slope);
    if (const auto slope = key.outTangent(); slope && std::isfinite(*slope))
        key.setOutTangent(-*slope);
    return key;
}

QString nameForOtherSide(QString name)
{
    static const QRegularExpression side(QStringLiteral(
        "(Left|Right)(?![a-z])|(?<![A-Za-z])(left|right)(?![a-z])|(?<=[._ ])[LRlr]$"));
    static const QStringList words{"Left", "Right", "left", "right", "L", "R", "l", "r"};
    const QRegularExpressionMatch match = side.match(name);
    return !match.hasMatch() ? name
                             : name.replace(match.capturedStart(), match.capturedLength(),
                                            words[words.indexOf(match.captured()) ^ 1]);
}

} // namespace

bool isGaze(const Channel &channel)
{
    return isAboutNoNode(channel) && channel.type() == ChannelType::Quaternion
        && channel.name() == GazeChannelName;
}

bool isExpression(const Channel &channel)
{
    return isAboutNoNode(channel) && channel.type() == ChannelType::Number && !meaningOf(channel)
        && !channel.name().startsWith(u'/')
        && channel.name().compare(u"Visible", Qt::CaseInsensitive) != 0;
}

Channel mirroredFaceChannel(Channel channel)
{
    if (!isGaze(channel)) {
        channel.setName(nameForOtherSide(channel.name()));
        return channel;
    }
    QList<ChannelComponent> components = channel.components();
    for (const qsizetype axis : {2, 3}) { // y and z, which follow w and x
        QList<KeyFrame> keys = components[axis].keyFrames();
        std::ranges::transform(keys, keys.begin(), negatedKey);
        components[axis].setKeyFrames(keys);
    }
    channel.setComponents(components);
    return channel;
}

} // namespace ClipKit::Internal
