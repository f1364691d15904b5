#include "porting/quickobjects.h"

#include "curve/rotation.h"

#include <QtCore/QLibraryInfo>
#include <QtCore/QRectF>
#include <QtCore/QRegularExpression>
#include <QtCore/QVersionNumber>
#include <QtQml/QQmlComponent>
#include <QtQml/QQmlContext>
#include <QtQml/QQmlEngine>

#include <algorithm>

namespace ClipKit::Internal {
namespace {

QVariant numbersInText(const QString &text, ChannelType type)
{
    static const QRegularExpression separator(QStringLiteral("[,x]"));
    QVariantList numbers;
    for (const QString &part : text.split(separator)) {
        bool ok = false;
        numbers.append(part.toDouble(&ok));
        if (!ok)
            return {};
    }
    return type == ChannelType::Number && numbers.size() == 1 ? numbers.first() : QVariant(numbers);
}

} // namespace

QString quickObjectName(const QObject *object)
{
    QString name = object->objectName();
    for (const QQmlContext *context = qmlContext(object); context && name.isEmpty();
         context = context->parentContext())
        name = context->nameForObject(object);
    return name;
}

QVariant endpointOf(const QObject *animation, const char *name)
{
    // Subclasses hide these behind typed properties, which read 0 when unset.
    const QMetaObject *meta = animation->metaObject();
    while (meta && qstrcmp(meta->className(), "QQuickPropertyAnimation") != 0)
        meta = meta->superClass();
    return meta ? meta->property(meta->indexOfProperty(name)).read(animation) : QVariant();
}

std::optional<ChannelValue> quickValue(const QVariant &variant, ChannelType type)
{
    QVariant plain = variant;
    if (variant.typeId() == QMetaType::QString && type != ChannelType::Color) {
        plain = numbersInText(variant.toString(), type);
    } else if (variant.typeId() == QMetaType::QRectF || variant.typeId() == QMetaType::QRect) {
        const QRectF rect = variant.toRectF();
        plain = QVariantList{rect.x(), rect.y(), rect.width(), rect.height()};
    }
    auto value = ChannelValue::fromVariant(plain, type);
    if (!value || !fitInKeys(value->numbers()))
        return {};
    if (type == ChannelType::Quaternion && Rotation::of(value->numbers()).length() == 0)
        return {};
    return value;
}

bool groupsFollowChanges()
{
    return QLibraryInfo::version() >= QVersionNumber(6, 5, 3);
}

void connectChanges(const QObject *element, const QObject *receiver, const char *slot,
                    const QByteArrayList &names)
{
    const QMetaMethod target =
        receiver->metaObject()->method(receiver->metaObject()->indexOfSlot(slot));
    const QMetaObject *meta = element->metaObject();
    for (int i = 0; i < meta->methodCount(); ++i) {
        const QMetaMethod method = meta->method(i);
        if (method.methodType() != QMetaMethod::Signal || !method.name().endsWith("hanged"))
            continue;
        const QByteArray name = method.name().chopped(qstrlen("Changed"));
        if (names.isEmpty() ? name != "running" : names.contains(name))
            QObject::connect(element, method, receiver, target, Qt::UniqueConnection);
    }
}

std::unique_ptr<QObject> createFromQml(const QObject *neighbour, const char *source)
{
    QQmlEngine *engine = qmlEngine(neighbour);
    if (!engine)
        return {};
    const QString name = QString::fromUtf8(source);
    auto *component = engine->findChild<QQmlComponent *>(name, Qt::FindDirectChildrenOnly);
    if (!component) {
        component = new QQmlComponent(engine, engine);
        component->setObjectName(name);
        component->setData(source, {});
    }
    return std::unique_ptr<QObject>(component->create());
}

} // namespace ClipKit::Internal
