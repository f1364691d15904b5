#include "formats/gltf/gltfdocument.h"

#include "formats/text/jsonnode.h"

#include <QtCore/QFileInfo>
#include <QtCore/QJsonDocument>
#include <QtCore/QRegularExpression>
#include <QtCore/QUrl>

#include <algorithm>

namespace ClipKit::Internal {
namespace {

/// tinygltf takes a value of the wrong kind for the default, and checks no index.
class StructureChecker
{
public:
    StructureChecker(const QJsonObject &json, Reading &reading) : m_root(json), m_reading(reading)
    {
    }

    void run()
    {
        const JsonNode version = m_root["asset"]["version"];
        if (!version.text().startsWith(u"2."))
            version.refuseAsNot("\"2.0\"");
        forEach(m_root["bufferViews"], [this](const JsonNode &view) {
            index(view["buffer"], m_root["buffers"]);
            view["byteLength"].integer();
            optionalInteger(view["byteOffset"]);
            if (const int stride = optionalInteger(view["byteStride"]); stride % 4 || stride > 252)
                view["byteStride"].refuseAsNot("a multiple of 4, up to 252");
        });
        forEach(m_root["accessors"], [this](const JsonNode &node) { checkAccessor(node); });
        forEach(m_root["nodes"], [this](const JsonNode &node) {
            node["name"].optionalText();
            forEach(node["children"], [this](const JsonNode &n) { index(n, m_root["nodes"]); });
        });
        forEach(m_root["skins"], [this](const JsonNode &skin) {
            skin["joints"].size();
            forEach(skin["joints"], [this](const JsonNode &n) { index(n, m_root["nodes"]); });
        });
        forEach(m_root["animations"], [this](const JsonNode &node) { checkAnimation(node); });
    }

private:
    static void forEach(const JsonNode &list, const std::function<void(const JsonNode &)> &check)
    {
        for (qsizetype i = 0; i < list.optionalSize(); ++i)
            check(list.at(i));
    }

    static int optionalInteger(const JsonNode &node) { return node.exists() ? node.integer() : 0; }

    static void index(const JsonNode &node, const JsonNode &list)
    {
        if (node.integer() >= list.optionalSize()) {
            node.refuse(QStringLiteral("it is %1, but there are only %2 in %3")
                            .arg(node.integer())
                            .arg(list.optionalSize())
                            .arg(list.place()));
        }
    }

    void checkAccessor(const JsonNode &accessor)
    {
        constexpr std::array Types{"SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4"};
        if (accessor["bufferView"].exists())
            index(accessor["bufferView"], m_root["bufferViews"]);
        optionalInteger(accessor["byteOffset"]);
        accessor["count"].integer();
        accessor["type"].choice(Types);
        if (const int type = accessor["componentType"].integer(); type < 5120 || type > 5126)
            accessor["componentType"].refuseAsNot("from 5120 to 5126");
        if (const JsonNode sparse = accessor["sparse"]; sparse.exists()) {
            sparse["count"].integer();
            sparse["indices"]["componentType"].integer();
            for (const char *part : {"indices", "values"}) {
                index(sparse[part]["bufferView"], m_root["bufferViews"]);
                optionalInteger(sparse[part]["byteOffset"]);
            }
        }
    }

    void checkAnimation(const JsonNode &animation)
    {
        constexpr std::array Modes{"LINEAR", "STEP", "CUBICSPLINE"};
        animation["name"].optionalText();
        forEach(animation["samplers"], [&](const JsonNode &sampler) {
            index(sampler["input"], m_root["accessors"]);
            index(sampler["output"], m_root["accessors"]);
            if (sampler["interpolation"].exists())
                sampler["interpolation"].choice(Modes);
        });
        animation["channels"].size();
        forEach(animation["channels"], [&](const JsonNode &channel) {
            index(channel["sampler"], animation["samplers"]);
            const JsonNode target = channel["target"];
            const QString path = target["path"].text();
            if (target["node"].exists())
                index(target["node"], m_root["nodes"]);
            // The specification says to ignore a channel without a node, so that is no news.
            if (!findGltfPath(path)) {
                m_reading.warn(QStringLiteral("%1: channels with the path \"%2\" are not read")
                                   .arg(animation.place(), path.left(40)));
            }
        });
    }

    JsonNode m_root;
    Reading &m_reading;
};

tinygltf::Model animationModelOf(const QJsonObject &json)
{
    QJsonObject needed;
    for (const char *name : {"asset", "accessors", "bufferViews", "nodes", "skins", "animations"})
        needed.insert(QLatin1String(name), json[QLatin1String(name)]);
    const QByteArray text = QJsonDocument(needed).toJson(QJsonDocument::Compact);

    tinygltf::Model model;
    std::string errors;
    std::string warnings;
    if (!tinygltf::TinyGLTF().LoadASCIIFromString(&model, &errors, &warnings, text.constData(),
                                                  uint(text.size()), {}))
        refuse("it is not valid glTF: " + QString::fromStdString(errors).simplified().right(200));
    return model;
}

QByteArray decodeDataUri(const QString &uri, const QString &place)
{
    const qsizetype comma = uri.indexOf(u',');
    if (comma < 0 || !QStringView(uri).first(comma).endsWith(u";base64", Qt::CaseInsensitive))
        refuse(place + "a data URI must be in base64");
    auto decoded = QByteArray::fromBase64Encoding(
        QByteArray::fromPercentEncoding(QStringView(uri).sliced(comma + 1).toLatin1()),
        QByteArray::AbortOnBase64DecodingErrors);
    if (!decoded)
        refuse(place + "its base64 is malformed");
    return *decoded;
}

/// Exporters forget to escape, and file systems spell accents in two ways.
QString likeliestPath(const QDir &folder, const QString &uri)
{
    const QString decoded = QUrl::fromPercentEncoding(uri.toUtf8()).replace(u'\\', u'/');
    for (const QString &name : {decoded, uri, decoded.normalized(QString::NormalizationForm_C),
                                decoded.normalized(QString::NormalizationForm_D)}) {
        if (folder.exists(name))
            return QDir::cleanPath(folder.absoluteFilePath(name));
    }
    return QDir::cleanPath(folder.absoluteFilePath(decoded));
}

bool isWithin(const QString &folder, const QString &path)
{
    return path.startsWith(folder.endsWith(u'/') ? folder : folder + u'/');
}

} // namespace

const GltfPath *findGltfPath(const QString &path)
{
    const auto found = std::ranges::find_if(
        GltfPaths, [&path](const GltfPath &known) { return path == QLatin1String(known.path); });
    return found == GltfPaths.end() ? nullptr : &*found;
}

bool isCoreChannel(const QJsonValue &channel)
{
    const QJsonValue target = channel[u"target"];
    return target[u"node"].isDouble() && findGltfPath(target[u"path"].toString());
}

GltfDocument::GltfDocument(QByteArray data, Reading &reading)
    : m_reading(reading),
      m_data(std::move(data)),
      m_chunks(isGlb(m_data) ? splitGlb(m_data) : GlbChunks{m_data}),
      m_json(parseJson(m_chunks.json, reading))
{
    StructureChecker(m_json, reading).run();
    m_model = animationModelOf(m_json);
}

bool GltfDocument::hasContent(int bufferIndex) const
{
    return JsonNode(m_json)["buffers"].at(bufferIndex)["uri"].exists()
        || (bufferIndex == 0 && !m_chunks.binary.isEmpty());
}

QByteArray GltfDocument::buffer(int index)
{
    if (m_buffers.contains(index))
        return m_buffers[index];
    const JsonNode node = JsonNode(m_json)["buffers"].at(index);
    if (!hasContent(index))
        node.refuse("it has no uri, and is not the binary chunk of a .glb file");
    const JsonNode uri = node["uri"];
    QByteArray content = uri.exists()
        ? loadUri(uri.text(), uri.place() + ": ", m_reading.options().allowOutsideBuffers)
        : m_chunks.binary;
    const int length = node["byteLength"].integer();
    if (content.size() < length) {
        node.refuse(QStringLiteral("its data ends too early, after %1 of %2 bytes")
                        .arg(content.size())
                        .arg(length));
    }
    content.truncate(length);
    return m_buffers[index] = content;
}

QByteArray GltfDocument::imageData(int index)
{
    const JsonNode image = JsonNode(m_json)["images"].at(index);
    if (const JsonNode uri = image["uri"]; uri.exists())
        return loadUri(uri.text(), uri.place() + ": ", true);
    const JsonNode view = JsonNode(m_json)["bufferViews"].at(image["bufferView"].integer());
    return buffer(view["buffer"].integer())
        .mid(view["byteOffset"].exists() ? view["byteOffset"].integer() : 0,
             view["byteLength"].integer());
}

QByteArray GltfDocument::loadUri(const QString &uri, const QString &place, bool mayBeOutside)
{
    if (uri.startsWith(u"data:", Qt::CaseInsensitive))
        return decodeDataUri(uri, place);

    const QString named = place + u'"' + uri.left(200) + "\": ";
    // One letter is a drive. Two slashes are a network share on Windows, however they are written.
    static const QRegularExpression remote(
        QStringLiteral(R"(^([a-z][a-z0-9+.-]+:|([/\\]|%2f|%5c){2}))"),
        QRegularExpression::CaseInsensitiveOption);
    if (remote.match(uri).hasMatch())
        refuse(named + "it must be a local path or a data URI; nothing is fetched");
    if (m_reading.path().isEmpty() || uri.isEmpty())
        refuse(named + "there is no file to read it from");

    const QDir folder = m_reading.folder();
    const QString path = likeliestPath(folder, uri);
    // The second test follows links. A file that is missing is reported as such below.
    const QString real = QFileInfo(path).canonicalFilePath();
    const bool inside = isWithin(QDir::cleanPath(folder.absolutePath()), path)
        && (real.isEmpty() || isWithin(folder.canonicalPath(), real));
    if (!inside && !mayBeOutside)
        refuse(named
               + "it is outside the model's folder; allow that with allowOutsideBuffers, or "
                 "--allow-outside-buffers");
    return m_reading.load(path, named);
}

} // namespace ClipKit::Internal
