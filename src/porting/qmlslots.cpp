#include "playback/targets/propertylookup.h"

#include <QtCore/QRectF>
#include <QtQml/QQmlContext>
#include <QtQml/QQmlEngine>
#include <QtQml/QQmlProperty>

namespace ClipKit::Internal {

/// Shows a member of a value, such as a font's pixelSize, or a value of a type that no slot holds,
/// such as a QSize, as an ordinary property. It is a child of the object that has the value.
class PropertyAdapter : public QObject
{
    Q_OBJECT
    Q_PROPERTY(double number READ number WRITE write NOTIFY changed)
    Q_PROPERTY(int integer READ integer WRITE write NOTIFY changed)
    Q_PROPERTY(bool flag READ flag WRITE write NOTIFY changed)
    Q_PROPERTY(QColor color READ color WRITE write NOTIFY changed)
    Q_PROPERTY(QPointF point READ point WRITE write NOTIFY changed)
    Q_PROPERTY(QSizeF size READ size WRITE write NOTIFY changed)
    Q_PROPERTY(QRectF rect READ rect WRITE write NOTIFY changed)

public:
    /// There is one for each member, so that all who animate it meet on the same property.
    static PropertySlot slotFor(QObject *owner, const QMetaProperty &property,
                                const QString &member, QMetaType type, QQmlEngine *engine)
    {
        static const QHash<int, const char *> names{
            {QMetaType::Double, "number"},   {QMetaType::Float, "number"},
            {QMetaType::LongLong, "number"}, {QMetaType::ULongLong, "number"},
            {QMetaType::Int, "integer"},     {QMetaType::UInt, "number"},
            {QMetaType::Short, "integer"},   {QMetaType::UShort, "integer"},
            {QMetaType::Bool, "flag"},       {QMetaType::QColor, "color"},
            {QMetaType::QPoint, "point"},    {QMetaType::QSize, "size"},
            {QMetaType::QRect, "rect"}};
        if (!names.contains(type.id()) || !property.isWritable() || (!engine && !member.isEmpty()))
            return {};
        PropertyAdapter *adapter = nullptr;
        for (auto *known : owner->findChildren<PropertyAdapter *>(Qt::FindDirectChildrenOnly)) {
            if (known->m_property.propertyIndex() == property.propertyIndex()
                && known->m_member == member)
                adapter = known;
        }
        return PropertySlot::find(adapter ? adapter
                                          : new PropertyAdapter(owner, property, member, engine),
                                  QLatin1String(names.value(type.id())));
    }

Q_SIGNALS:
    void changed();

private:
    PropertyAdapter(QObject *owner, const QMetaProperty &property, QString member,
                    QQmlEngine *engine)
        : QObject(owner), m_property(property), m_member(std::move(member)), m_engine(engine)
    {
        if (property.hasNotifySignal())
            connect(owner, property.notifySignal(), this,
                    QMetaMethod::fromSignal(&PropertyAdapter::changed));
    }

    template<typename T>
    T read() const
    {
        const QVariant whole = m_property.read(parent());
        if (m_member.isEmpty() || !m_engine)
            return whole.value<T>();
        return m_engine->toScriptValue(whole).property(m_member).toVariant().template value<T>();
    }

    double number() const { return read<double>(); }
    int integer() const { return read<int>(); }
    bool flag() const { return read<bool>(); }
    QColor color() const { return read<QColor>(); }
    QPointF point() const { return read<QPointF>(); }
    QSizeF size() const { return read<QSizeF>(); }
    QRectF rect() const { return read<QRectF>(); }

    void write(const QVariant &value)
    {
        if (m_member.isEmpty()) {
            m_property.write(parent(), value);
        } else if (m_engine) {
            // On a copy, because QQmlProperty::write() would remove the member's binding.
            QJSValue whole = m_engine->toScriptValue(m_property.read(parent()));
            whole.setProperty(m_member, m_engine->toScriptValue(value));
            m_property.write(parent(), whole.toVariant());
        }
    }

    QMetaProperty m_property;
    QString m_member;
    QPointer<QQmlEngine> m_engine;
};

namespace {

PropertySlot findQmlSlot(QObject *object, const QString &path)
{
    // An attached property's name means something only in a file that imports its module.
    QQmlContext *context = qmlContext(object);
    QQmlProperty found(object, path, context);
    while (!found.isProperty() && context && (context = context->parentContext()))
        found = QQmlProperty(object, path, context);
    if (!found.isProperty())
        return {};

    const bool isMember = found.propertyMetaType() != found.property().metaType();
    const PropertySlot whole(found.object(), found.property());
    if (!isMember && whole.storage() != PropertySlot::Storage::Unsupported)
        return whole;
    if (!found.isWritable())
        return {};
    return PropertyAdapter::slotFor(found.object(), found.property(),
                                    isMember ? path.section(u'.', -1) : QString(),
                                    found.propertyMetaType(), qmlEngine(object));
}

void registerQmlSlots()
{
    setQmlSlotFinder(&findQmlSlot);
}
Q_CONSTRUCTOR_FUNCTION(registerQmlSlots)

} // namespace
} // namespace ClipKit::Internal

#include "qmlslots.moc"
