#include "editor/source/keypatcher.h"

#include "clip/tracks.h"
#include "clip/typedkeys.h"
#include "editor/eulerangles.h"
#include "editor/tangents.h"
#include "formats/qml/qmlvalues.h"
#include "formats/text/text.h"

#include <QtCore/QJsonValue>

#include <numeric>

namespace ClipKit::Internal::Editing {

namespace {

Bindings bindingsFrom(const QByteArrayList &lines)
{
    Bindings bindings;
    for (const QByteArray &line : lines) {
        const QString text = QString::fromUtf8(line);
        bindings.append({text.section(u':', 0, 0), text.section(u':', 1).trimmed()});
    }
    return bindings;
}

QString valueIn(const Bindings &bindings, const QString &name)
{
    const auto found = std::ranges::find(bindings, name, &Bindings::value_type::first);
    return found == bindings.end() ? QString() : found->second;
}

/// Properties that can say the same thing in other words are changed together.
QString groupOf(const QString &property)
{
    const QString head = property.section(u'.', 0, 0);
    if (head.startsWith(u"left") || head == u"inTangent" || head == u"inWeight")
        return QStringLiteral("left");
    if (head.startsWith(u"right") || head == u"outTangent" || head == u"outWeight")
        return QStringLiteral("right");
    return head == u"eulerAngles" ? QStringLiteral("value") : head;
}

Bindings groupIn(Bindings bindings, const QString &group)
{
    bindings.removeIf([&](const auto &binding) { return groupOf(binding.first) != group; });
    return bindings;
}

/// Of a call or a list that we have written, or of bare numbers.
QStringList argumentsOf(const QString &value)
{
    const bool isBracketed = value.endsWith(u')') || value.endsWith(u']');
    return (isBracketed
                ? value.chopped(1).sliced(std::max(value.indexOf(u'('), value.indexOf(u'[')) + 1)
                : value)
        .split(", ");
}

SpeltKey speltFrom(const Bindings &bindings)
{
    SpeltKey key{valueIn(bindings, "time"),
                 groupIn(bindings, "value").value(0).second + valueIn(bindings, "name"),
                 {}};
    if (const QStringList coords = argumentsOf(valueIn(bindings, "coords")); coords.size() == 2)
        key = {coords[0], coords[1], coords[1]};
    for (const auto &[name, value] : bindings)
        key.rest += name == u"time" || name == u"coords" ? QString() : QString(name + value);
    return key;
}

/// A typed key shapes all its numbers in one way. Where an edit has shaped one of them, this spells
/// out the slopes of the others, at that key alone.
Channel withEvenKeys(const Channel &channel)
{
    const Tracks tracks = tracksOf(channel);
    QList<QList<KeyFrame>> lists;
    for (const ChannelComponent &component : channel.components()) {
        if (lists.emplace_back(component.keyFrames()).size() != lists.first().size())
            return channel;
    }
    const auto shapeOf = [](const KeyFrame &key) {
        return std::tuple(key.handleMode(), key.isLeftAutomatic(), key.isRightAutomatic(),
                          key.leftHandle().value_or(QVector2D(-1, 0)).x(),
                          key.rightHandle().value_or(QVector2D(-1, 0)).x());
    };
    for (qsizetype index = 0; index < lists[0].size(); ++index) {
        if (std::ranges::all_of(lists, [&](const auto &keys) {
                return shapeOf(keys[index]) == shapeOf(lists.at(0).at(index));
            }))
            continue;
        for (qsizetype i = 0; i < lists.size(); ++i) {
            const bool isShared = tracks.size() == 1;
            KeyFrame &key = lists[i][index];
            key.setHandleMode(HandleMode::AutoClamped);
            for (const Side side : BothSides) {
                if (const auto tangents = tangentsOf(tracks[isShared ? 0 : i], index, side))
                    setTangent(key, side, tangents->slopes[isShared ? i : 0],
                               tangents->weights[isShared ? i : 0]);
                else if (!isTaken(key, side))
                    setTangent(
                        key, side,
                        (side == Side::Left ? key.inTangent() : key.outTangent()).value_or(0));
            }
        }
    }
    QList<ChannelComponent> components = channel.components();
    for (qsizetype i = 0; i < lists.size(); ++i)
        components[i].setKeyFrames(lists[i]);
    Channel even = channel;
    even.setComponents(components);
    return even;
}

} // namespace

QString KeyPatcher::valueAt(TextRange range) const
{
    const Splice *binding = m_declaration.bindingIn(range);
    return binding && binding->range == range ? binding->text : m_text.at(range);
}

QList<double> KeyPatcher::numbersOf(const QmlBinding *binding) const
{
    QList<double> numbers;
    if (!binding)
        return numbers;
    for (const TextRange part : m_text.partsOf(binding->value).value_or(QList{binding->value})) {
        for (const QString &number : argumentsOf(valueAt(part)))
            numbers.append(number.toDouble());
    }
    return numbers;
}

Bindings KeyPatcher::spell(const ChannelKey &key, const QmlObject &like) const
{
    Bindings bindings = bindingsFrom(qmlBindings(key));
    const QmlBinding *value = like.find(u"value");
    if (key.value.type() == ChannelType::Color && value && m_text.partsOf(value->value))
        bindings[1].second = "Qt.rgba(" + QString::fromUtf8(qmlNumbers(key.value)) + u')';
    if (key.value.type() != ChannelType::Quaternion || like.type.isEmpty())
        return bindings;

    bindings[1] = {"value", QString::fromUtf8(qmlValue(key.value))};
    const QList<double> guide = numbersOf(like.find(u"eulerAngles"));
    const Rotation rotation = Rotation::of(key.value.numbers());
    const Angles angles = anglesOf(rotation, {guide.value(0), guide.value(1), guide.value(2)});
    // Slopes go with the quaternion's sign, which angles do not say.
    const bool hasSlopes =
        key.inTangent || key.outTangent || key.leftHandleValue || key.rightHandleValue;
    const auto tidy = [](double degrees) { // What a quaternion of floats leaves of a round number.
        const double round = std::round(degrees * 1000) / 1000 + 0.0;
        return float(std::abs(round - degrees) < 3e-5 ? round : degrees);
    };
    if (!value && std::abs(rotation.length() - 1) < 1e-5
        && (!hasSlopes || rotationOf(angles).dot(rotation) > 0))
        bindings[1] = {"eulerAngles",
                       QString::fromUtf8(
                           qmlValue(QVector3D(tidy(angles[0]), tidy(angles[1]), tidy(angles[2]))))};
    return bindings;
}

void KeyPatcher::patchValue(TextRange range, const QList<TextRange> &parts, const QString &before,
                            const QString &after)
{
    if (before == after)
        return;
    const QStringList old = argumentsOf(before);
    const QStringList fresh = argumentsOf(after);
    if (parts.size() != old.size() || parts.size() != fresh.size())
        return m_edit.replace(range, after);
    for (qsizetype i = 0; i < parts.size(); ++i) {
        if (old[i] != fresh[i])
            m_edit.replace(parts[i], fresh[i]);
    }
}

void KeyPatcher::patchBindings(const QmlObject &object, const Bindings &before,
                               const Bindings &after)
{
    const auto differs = [&](const QString &name) {
        return groupIn(before, groupOf(name)) != groupIn(after, groupOf(name));
    };
    QStringList removed;
    for (const QmlBinding &binding : object.bindings) {
        if (const QString value = valueIn(after, binding.name);
            value.isNull() && differs(binding.name))
            removed.append(binding.name);
        else if (differs(binding.name))
            patchValue(binding.value, m_text.partsOf(binding.value).value_or(QList<TextRange>()),
                       valueIn(before, binding.name), value);
    }
    Bindings added = after;
    added.removeIf([&](const auto &binding) {
        // A handle without a time reaches a third of the way to a neighbour, which may have moved.
        const bool isImplied = binding.first.endsWith(u"HandleTime") && before != after;
        return object.find(binding.first) || !(differs(binding.first) || isImplied);
    });
    m_edit.changeBindings(object, removed, added);
}

void KeyPatcher::noteLocks(const QList<CurveId> &curves, qsizetype key, TextRange time,
                           const QList<TextRange> &values)
{
    const auto bindingAt = [this](TextRange range) {
        const Splice *binding = m_declaration.bindingIn(range);
        return binding ? m_text.at(binding->range).simplified() : QString();
    };
    for (qsizetype i = 0; i < curves.size(); ++i) {
        const KeyLock lock{bindingAt(time),
                           bindingAt(values.size() == curves.size()
                                         ? values[i]
                                         : TextRange{values.first().start, values.last().end})};
        if (!lock.time.isEmpty() || !lock.value.isEmpty())
            m_patch.locks[curves[i]][key] = lock;
    }
}

bool KeyPatcher::patchObjects(const std::vector<QmlObject> &objects, bool hasCommas,
                              const Spelling &before, const Spelling &after,
                              const QList<CurveId> &curves)
{
    if (qsizetype(objects.size()) != before.count || objects.empty())
        return false;
    struct Written
    {
        const QmlObject *object;
        float moment;
        TextRange time = {};
        QList<TextRange> values = {{}};
    };
    QList<Written> written;
    for (const QmlObject &object : objects) {
        const QmlBinding *time =
            object.find(u"time") ? object.find(u"time") : object.find(u"coords");
        Written &key = written.emplace_back(Written{&object, float(numbersOf(time).value(0))});
        for (const QmlBinding &binding : object.bindings) {
            const QList<TextRange> parts =
                m_text.partsOf(binding.value).value_or(QList{binding.value});
            if (&binding == time)
                key.time = parts.value(0);
            if (binding.name == u"coords" || groupOf(binding.name) == u"value")
                key.values = parts.isEmpty()
                    ? key.values
                    : parts.sliced(&binding == time ? parts.size() - 1 : 0);
        }
    }
    std::ranges::stable_sort(written, {}, &Written::moment);

    QList<SpeltKey> old;
    QList<SpeltKey> fresh;
    for (qsizetype i = 0; i < before.count; ++i) {
        old.append(speltFrom(before.of(i, {})));
        old.last().isBound = m_declaration.bindingIn(
            {written[i].values.first().start, written[i].values.last().end});
    }
    for (qsizetype i = 0; i < after.count; ++i)
        fresh.append(speltFrom(after.of(i, {})));

    QSet<qsizetype> removed;
    QList<TextRange> ranges;
    for (const QmlObject &object : objects) {
        removed.insert(ranges.size());
        ranges.append(object);
    }
    QMap<qsizetype, QStringList> added;
    const QList<qsizetype> pairs = pairedKeys(old, fresh, true);
    const QmlObject *previous = nullptr;
    for (qsizetype i = 0; i < pairs.size(); ++i) {
        if (pairs[i] < 0) {
            const QmlObject &like = previous ? *previous : objects.front();
            added[previous ? previous - objects.data() : -1].append(
                m_edit.objectLike(like, after.of(i, like)));
            continue;
        }
        const Written &key = written[pairs[i]];
        previous = key.object;
        removed.remove(previous - objects.data());
        patchBindings(*previous, before.of(pairs[i], *previous), after.of(i, *previous));
        noteLocks(curves, i, key.time, key.values);
    }
    m_edit.changeList(ranges, hasCommas, removed, added);
    return true;
}

/// Only key objects can have easings and slopes.
void KeyPatcher::replaceArrays(const QmlObject &object, const QList<ChannelKey> &keys)
{
    for (const QmlBinding *array : {object.find(u"times"), object.find(u"values")}) {
        if (m_text.at(*array).contains("//") || m_text.at(*array).contains("/*"))
            m_patch.fault = QObject::tr("its keys would have to become objects, which would lose "
                                        "the comment in its arrays on line %1")
                                .arg(m_text.lineOf(array->start));
    }
    const QString type =
        m_text.at({object.start, object.brace}).trimmed().chopped(qsizetype(strlen("Channel")))
        + "KeyFrame";
    QStringList lines;
    for (const ChannelKey &key : keys)
        lines.append(type + " { " + QString::fromUtf8(qmlBindings(key).join("; ")) + " }");
    m_edit.changeBindings(object, {"times", "values"}, {});
    m_edit.appendLines(object, lines);
}

bool KeyPatcher::patchArrays(const QmlObject &object, const Channel &channel,
                             const QList<ChannelKey> &before, const QList<ChannelKey> &after,
                             const QList<CurveId> &curves)
{
    if (!channel.isDiscrete() && !std::ranges::all_of(after, [](const ChannelKey &key) {
            return key == ChannelKey{key.time, key.value};
        })) {
        replaceArrays(object, after);
        return true;
    }
    // An array that is one binding stands for each of its items.
    const std::array arrays{object.find(u"times")->value, object.find(u"values")->value};
    const QList<TextRange> times =
        m_text.partsOf(arrays[0]).value_or(QList<TextRange>(before.size(), arrays[0]));
    const QList<TextRange> items =
        m_text.partsOf(arrays[1]).value_or(QList<TextRange>(before.size(), arrays[1]));
    const qsizetype width = items.size() / before.size();
    if (times.size() != before.size() || items.size() != width * before.size()
        || (width != 1 && width != curves.size()))
        return false;
    QList<qsizetype> order(times.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {},
                             [&](qsizetype index) { return valueAt(times[index]).toFloat(); });
    QList<TextRange> values;
    for (qsizetype i = 0; i < times.size(); ++i)
        values.append({items[i * width].start, items[(i + 1) * width - 1].end});

    const bool isCall = m_text.partsOf(items.first()).has_value();
    const auto spelt = [&](const QList<ChannelKey> &keys) {
        QList<SpeltKey> texts;
        for (const ChannelKey &key : keys) {
            const QString value = QString::fromUtf8(
                channel.isDiscrete() ? literal(QJsonValue::fromVariant(
                                           channel.choices().value(qsizetype(key.value[0]))))
                    : width > 1      ? qmlNumbers(key.value)
                    : m_text.code()[items.first().start] == u'['
                    ? QByteArray('[' + qmlNumbers(key.value) + ']')
                    : isCall && channel.type() == ChannelType::Color
                    ? QByteArray("Qt.rgba(" + qmlNumbers(key.value) + ')')
                    : qmlValue(key.value));
            texts.append({QString::fromUtf8(numberText(float(key.time))), value, value});
        }
        return texts;
    };
    const QList<SpeltKey> old = spelt(before);
    const QList<SpeltKey> fresh = spelt(after);
    QSet<qsizetype> removed(order.begin(), order.end());
    std::array<QMap<qsizetype, QStringList>, 2> added;
    const QList<qsizetype> pairs = pairedKeys(old, fresh, false);
    qsizetype previous = -1;
    for (qsizetype i = 0; i < pairs.size(); ++i) {
        if (pairs[i] < 0) {
            added[0][previous].append(fresh[i].time);
            added[1][previous].append(fresh[i].value);
            continue;
        }
        previous = order[pairs[i]];
        removed.remove(previous);
        const QList<TextRange> parts = width > 1
            ? items.sliced(previous * width, width)
            : m_text.partsOf(values[previous]).value_or(QList<TextRange>());
        patchValue(times[previous], {}, old[pairs[i]].time, fresh[i].time);
        patchValue(values[previous], parts, old[pairs[i]].value, fresh[i].value);
        noteLocks(curves, i, times[previous], parts.isEmpty() ? QList{values[previous]} : parts);
    }
    for (size_t i = 0; i < arrays.size() && !(removed.isEmpty() && added[i].isEmpty()); ++i) {
        if (m_text.partsOf(arrays[i]))
            m_edit.changeList(i == 0 ? times : values, true, removed, added[i]);
        else
            m_edit.replace(arrays[i], {}); // which is refused, as any change to a binding is
    }
    return true;
}

bool KeyPatcher::patchComponents(const QmlObject &object, const Channel &before,
                                 const Channel &after, qsizetype index)
{
    const std::vector<QmlObject> &components = object.itemsOf(u"components");
    const auto spelling = [](const ChannelComponent &component) {
        return Spelling{component.keyFrames().size(),
                        [&component](qsizetype key, const QmlObject &) {
                            return bindingsFrom(qmlBindings(component.keyFrames()[key]));
                        }};
    };
    for (qsizetype i = 0; i < before.components().size(); ++i) {
        // A channel puts named components into its own order.
        const ChannelComponent &old = before.components()[i];
        auto written = std::ranges::find_if(components, [&](const QmlObject &component) {
            const QmlBinding *name = component.find(u"name");
            return name && !old.name().isEmpty()
                && valueAt(name->value).sliced(1).chopped(1) == old.name();
        });
        if (written == components.end())
            written = components.begin() + std::min(i, qsizetype(components.size()));
        const bool isPatched = written != components.end()
            && patchObjects(written->itemsOf(u"keyFrames"), written->find(u"keyFrames"),
                            spelling(old), spelling(after.components()[i]), {{index, i}});
        if (!isPatched && old != after.components()[i])
            return false;
    }
    return true;
}

bool KeyPatcher::patchChannel(const QmlObject &object, const Channel &before, const Channel &after,
                              qsizetype index)
{
    if (before.type() != after.type() || before.components().size() != after.components().size())
        return false;
    if (object.type == u"Channel")
        return patchComponents(object, before, after, index);

    const AnimationClip &clip = m_declaration.clip;
    const Result<QList<ChannelKey>> old = typedKeys(before);
    const Result<QList<ChannelKey>> fresh =
        typedKeys(withEvenKeys(after), clip.tolerance(), clip.length());
    if (!old || !fresh)
        return false;
    QList<CurveId> curves;
    for (qsizetype i = 0; i < after.components().size(); ++i)
        curves.append({index, i});
    if (object.find(u"times") && object.find(u"values"))
        return patchArrays(object, before, *old, *fresh, curves);
    const auto spelling = [this](const QList<ChannelKey> &keys) {
        return Spelling{keys.size(), [this, &keys](qsizetype key, const QmlObject &like) {
                            return spell(keys[key], like);
                        }};
    };
    return patchObjects(object.itemsOf(u"keyFrames"), object.find(u"keyFrames"), spelling(*old),
                        spelling(*fresh), curves);
}

bool KeyPatcher::patchMarkers(const QmlObject &clip, const QList<Marker> &before,
                              const QList<Marker> &after)
{
    const auto spelling = [](const QList<Marker> &markers) {
        return Spelling{markers.size(), [&markers](qsizetype index, const QmlObject &) {
                            const Marker &marker = markers[index];
                            QByteArrayList lines{"name: " + stringLiteral(marker.name),
                                                 "time: " + numberText(marker.time)};
                            if (marker.value.isValid())
                                lines.append("value: " + literalOf(marker.value));
                            return bindingsFrom(lines);
                        }};
    };
    const QmlBinding *list = clip.find(u"markers");
    if (before.isEmpty()) {
        QStringList objects;
        for (qsizetype i = 0; i < after.size(); ++i) {
            const QmlText model(QStringLiteral("ClipMarker { a: 0; b: 0 }"));
            objects.append(
                TextEdit(model).objectLike(model.objectAt(0), spelling(after).of(i, {})));
        }
        const QString value = u'[' + objects.join(u", ") + u']';
        if (list)
            m_edit.replace(list->value, value);
        else
            m_edit.appendLines(clip, {"markers: " + value});
        return true;
    }
    if (!list)
        return false;
    const bool needsBrackets = m_text.code()[list->value.start] != u'[';
    if (after.isEmpty()) {
        m_edit.changeBindings(clip, {list->name}, {});
        return true;
    }
    if (needsBrackets && after.size() > 1)
        m_edit.replace({list->value.start, list->value.start}, "[");
    const bool isPatched = patchObjects(list->objects, true, spelling(before), spelling(after), {});
    if (needsBrackets && after.size() > 1)
        m_edit.replace({list->value.end, list->value.end}, "]");
    return isPatched;
}

} // namespace ClipKit::Internal::Editing
