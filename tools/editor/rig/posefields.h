#pragma once

#include "tools/editor/rig/posedmodel.h"

namespace ClipKit::EditorApp {

/// The selected node's pose as numbers to read and type: three each for the location, the Euler
/// angles and the scale, and then the morph weights.
class PoseFields : public QObject
{
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The session has it.")
    Q_PROPERTY(QStringList texts READ texts NOTIFY textsChanged)
    Q_PROPERTY(QStringList weightNames READ weightNames NOTIFY weightNamesChanged)

public:
    explicit PoseFields(PosedModel &rig);

    QStringList texts() const;
    QStringList weightNames() const;
    /// Sets a key.
    Q_INVOKABLE void enter(int field, const QString &text);

Q_SIGNALS:
    void textsChanged();
    void weightNamesChanged();

private:
    QList<double> numbersOf(int node) const;

    PosedModel &m_rig;
};

} // namespace ClipKit::EditorApp
