#pragma once

#include "tools/editor/rig/rig.h"

namespace ClipKit::EditorApp {

/// The selected node's pose as numbers to read and type: three each for the location, the Euler
/// angles and the scale, and then the morph weights.
class PoseFields : public QObject
{
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The session has it.")
    Q_PROPERTY(QStringList texts READ texts NOTIFY textsChanged)
    Q_PROPERTY(int weightCount READ weightCount NOTIFY weightCountChanged)

public:
    explicit PoseFields(PosedModel &rig);

    QStringList texts() const;
    int weightCount() const { return int(m_rig.pose().value(m_rig.selected()).weights.size()); }
    /// Sets a key.
    Q_INVOKABLE void enter(int field, const QString &text);

Q_SIGNALS:
    void textsChanged();
    void weightCountChanged();

private:
    QList<double> numbers() const;

    PosedModel &m_rig;
};

} // namespace ClipKit::EditorApp
