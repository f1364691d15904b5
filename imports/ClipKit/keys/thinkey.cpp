#include "ClipKit/keys/thinkey.h"

namespace ClipKit::Qml {

ChannelKey ThinKey::key() const
{
    ChannelKey key = m_key;
    key.time = m_coords.x();
    key.value = m_coords.y();
    if (m_left) {
        key.leftHandleTime = m_left->x();
        key.leftHandleValue = m_left->y();
    }
    if (m_right) {
        key.rightHandleTime = m_right->x();
        key.rightHandleValue = m_right->y();
    }
    return key;
}

} // namespace ClipKit::Qml
