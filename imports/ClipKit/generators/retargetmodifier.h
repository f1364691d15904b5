#pragma once

#include "ClipKit/clip/clipmodifier.h"
#include "clip/sharedwork.h"

#include <QtCore/QUrl>

namespace ClipKit::Qml {

/// The QML face of retargeted() and mirrored().
class RetargetModifier : public ClipKit::Qml::ClipModifier
{
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(QUrl model READ model WRITE setModel NOTIFY modelChanged)
    Q_PROPERTY(QVariantMap bones READ bones WRITE setBones NOTIFY bonesChanged)
    Q_PROPERTY(bool mirrored READ isMirrored WRITE setMirrored NOTIFY mirroredChanged)

public:
    using ClipModifier::ClipModifier;

    QUrl model() const { return m_model; }
    void setModel(const QUrl &url) { assign(m_model, url, &RetargetModifier::modelChanged); }
    QVariantMap bones() const { return m_bones; }
    void setBones(const QVariantMap &bones)
    {
        assign(m_bones, bones, &RetargetModifier::bonesChanged);
    }
    bool isMirrored() const { return m_mirrored; }
    void setMirrored(bool mirrored)
    {
        assign(m_mirrored, mirrored, &RetargetModifier::mirroredChanged);
    }

    Work work() const override;

Q_SIGNALS:
    void modelChanged();
    void bonesChanged();
    void mirroredChanged();

private:
    QUrl m_model;
    QVariantMap m_bones;
    bool m_mirrored = false;
    Internal::Retainer m_file;
    Internal::Retainer m_result;
};

} // namespace ClipKit::Qml
