#include "editor/source/declaration.h"

#include "clip/clipholder.h"
#include "formats/qml/qmlvalues.h"
#include "formats/text/text.h"

#include <QtCore/QDataStream>
#include <QtCore/QJsonValue>
#include <QtCore/QRegularExpression>
#include <QtQml/QQmlContext>
#include <QtQml/QQmlEngine>
#include <QtQml/QQmlExpression>
#include <QtQml/QQmlInfo>
#include <QtQml/QQmlProperty>

namespace ClipKit::Internal::Editing {

namespace {

QObjectList objectsIn(QObject *owner, const char *property)
{
    QObjectList objects;
    const QQmlListReference list(owner, property);
    for (qsizetype i = 0; list.canAt() && i < list.count(); ++i)
        objects.append(list.at(i));
    objects.removeAll(nullptr);
    return objects;
}

/// Asks the running objects what their bindings have come to.
class BindingReader
{
public:
    BindingReader(QObject *clip, const QmlText &text, QUrl url)
        : m_clip(clip), m_text(text), m_url(std::move(url))
    {
    }

    qsizetype offsetOf(const QObject *object) const
    {
        const SourcePlace place = placeOf(object);
        return place.url == m_url ? m_text.offsetOf(place.line, place.column) : -1;
    }

    void read(const QmlObject &object)
    {
        for (const QmlBinding &binding : object.bindings) {
            for (const QmlObject &inner : binding.objects)
                read(inner);
            if (binding.name == u"id") // which something may be using
                found.append({binding, m_text.at(binding)});
            else if (binding.objects.empty() && Declaration::shapes(binding.name))
                read(binding, objectAt(object.start, binding));
        }
        for (const QmlObject &child : object.children)
            read(child);
    }

    void read(const QmlBinding &binding, QObject *live)
    {
        for (const TextRange range : m_text.computedIn(binding.value)) {
            const QVariant value = !live ? QVariant()
                : range == binding.value
                ? QQmlProperty::read(live, binding.name)
                : QQmlExpression(qmlContext(live), live, m_text.at(range)).evaluate();
            if (value.typeId() != QMetaType::QEasingCurve) {
                found.append({range, QString::fromUtf8(literalOf(value))});
                continue;
            }
            ChannelKey key{0, 0.0};
            key.easing = value.toEasingCurve();
            found.append({binding, QString::fromUtf8(qmlBindings(key).sliced(2).join("; "))});
        }
    }

    QList<Splice> found;

private:
    QObject *objectAt(qsizetype offset, const QmlBinding &wanting)
    {
        if (m_objects.isEmpty() && !m_text.computedIn(wanting.value).isEmpty()) {
            for (QObject *object : m_clip->findChildren<QObject *>())
                m_objects.insert(offsetOf(object), object);
        }
        return m_objects.value(offset);
    }

    QObject *m_clip;
    const QmlText &m_text;
    QUrl m_url;
    QHash<qsizetype, QObject *> m_objects;
};

/// Why nothing of a clip can be written back, if that is so.
QString faultOfOrigin(QObject *clip, const QmlObject &declared, const QUrl &url)
{
    const QUrl file = clip->property("source").toUrl();
    const SourcePlace place = placeOfKeys(clip);
    if (!file.isEmpty())
        return QObject::tr("its keys come from %1, which clipkit-editor opens")
            .arg(file.fileName());
    if (place.url != url && place.url.fileName().endsWith(u".qml"))
        return QObject::tr("its keys are written in %1").arg(place.url.fileName());
    if (!declared.type.endsWith(u"Clip") || declared.find(u"value"))
        return QObject::tr("it is built by a script, or its file has changed since it was loaded");
    return {};
}

} // namespace

QByteArray literalOf(QVariant value)
{
    if (value.metaType() == QMetaType::fromType<QJSValue>())
        value = value.value<QJSValue>().toVariant();
    if (!value.isValid())
        return "undefined";
    if (value.typeId() == QMetaType::QString || value.typeId() == QMetaType::Bool
        || value.typeId() == QMetaType::QUrl)
        return literal(QJsonValue::fromVariant(value));
    if (value.canConvert<double>())
        return numberText(value.toDouble());
    if (value.canConvert<QVariantList>()) {
        QByteArrayList items;
        for (const QVariant &item : value.value<QVariantList>())
            items.append(literalOf(item));
        return '[' + items.join(", ") + ']';
    }
    const auto typed = ChannelValue::fromVariant(value);
    return typed ? qmlValue(*typed) : '(' + literal(QJsonValue::fromVariant(value)) + ')';
}

/// The engine's messages are the only public way to learn this.
SourcePlace placeOf(const QObject *object)
{
    QQmlEngine *engine = object ? qmlEngine(object) : nullptr;
    if (!engine)
        return {};
    SourcePlace place;
    const auto listening =
        QObject::connect(engine, &QQmlEngine::warnings, [&place](const QList<QQmlError> &errors) {
            place = {errors.first().url(), std::max(0, errors.first().line()),
                     errors.first().column()};
        });
    const bool prints = engine->outputWarningsToStandardError();
    engine->setOutputWarningsToStandardError(false);
    qmlDebug(object) << "ClipKit is asking where this was written";
    engine->setOutputWarningsToStandardError(prints);
    QObject::disconnect(listening);
    return place;
}

SourcePlace placeOfKeys(QObject *clip)
{
    return placeOf(objectsIn(clip, "channels").value(0, clip));
}

QObjectList nestedClipsOf(QObject *clip)
{
    QObjectList nested = objectsIn(clip, "channels");
    nested.removeIf(
        [](const QObject *source) { return !source->inherits("ClipKit::Qml::NestedClipElement"); });
    return nested;
}

Bar barOf(const QObject *nested)
{
    auto *inner = nested->property("clip").value<QObject *>();
    auto *holder = dynamic_cast<ClipHolder *>(inner);
    const AnimationClip clip = holder ? *holder->latestClip() : AnimationClip();
    const auto idOf = [](const QObject *object) {
        return object && qmlContext(object) ? qmlContext(object)->nameForObject(object) : QString();
    };
    QStringList names{idOf(nested), clip.name().isEmpty() ? idOf(inner) : clip.name()};
    names.removeAll(QString());

    Bar bar{names.isEmpty() ? QObject::tr("Nested clip") : names.join(u": "),
            {0, 0, clip.length()}};
    for (const Bar::Number number : {Bar::At, Bar::From, Bar::To}) {
        const QVariant given = nested->property(Bar::Names[number]);
        const auto marker = std::ranges::find(clip.markers(), given.toString(), &Marker::name);
        if (given.isValid())
            bar.numbers[number] = marker == clip.markers().end() ? given.toDouble() : marker->time;
    }
    const double rate = nested->property("playbackRate").toDouble();
    bar.length = clip.length();
    bar.isBackwards = rate < 0;
    bar.stretch = std::max(1, nested->property("loops").toInt()) / std::max(std::abs(rate), 1e-6);
    bar.tail = std::clamp(nested->property("end").toDouble() - bar.end(), 0.0, 1e6);
    return bar;
}

bool Declaration::holdsKeys(const QString &type)
{
    static const QRegularExpression types(
        "^(Number|Vector[234]D|Quaternion|Color|Discrete)?Channel$");
    return type.contains(types);
}

bool Declaration::shapes(const QString &property)
{
    static const QRegularExpression names(
        R"(^(name|node|property|jointIndex|type|(pre|post)Extrapolation|times?|values?|coords|eulerAngles)"
        R"(|interpolation|handleMode|easing|(left|right)Handle\w*|(in|out)(Tangent|Weight)|keyFrames|components)(\.|$))");
    return property.contains(names);
}

Declaration Declaration::of(QObject *clip, const QmlText &text, const QUrl &url)
{
    const WrittenClip written = dynamic_cast<ClipHolder &>(*clip).writtenClip();
    BindingReader reader(clip, text, url);
    const QObjectList sources = objectsIn(clip, "channels");
    const QmlObject declared = sources.isEmpty()
        ? text.objectAt(reader.offsetOf(clip))
        : text.objectAround(reader.offsetOf(sources.first()));
    Declaration found{
        .clip = written.clip, .fault = faultOfOrigin(clip, declared, url), .start = declared.start};

    const std::vector<QmlObject> &items = declared.itemsOf(u"channels");
    const auto itemOf = [&](const QObject *source) -> const QmlObject * {
        const auto item = std::ranges::find(items, reader.offsetOf(source), &QmlObject::start);
        return item == items.end() || !found.fault.isEmpty() ? nullptr : &*item;
    };
    for (const QObject *source : written.sources) {
        const QmlObject *item = itemOf(source);
        found.channelStarts.append(item && holdsKeys(item->type) ? item->start : -1);
        if (found.channelStarts.last() >= 0)
            reader.read(*item);
    }
    for (QObject *nested : nestedClipsOf(clip)) {
        const QmlObject *item = itemOf(nested);
        Bar &bar = found.bars.emplace_back(barOf(nested));
        found.barStarts.append(item ? item->start : -1);
        for (const Bar::Number number : {Bar::At, Bar::From, Bar::To}) {
            const QmlBinding *binding =
                item ? item->find(QString::fromLatin1(Bar::Names[number])) : nullptr;
            if (binding
                && (nested->property(Bar::Names[number]).typeId() == QMetaType::QString
                    || !text.computedIn(binding->value).isEmpty()))
                bar.locks[number] = text.at(*binding).simplified();
        }
    }
    if (const QmlBinding *length = declared.find(u"length"))
        reader.read(*length, clip);
    for (const QmlObject &marker :
         declared.find(u"markers") ? declared.itemsOf(u"markers") : std::vector<QmlObject>())
        reader.read(marker);
    found.bindings = reader.found;
    std::ranges::sort(found.bindings, {},
                      [](const Splice &binding) { return binding.range.start; });
    return found;
}

const Splice *Declaration::bindingIn(TextRange range) const
{
    const auto next = std::ranges::upper_bound(
        bindings, range.start, {}, [](const Splice &binding) { return binding.range.end; });
    return next != bindings.end() && next->range.start < range.end ? &*next : nullptr;
}

namespace {

/// One list of fields for both reading and writing. `pass` takes a field, and `size` a list.
template<typename Declared>
void passFields(Declared &declaration, const auto &pass, const auto &size)
{
    pass(declaration.fault, declaration.channelStarts, declaration.barStarts, declaration.start);
    for (auto &binding : size(declaration.bindings))
        pass(binding.range.start, binding.range.end, binding.text);
    for (auto &bar : size(declaration.bars)) {
        pass(bar.label, bar.length, bar.stretch, bar.isBackwards, bar.tail);
        for (size_t i = 0; i < bar.numbers.size(); ++i)
            pass(bar.numbers[i], bar.locks[i]);
    }
}

} // namespace

QDataStream &operator<<(QDataStream &stream, const Declaration &declaration)
{
    passFields(
        declaration, [&](const auto &...fields) { (stream << ... << fields); },
        [&](const auto &list) -> const auto & {
            stream << qint32(list.size());
            return list;
        });
    return stream;
}

QDataStream &operator>>(QDataStream &stream, Declaration &declaration)
{
    passFields(
        declaration, [&](auto &...fields) { (stream >> ... >> fields); },
        [&](auto &list) -> auto & {
            qint32 size = 0;
            stream >> size;
            list.resize(size);
            return list;
        });
    return stream;
}

} // namespace ClipKit::Internal::Editing
