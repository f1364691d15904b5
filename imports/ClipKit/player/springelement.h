#pragma once

#include "playback/player/springfollow.h"

#include <QtQml/QQmlInfo>
#include <QtQml/QQmlParserStatus>
#include <QtQml/QQmlProperty>
#include <QtQml/QQmlPropertyValueSource>
#include <QtQml/qqml.h>

namespace ClipKit::Qml {

/// Makes the properties of the C++ class known to QML's tools.
struct SpringFollowBase
{
    Q_GADGET
    QML_FOREIGN(ClipKit::SpringFollow)
    QML_ANONYMOUS
};

/// `SpringFollow on x { … }`. Its first goal is the one that it has when it is complete.
class SpringElement : public ClipKit::SpringFollow,
                      public QQmlPropertyValueSource,
                      public QQmlParserStatus
{
    Q_OBJECT
    QML_NAMED_ELEMENT(SpringFollow)
    Q_INTERFACES(QQmlPropertyValueSource QQmlParserStatus)

public:
    using SpringFollow::SpringFollow;

    void setTarget(const QQmlProperty &property) override { m_property = property; }
    void classBegin() override { }
    void componentComplete() override
    {
        if (m_property.isValid())
            SpringFollow::setTarget(m_property.object(), m_property.name());
        else
            warn(QStringLiteral("it moves nothing; write it as \"SpringFollow on x { … }\""));
    }

private:
    void warn(const QString &message) override { qmlWarning(this) << message; }

    QQmlProperty m_property;
};

} // namespace ClipKit::Qml
