#include "formats/gltf/gltfbelongings.h"

#include "formats/gltf/gltfaccessor.h"
#include "formats/writing.h"

#include <QtCore/QJsonDocument>

#include <cmath>

namespace ClipKit::Internal {
namespace {

class BelongingsLister
{
public:
    explicit BelongingsLister(GltfDocument &document) : m_document(document)
    {
        QJsonObject json = document.json();
        for (const char *name : {"animations", "accessors", "bufferViews", "buffers", "scene",
                                 "extensionsUsed", "extensionsRequired"})
            json.remove(QLatin1String(name));
        for (const auto &[list, kind] : {std::pair{"meshes", "mesh"},
                                         {"nodes", "node"},
                                         {"materials", "material"},
                                         {"images", "image"},
                                         {"textures", "texture"},
                                         {"samplers", "sampler"},
                                         {"skins", "skin"},
                                         {"cameras", "camera"},
                                         {"scenes", "scene"}}) {
            const QJsonArray items = json.take(QLatin1String(list)).toArray();
            for (int i = 0; i < items.size(); ++i)
                addItem(QLatin1String(kind), i, items[i].toObject());
        }
        QJsonObject extensions = json.take(u"extensions").toObject();
        extensions.remove(u"VRMC_vrm_animation"); // which only names nodes
        const QJsonObject asset = json.take(u"asset").toObject();
        json.insert(u"copyright", asset[u"copyright"]);
        json.insert(u"asset's extras", asset[u"extras"]);
        for (const QJsonObject &members : {json, extensions}) {
            for (auto member = members.begin(); member != members.end(); ++member)
                add(member.key(), member.key().left(40), member.value());
        }
    }

    QList<Belonging> all;

private:
    void add(const QString &kind, const QString &description, const QJsonValue &json)
    {
        if (const QJsonValue content = essenceOf(json); !content.isUndefined())
            all.append({QJsonDocument(QJsonArray{kind, content}).toJson(QJsonDocument::Compact),
                        description});
    }

    void addItem(const QString &kind, int index, QJsonObject item)
    {
        const QString name = item.value(u"name").toString();
        if (kind == u"node") {
            for (const char *member : {"children", "matrix", "translation", "rotation", "scale"})
                item.remove(QLatin1String(member));
            item.insert(u"place", placeOf(index));
        } else if (kind == u"scene") {
            item.remove(u"nodes");
        } else if (kind == u"image" && !isLinked(item)) {
            item = {{"name", name}, {"data", QString::number(qHash(m_document.imageData(index)))}};
        }
        add(kind, kind + (name.isEmpty() ? u' ' + QString::number(index) : " \"" + name + u'"'),
            item);
    }

    static bool isLinked(const QJsonObject &image)
    {
        return image.contains(u"uri")
            && !image[u"uri"].toString().startsWith(u"data:", Qt::CaseInsensitive);
    }

    /// Rounded, because an animated node's matrix is taken apart.
    QJsonArray placeOf(int node) const
    {
        const Rig &rig = m_document.rig();
        const auto &[at, turn, size] = rig.nodes()[node].rest;
        QJsonArray place{rig.nodes().value(rig.parentOf(node)).name};
        for (const float number : {at.x(), at.y(), at.z(), size.x(), size.y(), size.z()})
            place.append(number);
        for (const float number : {turn.scalar(), turn.x(), turn.y(), turn.z()})
            place.append(int(std::lround(number * 1000)));
        return place;
    }

    /// With accessors replaced by their data, and without the empty objects that pointers need.
    QJsonValue essenceOf(const QJsonValue &json, bool isAccessor = false)
    {
        static const QStringList accessors{"attributes", "targets", "indices",
                                           "inverseBindMatrices"};
        if (isAccessor && json.isDouble())
            return hashOf(json.toInt(-1));
        if (json.isArray()) {
            QJsonArray items;
            for (const QJsonValue item : json.toArray())
                items.append(essenceOf(item, isAccessor));
            return items;
        }
        if (!json.isObject())
            return json;
        const QJsonObject given = json.toObject();
        QJsonObject members;
        for (auto member = given.begin(); member != given.end(); ++member) {
            const QString name = member.key();
            if (name == u"KHR_materials_unlit") // which says all by being there
                members.insert(name, true);
            else if (name == u"extras")
                members.insert(name, member.value());
            else if (name != u"KHR_draco_mesh_compression" && name != QLatin1String(OriginMember))
                members.insert(name,
                               essenceOf(member.value(), isAccessor || accessors.contains(name)));
        }
        return members.isEmpty() ? QJsonValue(QJsonValue::Undefined) : members;
    }

    QString hashOf(int index)
    {
        if (m_hashes.contains(index))
            return m_hashes[index];
        const GltfAccessor accessor(m_document, index);
        m_document.reading().countKeys(double(accessor.count()), accessor.place());
        return m_hashes[index] = QString::number(qHash(accessor.numbers()));
    }

    GltfDocument &m_document;
    QHash<int, QString> m_hashes;
};

} // namespace

QList<Belonging> belongingsOf(GltfDocument &document)
{
    return BelongingsLister(document).all;
}

} // namespace ClipKit::Internal
