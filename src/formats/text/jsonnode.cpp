#include "formats/text/jsonnode.h"

#include "clip/nearestname.h"
#include "formats/text/text.h"

#include <QtCore/QJsonDocument>

#include <algorithm>
#include <cmath>

namespace ClipKit::Internal {
namespace {

QString describeJson(const QJsonValue &value)
{
    if (value.isString())
        return QString::fromUtf8(stringLiteral(value.toString().left(40)));
    if (value.isDouble())
        return QString::fromUtf8(numberText(value.toDouble()));
    if (value.isArray())
        return QStringLiteral("a list of %1").arg(value.toArray().size());
    if (value.isBool())
        return QLatin1String(value.toBool() ? "true" : "false");
    return QLatin1String(value.isObject() ? "an object" : value.isNull() ? "null" : "missing");
}

} // namespace

QJsonObject parseJson(const QByteArray &data)
{
    const QByteArray text = asUtf8(data);
    QJsonParseError error;
    const QJsonDocument document = QJsonDocument::fromJson(text, &error);
    if (error.error != QJsonParseError::NoError) {
        const QByteArrayView before =
            QByteArrayView(text).first(std::clamp<qsizetype>(error.offset, 0, text.size()));
        const bool cutShort = QByteArrayView(text).sliced(before.size()).trimmed().isEmpty()
            && !QByteArrayView(text).trimmed().endsWith('}');
        const QString cause = error.error == QJsonParseError::DeepNesting
            ? QStringLiteral("it is nested deeper than the limit of 1024 levels")
            : cutShort ? QStringLiteral("the file ends too early (%1)").arg(error.errorString())
                       : "it is not JSON: " + error.errorString();
        refuse(QStringLiteral("line %1, column %2: ")
                   .arg(before.count('\n') + 1)
                   .arg(std::max<qsizetype>(1, before.size() - before.lastIndexOf('\n') - 1))
               + cause);
    }
    if (!document.isObject())
        refuse("line 1: the file holds a list where an object is needed");
    return document.object();
}

JsonNode JsonNode::child(const QJsonValue &value, const char *name, qsizetype index) const
{
    if (!m_sharedStep)
        m_sharedStep = std::make_shared<const Step>(m_step);
    JsonNode node;
    node.m_value = value;
    node.m_step = {name, index, m_sharedStep};
    return node;
}

JsonNode JsonNode::operator[](const char *name) const
{
    if (!m_value.isObject())
        refuseAsNot("an object");
    return child(m_value[QLatin1String(name)], name, -1);
}

JsonNode JsonNode::at(qsizetype index) const
{
    return child(m_value[index], nullptr, index);
}

qsizetype JsonNode::size() const
{
    if (!m_value.isArray())
        refuseAsNot("a list");
    return m_value.toArray().size();
}

double JsonNode::number() const
{
    if (!m_value.isDouble())
        refuseAsNot("a number");
    return m_value.toDouble();
}

float JsonNode::single() const
{
    const auto narrow = float(number());
    if (!std::isfinite(narrow))
        refuseAsNot("a number within single precision");
    return narrow;
}

int JsonNode::integer(int lowest) const
{
    const qint64 whole = m_value.toInteger(qint64(lowest) - 1);
    if (whole < lowest || whole > std::numeric_limits<int>::max())
        refuseAsNot(QStringLiteral("a whole number from %1 to 2147483647").arg(lowest));
    return int(whole);
}

int JsonNode::index(const JsonNode &list) const
{
    const int item = integer();
    if (item >= list.optionalSize()) {
        refuse(QStringLiteral("it is %1, but there are only %2 in %3")
                   .arg(item)
                   .arg(list.optionalSize())
                   .arg(list.place()));
    }
    return item;
}

QString JsonNode::text() const
{
    if (!m_value.isString())
        refuseAsNot("text in quotes");
    return m_value.toString();
}

QVector2D JsonNode::point() const
{
    if (m_value.toArray().size() != 2)
        refuseAsNot("a list of two numbers");
    return {at(0).single(), at(1).single()};
}

qsizetype JsonNode::choice(std::span<const char *const> names) const
{
    const QString given = m_value.toString();
    const auto found = std::ranges::find_if(names, [&given](const char *name) {
        return given.compare(QLatin1String(name), Qt::CaseInsensitive) == 0;
    });
    if (found == names.end())
        refuseAsNot("one of " + QStringList(names.begin(), names.end()).join(u", "));
    return found - names.begin();
}

void JsonNode::warnOfOthers(std::initializer_list<const char *> known, Reading &reading) const
{
    const QJsonObject object = m_value.toObject();
    const auto isThere = [&object](const char *name) {
        return object.contains(QLatin1String(name));
    };
    if (std::ranges::count_if(known, isThere) == object.size())
        return;
    const QStringList names(known.begin(), known.end());
    for (const QString &name : object.keys()) {
        if (!names.contains(name)) {
            reading.warn(
                QStringLiteral("%1: \"%2\" is unknown, and is ignored").arg(place(), name.left(40))
                + suggestion(name.left(40), names));
        }
    }
}

QString JsonNode::place() const
{
    QString text;
    for (const Step *step = &m_step; step->parent; step = step->parent.get()) {
        text.prepend(step->name ? u'.' + QString::fromLatin1(step->name)
                                : QStringLiteral("[%1]").arg(step->index));
    }
    return text.isEmpty() ? QStringLiteral("the top level") : text.mid(1);
}

void JsonNode::refuse(const QString &cause) const
{
    Internal::refuse(place() + ": " + cause);
}

void JsonNode::refuseAsNot(const QString &expected) const
{
    refuse(QStringLiteral("it must be %1, but is %2").arg(expected, describeJson(m_value)));
}

QList<float> numbersOf(const JsonNode &list, QList<float> fallback)
{
    if (!list.exists())
        return fallback;
    if (list.size() != fallback.size())
        list.refuseAsNot(QStringLiteral("%1 numbers").arg(fallback.size()));
    for (qsizetype i = 0; i < fallback.size(); ++i)
        fallback[i] = list.at(i).single();
    return fallback;
}

QList<int> indicesOf(const JsonNode &indices, const JsonNode &list)
{
    QList<int> found;
    for (qsizetype i = 0; i < indices.optionalSize(); ++i)
        found.append(indices.at(i).index(list));
    return found;
}

} // namespace ClipKit::Internal
