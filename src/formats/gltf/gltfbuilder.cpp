#include "formats/gltf/gltfbuilder.h"

#include "formats/gltf/glb.h"
#include "formats/gltf/gltfaccessor.h"

#include <QtCore/QJsonDocument>
#include <QtCore/QUrl>
#include <QtCore/QtEndian>

#include <algorithm>

namespace ClipKit::Internal {
namespace {

QString dataUri(const QByteArray &data)
{
    return QString::fromLatin1("data:application/octet-stream;base64," + data.toBase64());
}

/// Gathers the numbers at or below members of these names, wherever they are.
void gatherIndices(const QJsonValue &value, const QStringList &names, QSet<int> &found,
                   bool counts = false)
{
    if (counts && value.isDouble())
        found.insert(value.toInt(-1));
    for (const auto &item : value.toArray())
        gatherIndices(item, names, found, counts);
    const QJsonObject object = value.toObject();
    for (auto member = object.begin(); member != object.end(); ++member)
        gatherIndices(member.value(), names, found, counts || names.contains(member.key()));
}

} // namespace

GltfBuilder::GltfBuilder()
    : m_json{{"asset", QJsonObject{{"version", "2.0"}, {"generator", "ClipKit"}}}}
{
}

GltfBuilder::GltfBuilder(GltfDocument &model, const QDir &folder)
    : m_model(&model), m_json(model.json())
{
    m_json.remove(u"animations");
    loadBuffers();
    rebaseImages(folder);
    reclaimAnimationData();
}

void GltfBuilder::loadBuffers()
{
    QJsonArray &buffers = m_lists["buffers"] = m_json[u"buffers"].toArray();
    if (!buffers.isEmpty())
        m_data = m_model->buffer(0);
    for (int i = 1; i < buffers.size(); ++i) {
        if (!m_model->hasContent(i))
            continue;
        QJsonObject buffer = buffers[i].toObject();
        buffer.insert(u"uri", dataUri(m_model->buffer(i)));
        buffers[i] = buffer;
    }
}

void GltfBuilder::rebaseImages(const QDir &folder)
{
    const QDir origin = m_model->reading().folder();
    if (origin == folder)
        return;
    QJsonArray &images = m_lists["images"] = m_json[u"images"].toArray();
    for (auto &&entry : images) {
        QJsonObject image = entry.toObject();
        const QString uri = image.value(u"uri").toString();
        if (uri.isEmpty() || uri.startsWith(u'/') || uri.section(u'/', 0, 0).contains(u':'))
            continue;
        const QString path =
            folder.relativeFilePath(origin.filePath(QUrl::fromPercentEncoding(uri.toUtf8())));
        image.insert(u"uri", QString::fromLatin1(QUrl::toPercentEncoding(path, "/")));
        entry = image;
    }
}

/// Takes away the animation data that stands last, as ours does, so that a file does not grow each
/// time it is saved. Taking any other would mean renumbering.
void GltfBuilder::reclaimAnimationData()
{
    const QJsonArray ownViews = m_json[u"bufferViews"].toArray();
    QSet<int> animated;
    gatherIndices(m_model->json()[u"animations"], {"input", "output"}, animated);
    QSet<int> needed;
    gatherIndices(m_json, {"attributes", "targets", "indices", "inverseBindMatrices"}, needed);

    QJsonArray accessors = m_json[u"accessors"].toArray();
    QSet<int> freedViews;
    const bool compressed = std::ranges::any_of(ownViews.toVariantList(), [](const QVariant &v) {
        return v.toMap().contains("extensions");
    });
    for (int i = int(accessors.size()) - 1; !compressed && i >= 0; --i) {
        const GltfTables::Accessor &accessor = m_model->tables().accessors[i];
        if (!animated.contains(i) || needed.contains(i) || accessor.sparseCount > 0
            || accessor.component != GltfComponent::Float || accessor.dense.view < 0)
            break;
        freedViews.insert(accessor.dense.view);
        accessors.removeLast();
    }
    m_firstReclaimed = accessors.size();
    m_json.insert(u"accessors", m_lists["accessors"] = accessors);

    needed.clear();
    gatherIndices(m_json, {"bufferView"}, needed);
    freedViews.subtract(needed);
    QJsonArray &views = m_lists["bufferViews"] = m_json[u"bufferViews"].toArray();
    while (freedViews.contains(int(views.size()) - 1))
        views.removeLast();
    if (views.size() == ownViews.size())
        return;
    qint64 end = 0;
    for (const QJsonValue view : views) {
        if (view[u"buffer"] == 0)
            end = std::max(end, view[u"byteOffset"].toInteger() + view[u"byteLength"].toInteger());
    }
    m_data.truncate(end);
}

QJsonArray &GltfBuilder::editedList(const QString &list)
{
    if (!m_lists.contains(list))
        m_lists.insert(list, m_json.value(list).toArray());
    return m_lists[list];
}

int GltfBuilder::append(const QString &list, const QJsonObject &item)
{
    editedList(list).append(item);
    return int(editedList(list).size()) - 1;
}

void GltfBuilder::replace(const QString &list, int index, const QJsonObject &item)
{
    editedList(list).replace(index, item);
}

int GltfBuilder::addAccessor(const QList<float> &numbers, qsizetype width, QJsonObject accessor)
{
    padToWord(m_data);
    const qsizetype offset = m_data.size();
    const qsizetype length = numbers.size() * qsizetype(sizeof(float));
    m_data.resize(offset + length);
    qToLittleEndian<float>(numbers.constData(), numbers.size(), m_data.data() + offset);

    accessor.remove(u"byteOffset");
    accessor.insert(
        u"bufferView",
        append("bufferViews", {{"buffer", 0}, {"byteOffset", offset}, {"byteLength", length}}));
    accessor.insert(u"componentType", int(GltfComponent::Float));
    accessor.insert(u"count", numbers.size() / width);
    if (!accessor.contains(u"type"))
        accessor.insert(u"type",
                        width == 1 ? QStringLiteral("SCALAR") : QStringLiteral("VEC%1").arg(width));
    return append("accessors", accessor);
}

int GltfBuilder::addBounded(const QList<float> &numbers, qsizetype width)
{
    if (const int known = m_bounded.value({numbers, width}, -1); known >= 0)
        return known;
    QJsonArray lowest;
    QJsonArray highest;
    for (qsizetype component = 0; component < width; ++component) {
        float low = numbers[component];
        float high = low;
        for (qsizetype i = component; i < numbers.size(); i += width) {
            low = std::min(low, numbers[i]);
            high = std::max(high, numbers[i]);
        }
        lowest.append(low);
        highest.append(high);
    }
    return m_bounded[{numbers, width}] =
               addAccessor(numbers, width, {{"min", lowest}, {"max", highest}});
}

int GltfBuilder::keepAccessor(int index)
{
    if (index < m_firstReclaimed)
        return index;
    if (!m_moved.contains(index)) {
        const GltfAccessor accessor(*m_model, index);
        m_moved.insert(index,
                       addAccessor(accessor.numbers(), accessor.width(),
                                   m_model->json()[u"accessors"][index].toObject()));
    }
    return m_moved.value(index);
}

QByteArray GltfBuilder::finish(ClipFormat format)
{
    QJsonArray &buffers = m_lists["buffers"];
    if (m_data.isEmpty() && buffers.size() <= 1 && m_lists.value("bufferViews").isEmpty()) {
        buffers = {};
    } else {
        if (buffers.isEmpty())
            buffers.append(QJsonObject());
        if (m_data.isEmpty())
            m_data.append(4, '\0'); // glTF has no empty buffers, and the others keep their indices
        QJsonObject first = buffers.first().toObject();
        first.insert(u"byteLength", m_data.size());
        first.remove(u"uri");
        if (format == ClipFormat::Gltf)
            first.insert(u"uri", dataUri(m_data));
        buffers[0] = first;
    }
    // Nor has it empty lists.
    for (auto list = m_lists.cbegin(); list != m_lists.cend(); ++list)
        m_json.insert(list.key(), list->isEmpty() ? QJsonValue(QJsonValue::Undefined) : *list);

    const QJsonDocument document(m_json);
    return format == ClipFormat::Gltf ? document.toJson()
                                      : joinGlb({document.toJson(QJsonDocument::Compact), m_data});
}

} // namespace ClipKit::Internal
