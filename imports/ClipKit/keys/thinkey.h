#pragma once

#include "ClipKit/keys/keyelement.h"

namespace ClipKit::Qml {

/// A key of one component, in Qt 3D's own terms.
class ThinKey : public ClipKit::Qml::KeyElement
{
    Q_OBJECT
    QML_NAMED_ELEMENT(KeyFrame)
    Q_PROPERTY(QVector2D coords READ coords WRITE setCoords NOTIFY coordsChanged)
    Q_PROPERTY(QVector2D leftHandle READ leftHandle WRITE setLeftHandle RESET resetLeftHandle NOTIFY
                   leftHandleChanged)
    Q_PROPERTY(QVector2D rightHandle READ rightHandle WRITE setRightHandle RESET resetRightHandle
                   NOTIFY rightHandleChanged)
    Q_PROPERTY(double inTangent READ inTangent WRITE setInTangent RESET resetInTangent NOTIFY
                   inTangentChanged)
    Q_PROPERTY(double outTangent READ outTangent WRITE setOutTangent RESET resetOutTangent NOTIFY
                   outTangentChanged)

public:
    explicit ThinKey(QObject *parent = nullptr) : KeyElement(0.0, parent) { }

    ChannelKey key() const override;

    QVector2D coords() const { return m_coords; }
    void setCoords(QVector2D coords) { assign(m_coords, coords, &ThinKey::coordsChanged); }
    QVector2D leftHandle() const { return m_left.value_or(m_coords); }
    void setLeftHandle(QVector2D handle) { assign(m_left, handle, &ThinKey::leftHandleChanged); }
    void resetLeftHandle() { assign(m_left, std::nullopt, &ThinKey::leftHandleChanged); }
    QVector2D rightHandle() const { return m_right.value_or(m_coords); }
    void setRightHandle(QVector2D handle) { assign(m_right, handle, &ThinKey::rightHandleChanged); }
    void resetRightHandle() { assign(m_right, std::nullopt, &ThinKey::rightHandleChanged); }

Q_SIGNALS:
    void coordsChanged();
    void leftHandleChanged();
    void rightHandleChanged();

private:
    QVector2D m_coords;
    std::optional<QVector2D> m_left;
    std::optional<QVector2D> m_right;
};

} // namespace ClipKit::Qml
