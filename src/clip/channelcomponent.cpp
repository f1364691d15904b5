#include "clip/channelcomponent.h"

#include <QtCore/QDebug>

#include <algorithm>
#include <cmath>

namespace ClipKit {
namespace {

bool isEarlierKey(const KeyFrame &a, const KeyFrame &b)
{
    return a.time() < b.time();
}

} // namespace

ChannelComponent::ChannelComponent(QString name, QList<KeyFrame> keyFrames)
    : m_name(std::move(name))
{
    setKeyFrames(std::move(keyFrames));
}

void ChannelComponent::setKeyFrames(QList<KeyFrame> keyFrames)
{
    m_keyFrames = std::move(keyFrames);
    if (std::is_sorted(m_keyFrames.cbegin(), m_keyFrames.cend(), isEarlierKey))
        return;
    // Keys with a bad time stay as given, so that the error counts them as their author would.
    const auto hasGoodTime = [](const KeyFrame &key) {
        return std::isfinite(key.time()) && key.time() >= 0;
    };
    if (std::all_of(m_keyFrames.cbegin(), m_keyFrames.cend(), hasGoodTime))
        std::stable_sort(m_keyFrames.begin(), m_keyFrames.end(), isEarlierKey);
}

QDebug operator<<(QDebug debug, const ChannelComponent &component)
{
    const QDebugStateSaver saver(debug);
    return debug.nospace() << "ChannelComponent(" << component.name() << ", "
                           << component.keyFrames() << ')';
}

} // namespace ClipKit
