#include "porting/quickobjects.h"

#include "curve/rotation.h"

#include <QtCore/QLibraryInfo>
#include <QtCore/QRectF>
#include <QtCore/QRegularExpression>
#include <QtCore/QVersionNumber>
#include <QtQml/QQmlComponent>
#include <QtQml/QQmlContext>
#include <QtQml/QQmlEngine>
#include <QtQml/QQmlListReference>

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

QHash<QObject *, QString> distinctNames(const QObjectList &objects, QSet<QString> taken)
{
    QHash<QObject *, QString> names;
    for (QObject *object : objects) {
        if (!object || names.contains(object))
            continue;
        const QString own = quickObjectName(object);
        QString name = own;
        for (qsizetype n = names.size() + 1; name.isEmpty() || taken.contains(name); ++n)
            name = (own.isEmpty() ? QStringLiteral("target") : own) + QString::number(n);
        taken.insert(name);
        names.insert(object, name);
    }
    return names;
}

QString portedChannelName(const QString &path)
{
    static const QHash<QString, QString> standard{
        {"translation", "Location"}, {"rotation", "Rotation"}, {"scale3D", "Scale"}};
    return standard.value(path, path);
}

const QMetaObject *metaObjectNamed(const QObject *object, const char *className)
{
    const QMetaObject *meta = object->metaObject();
    while (meta && qstrcmp(meta->className(), className) != 0)
        meta = meta->superClass();
    return meta;
}

void clearDeletedTarget(QObject *element, const QObject *deleted)
{
    // Comparing the stored pointer, since a cast would look into the dead object.
    const QVariant target = element->property("target");
    if (target.isValid() && *static_cast<QObject *const *>(target.constData()) == deleted)
        element->setProperty("target", QVariant(target.metaType()));
    const QQmlListReference targets(element, "targets");
    for (qsizetype i = 0; targets.isValid() && i < targets.count(); ++i) {
        if (targets.at(i) == deleted)
            targets.replace(i, nullptr);
    }
}

QVariant endpointOf(const QObject *animation, const char *name)
{
    // Subclasses hide these behind typed properties, which read 0 when unset.
    const QMetaObject *meta = metaObjectNamed(animation, "QQuickPropertyAnimation");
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
        receiver->metaObject()->method(receiver->metaObject()->indexOfMethod(slot));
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
