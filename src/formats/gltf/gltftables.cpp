#include "formats/gltf/gltftables.h"

#include <algorithm>
#include <set>

namespace ClipKit::Internal {
namespace {

class TableReader
{
public:
    explicit TableReader(const JsonNode &root)
        : m_nodes(root["nodes"]), m_accessors(root["accessors"]), m_views(root["bufferViews"])
    {
    }

    GltfTables::Accessor readAccessor(const JsonNode &json) const
    {
        constexpr std::array Types{"SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4"};
        constexpr std::array<quint8, 7> Widths{1, 2, 3, 4, 4, 9, 16};
        GltfTables::Accessor accessor{json["count"].integer(1),
                                      Widths[size_t(json["type"].choice(Types))],
                                      json["normalized"].value().toBool(), componentOf(json)};
        if (json["bufferView"].exists())
            accessor.dense = startOf(json);
        if (const JsonNode sparse = json["sparse"]; sparse.exists()) {
            accessor.sparseCount = sparse["count"].integer();
            accessor.sparseIndexType = componentOf(sparse["indices"]);
            accessor.sparseIndices = startOf(sparse["indices"]);
            accessor.sparseValues = startOf(sparse["values"]);
        }
        return accessor;
    }

    void readAnimation(const JsonNode &json, GltfTables::Animation &animation) const
    {
        animation.name = json["name"].optionalText();
        const JsonNode channels = json["channels"];
        const JsonNode samplers = json["samplers"];
        animation.channels.reserve(channels.size());
        std::set<GltfProperty> seen;
        for (int i = 0; i < channels.size(); ++i) {
            const JsonNode channel = channels.at(i);
            GltfTables::Channel read = readSampler(samplers.at(channel["sampler"].index(samplers)));
            read.index = i;
            const auto property = propertyOf(channel["target"], animation.warnings);
            if (!property)
                continue;
            read.property = *property;
            if (seen.insert(*property).second)
                animation.channels.append(read);
            else
                animation.warnings.append("dropped " + channel.place()
                                          + ", which repeats a target");
        }
        for (const QJsonValue marker :
             json["extras"].value()[QLatin1String(GltfMarkers)].toArray()) {
            const QJsonValue value = marker[u"value"];
            animation.markers.append({marker[u"name"].toString(), marker[u"time"].toDouble(),
                                      value.isNull() ? QVariant() : value.toVariant()});
        }
    }

private:
    std::optional<GltfProperty> propertyOf(const JsonNode &target, QStringList &warnings) const
    {
        const QString name = target["path"].text();
        if (name == u"pointer")
            return pointedProperty(target["extensions"]["KHR_animation_pointer"]["pointer"]);
        const GltfPath *path = findGltfPath(name);
        if (!path)
            warnings.append(
                QStringLiteral("channels with the path \"%1\" are not read").arg(name.left(40)));
        // The specification says to ignore a channel without a node, so that is no news.
        const JsonNode node = target["node"];
        if (!path || !node.exists())
            return {};
        return GltfProperty{node.index(m_nodes), path};
    }

    GltfProperty pointedProperty(const JsonNode &json) const
    {
        const QString pointer = json.text();
        if (!pointer.startsWith(u'/'))
            json.refuseAsNot("a JSON pointer, which starts with a slash");
        const QString rest = pointer.section(u'/', 3);
        const GltfPath *path =
            rest == QLatin1String(GltfVisibility.path) ? &GltfVisibility : findGltfPath(rest);
        if (!path || !pointer.startsWith(u"/nodes/"))
            return {.pointer = pointer};
        bool isNumber = false;
        const int node = pointer.section(u'/', 2, 2).toInt(&isNumber);
        if (!isNumber || node < 0 || node >= m_nodes.optionalSize())
            json.refuse("there is no such node");
        return {node, path};
    }

    static GltfComponent componentOf(const JsonNode &json)
    {
        const JsonNode type = json["componentType"];
        const int number = type.integer();
        if (number < int(GltfComponent::Byte) || number > int(GltfComponent::Float))
            type.refuseAsNot("from 5120 to 5126");
        return GltfComponent(number);
    }

    GltfTables::Start startOf(const JsonNode &json) const
    {
        return {json["bufferView"].index(m_views), json["byteOffset"].optionalInteger()};
    }

    GltfTables::Channel readSampler(const JsonNode &json) const
    {
        const JsonNode mode = json["interpolation"];
        return {.input = json["input"].index(m_accessors),
                .output = json["output"].index(m_accessors),
                .interpolation = mode.exists() ? Interpolation(mode.choice(GltfInterpolations))
                                               : Interpolation::Linear};
    }

    JsonNode m_nodes;
    JsonNode m_accessors;
    JsonNode m_views;
};

} // namespace

const GltfPath *findGltfPath(const QString &path)
{
    const auto found = std::ranges::find_if(
        GltfPaths, [&path](const GltfPath &known) { return path == QLatin1String(known.path); });
    return found == GltfPaths.end() ? nullptr : &*found;
}

GltfTables::GltfTables(const JsonNode &root)
{
    const TableReader reader(root);
    face = vrmFaceOf(root.value());
    JsonNode list = root["accessors"];
    accessors.resize(list.optionalSize());
    for (int i = 0; i < accessors.size(); ++i) {
        try {
            accessors[i] = reader.readAccessor(list.at(i));
        } catch (const Refusal &refusal) {
            accessorFaults.insert(i, refusal.message);
        }
    }
    list = root["animations"];
    animations.resize(list.optionalSize());
    for (int i = 0; i < animations.size(); ++i) {
        try {
            reader.readAnimation(list.at(i), animations[i]);
        } catch (const Refusal &refusal) {
            animations[i].fault = refusal.message;
        }
    }
}

} // namespace ClipKit::Internal
