#pragma once

#include "ClipKit/Qt3D/model/modelsource.h"

#include <ClipKit/Crowd>

#include <QtQml/QQmlInfo>
#include <QtQml/qqml.h>

namespace ClipKit::Qml {

/// Makes the properties of the C++ type known to QML's tools.
struct CrowdBase
{
    Q_GADGET
    QML_FOREIGN(ClipKit::Crowd)
    QML_ANONYMOUS
};

/// A Crowd that loads a file, and bakes its clips again when they are edited.
class CrowdElement : public ClipKit::Crowd, public QQmlParserStatus
{
    Q_OBJECT
    QML_NAMED_ELEMENT(Crowd)
    Q_INTERFACES(QQmlParserStatus)
    Q_PROPERTY(QUrl source READ source WRITE setSource NOTIFY sourceChanged)
    Q_PROPERTY(Status status READ status NOTIFY statusChanged)
    Q_PROPERTY(QString errorString READ errorString NOTIFY statusChanged)
    Q_PROPERTY(QQmlListProperty<QObject> clips READ clipList NOTIFY clipsChanged)
    Q_PROPERTY(QAbstractItemModel *model READ itemModel WRITE setItemModel NOTIFY itemModelChanged)

public:
    enum Status { Null, Ready, Loading, Error };
    Q_ENUM(Status)

    explicit CrowdElement(Qt3DCore::QNode *parent = nullptr);

    QUrl source() const { return m_url; }
    void setSource(const QUrl &url);
    Status status() const { return m_status; }
    QString errorString() const { return m_errorString; }
    QQmlListProperty<QObject> clipList();
    Q_INVOKABLE ClipKit::Qml::Clip *clip(const QVariant &nameOrIndex)
    {
        return m_source.clip(nameOrIndex);
    }

    // Indices are doubles, because QML would make an int of 0 out of NaN or undefined.
    Q_INVOKABLE bool place(double index, const QVariant &position, const QVariant &rotation = {},
                           const QVariant &scale = {});
    Q_INVOKABLE bool play(double index, double clipIndex, double time = 0, double rate = 1,
                          double fade = 0);
    Q_INVOKABLE bool tint(double index, const QColor &color);
    Q_INVOKABLE QVector3D positionOf(double index, const QVariant &node);

    void classBegin() override { m_complete = false; }
    void componentComplete() override;

Q_SIGNALS:
    void sourceChanged();
    void statusChanged();
    void clipsChanged();

private:
    void warn(const QString &message) const override { qmlWarning(this) << message; }
    QObjectList clipObjects() const;
    void setClipObjects(const QObjectList &objects);
    void bakeLater();
    /// Returns false if a handler has deleted the crowd.
    bool bake();

    ModelSource m_source{this};
    QUrl m_url;
    QList<QPointer<QObject>> m_clips;
    QList<QMetaObject::Connection> m_watches;
    Reporter m_reporter;
    Status m_status = Null;
    QString m_errorString;
    bool m_complete = true;
    bool m_isOutdated = false;
};

} // namespace ClipKit::Qml
