#include "formats/gltf/gltfbuilder.h"

#include "formats/gltf/glb.h"
#include "formats/gltf/gltfuri.h"
#include "formats/writing.h"

#include <QtCore/QJsonDocument>
#include <QtCore/QMimeDatabase>
#include <QtCore/QRegularExpression>
#include <QtCore/QUrl>
#include <QtCore/QtEndian>

namespace ClipKit::Internal {
namespace {

QByteArray bytesOf(const QList<float> &numbers)
{
    QByteArray bytes(numbers.size() * qsizetype(sizeof(float)), Qt::Uninitialized);
    qToLittleEndian<float>(numbers.constData(), numbers.size(), bytes.data());
    return bytes;
}

QJsonObject accessorJson(qsizetype count, const QString &type,
                         GltfComponent component = GltfComponent::Float)
{
    return {{"componentType", int(component)}, {"count", count}, {"type", type}};
}

/// Qt writes 1e-07 for 1e-7, by which a file that is only saved again would grow.
QByteArray shortestJson(const QJsonDocument &document)
{
    static const QRegularExpression zero(
        QStringLiteral(R"("(?:[^"\\]++|\\.)*+"(*SKIP)(*FAIL)|e-\K0)"));
    return QString::fromUtf8(document.toJson(QJsonDocument::Compact)).remove(zero).toUtf8();
}

} // namespace

void forEachRange(QJsonArray &views, const std::function<void(QJsonObject &)> &edit)
{
    for (auto &&entry : views) {
        QJsonObject view = entry.toObject();
        edit(view);
        QJsonObject extensions = view.value(u"extensions").toObject();
        for (auto &&extension : extensions) {
            if (QJsonObject range = extension.toObject(); range.contains(u"buffer")) {
                edit(range);
                extension = range;
            }
        }
        if (!extensions.isEmpty())
            view.insert(u"extensions", extensions);
        entry = view;
    }
}

GltfBuilder::GltfBuilder()
    : m_json{{"asset", QJsonObject{{"version", "2.0"}, {"generator", "ClipKit"}}}}
{
    append("buffers", {});
}

GltfBuilder::GltfBuilder(GltfDocument &model, const QDir &folder)
    : m_model(&model), m_json(model.json())
{
    m_json.remove(u"animations");
    joinBuffers();
    rebaseImages(folder);
}

/// Makes the first buffer of all that have content.
void GltfBuilder::joinBuffers()
{
    const QJsonArray own = std::exchange(list("buffers"), {QJsonObject()});
    QList<std::pair<int, qint64>> starts;
    for (int i = 0; i < own.size(); ++i) {
        if (!m_model->hasContent(i)) {
            starts.append({append("buffers", own[i].toObject()), 0});
            continue;
        }
        if (i == 0)
            list("buffers")[0] = own[0];
        padToWord(m_data);
        starts.append({0, m_data.size()});
        m_data += m_model->buffer(i);
    }
    forEachRange(list("bufferViews"), [&](QJsonObject &range) {
        const JsonNode json(range);
        const int own = json["buffer"].integer();
        const qint64 offset = json["byteOffset"].optionalInteger();
        if (own >= starts.size()
            || (starts[own].first == 0
                && offset + json["byteLength"].integer() > m_model->buffer(own).size()))
            refuse(QStringLiteral("one of its bufferViews reaches beyond buffer %1").arg(own));
        range.insert(u"buffer", starts[own].first);
        if (starts[own].second > 0)
            range.insert(u"byteOffset", starts[own].second + offset);
    });
}

void GltfBuilder::rebaseImages(const QDir &folder)
{
    const QDir origin = m_model->reading().folder();
    if (origin == folder)
        return;
    for (auto &&entry : list("images")) {
        QJsonObject image = entry.toObject();
        const QString uri = image.value(u"uri").toString();
        const QString path = uri.startsWith(u'/') ? QString() : pathOfUri(uri, origin);
        if (path.isEmpty())
            continue;
        image.insert(
            u"uri",
            QString::fromLatin1(QUrl::toPercentEncoding(folder.relativeFilePath(path), "/")));
        entry = image;
    }
}

void GltfBuilder::embedImages()
{
    QJsonArray &images = list("images");
    for (int i = 0; i < images.size(); ++i) {
        QJsonObject image = images[i].toObject();
        if (!image.take(u"uri").toString().startsWith(u"data:", Qt::CaseInsensitive))
            continue;
        const QByteArray content = m_model->imageData(i);
        image.insert(u"bufferView", addView(content));
        if (!image.contains(u"mimeType"))
            image.insert(u"mimeType", QMimeDatabase().mimeTypeForData(content).name());
        images[i] = image;
    }
}

QJsonArray &GltfBuilder::list(const QString &name)
{
    const auto [entry, isNew] = m_lists.try_emplace(name);
    if (isNew)
        entry->second = m_json.take(name).toArray();
    return entry->second;
}

int GltfBuilder::append(const QString &name, const QJsonObject &item)
{
    list(name).append(item);
    return int(list(name).size()) - 1;
}

void GltfBuilder::useExtension(const QString &name)
{
    if (!list("extensionsUsed").contains(name))
        list("extensionsUsed").append(name);
}

QJsonObject GltfBuilder::withBytes(QJsonObject view, const QByteArray &bytes)
{
    padToWord(m_data);
    view.insert(u"buffer", 0);
    view.insert(u"byteOffset", m_data.size());
    view.insert(u"byteLength", bytes.size());
    m_data += bytes;
    return view;
}

int GltfBuilder::addView(const QByteArray &bytes)
{
    return append("bufferViews", withBytes({}, bytes));
}

int GltfBuilder::addAnimationData(QJsonObject accessor, const QByteArray &bytes)
{
    const QByteArray content = QJsonDocument(accessor).toJson(QJsonDocument::Compact) + bytes;
    if (const int known = m_accessorsByContent.value(content, -1); known >= 0)
        return known;
    if (m_animationView < 0)
        m_animationView = append("bufferViews", {});
    padToWord(m_animationData);
    accessor.insert(u"bufferView", m_animationView);
    accessor.insert(u"byteOffset", m_animationData.size());
    m_animationData += bytes;
    return m_accessorsByContent[content] = append("accessors", accessor);
}

int GltfBuilder::addTimes(const QList<float> &times)
{
    QJsonObject accessor = accessorJson(times.size(), "SCALAR");
    accessor.insert(u"min", QJsonArray{times.first()});
    accessor.insert(u"max", QJsonArray{times.last()});
    return addAnimationData(accessor, bytesOf(times));
}

int GltfBuilder::addValues(const QList<float> &numbers, qsizetype width)
{
    const QString type = width == 1 ? QStringLiteral("SCALAR") : QStringLiteral("VEC%1").arg(width);
    return addAnimationData(accessorJson(numbers.size() / width, type), bytesOf(numbers));
}

int GltfBuilder::addBooleans(const QList<float> &numbers)
{
    QByteArray bytes;
    for (const float number : numbers)
        bytes += char(number != 0);
    return addAnimationData(accessorJson(bytes.size(), "SCALAR", GltfComponent::UnsignedByte),
                            bytes);
}

int GltfBuilder::addMatrices(const QList<QMatrix4x4> &matrices)
{
    QList<float> numbers;
    for (const QMatrix4x4 &matrix : matrices)
        numbers += QList<float>(matrix.constData(), matrix.constData() + 16);
    QJsonObject accessor = accessorJson(matrices.size(), "MAT4");
    accessor.insert(u"bufferView", addView(bytesOf(numbers)));
    return append("accessors", accessor);
}

int GltfBuilder::addOrigin()
{
    if (m_origin < 0) {
        QJsonObject accessor = accessorJson(1, "VEC3");
        accessor.insert(u"min", QJsonArray{0, 0, 0});
        accessor.insert(u"max", QJsonArray{0, 0, 0});
        accessor.insert(u"bufferView", addView(bytesOf({0, 0, 0})));
        m_origin = append("accessors", accessor);
    }
    return m_origin;
}

void GltfBuilder::setOrigin(const QString &origin)
{
    const QJsonValue none(QJsonValue::Undefined);
    QJsonObject asset = m_json.value(u"asset").toObject();
    QJsonObject extras = asset.value(u"extras").toObject();
    if (asset.contains(u"extras") && extras.isEmpty())
        return; // they are somebody's, and no object that could be added to
    extras.insert(QLatin1String(OriginMember), origin.isEmpty() ? none : origin);
    asset.insert(u"extras", extras.isEmpty() ? none : extras);
    m_json.insert(u"asset", asset);
}

QByteArray GltfBuilder::finish(ClipFormat format, const QString &origin)
{
    setOrigin(origin);
    if (m_model && format == ClipFormat::Glb)
        embedImages();
    if (m_animationView >= 0)
        list("bufferViews").replace(m_animationView, withBytes({}, m_animationData));
    packAnimationData();
    dropUnusedBytes();

    QJsonArray &buffers = list("buffers");
    if (m_data.isEmpty() && buffers.size() == 1) {
        buffers = {};
    } else {
        if (m_data.isEmpty())
            m_data.append(4, '\0'); // glTF has no empty buffers, and the others keep their indices
        QJsonObject first = buffers.first().toObject();
        first.insert(u"byteLength", m_data.size());
        first.remove(u"uri");
        if (format == ClipFormat::Gltf) {
            first.insert(
                u"uri", QLatin1String("data:application/octet-stream;base64," + m_data.toBase64()));
        }
        buffers[0] = first;
    }
    for (const auto &[name, items] : m_lists) {
        if (!items.isEmpty()) // nor has it empty lists
            m_json.insert(name, items);
    }

    const QJsonDocument document(m_json);
    return format == ClipFormat::Gltf ? document.toJson()
                                      : joinGlb({shortestJson(document), m_data});
}

} // namespace ClipKit::Internal
