#pragma once

#include "ClipKit/clip/clip.h"

#include <ClipKit/ClipRecorder>

#include <QtCore/QTimer>
#include <QtQml/qqml.h>

namespace ClipKit::Qml {

/// Makes the properties of the C++ class known to QML's tools.
struct RecorderBase
{
    Q_GADGET
    QML_FOREIGN(ClipKit::ClipRecorder)
    QML_ANONYMOUS
};

/// A ClipRecorder whose clip is a Clip. A ClipPlayer that is given that plays the recorder itself.
/// For anybody else it is a copy, which is made when it is needed.
class RecorderElement : public ClipKit::ClipRecorder, public QQmlParserStatus
{
    Q_OBJECT
    QML_NAMED_ELEMENT(ClipRecorder)
    Q_INTERFACES(QQmlParserStatus)
    Q_PROPERTY(ClipKit::Qml::Clip *clip READ clipObject CONSTANT)

public:
    explicit RecorderElement(QObject *parent = nullptr);

    /// The recorder whose clip that is, or null.
    static ClipRecorder *of(const QObject *clip);
    Clip *clipObject();
    Q_INVOKABLE bool append(const QString &name, double time, const QVariant &value);

    void classBegin() override { setHeld(true); }
    void componentComplete() override { setHeld(false); }

private:
    class Copy;

    void warn(const QString &message) override;
    void outdateCopy();
    void updateCopy();

    Copy *m_copy;
    QTimer m_updating;
};

} // namespace ClipKit::Qml
