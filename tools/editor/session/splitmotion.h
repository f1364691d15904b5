#pragma once

#include "tools/editor/appglobal.h"

#include <QtCore/QObject>
#include <QtQml/qqmlregistration.h>

namespace ClipKit::EditorApp {

/// Some exporters write one motion as an animation for each node, which then plays only in parts.
class SplitMotion : public QObject
{
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The session has it.")
    Q_PROPERTY(bool suspected READ isSuspected NOTIFY suspectedChanged)

public:
    explicit SplitMotion(ClipDocument &document);

    /// Whether there are several clips, none with a name, and no two that move the same thing.
    bool isSuspected() const;
    Q_INVOKABLE void merge();

Q_SIGNALS:
    void suspectedChanged();

private:
    ClipDocument &m_document;
};

} // namespace ClipKit::EditorApp
