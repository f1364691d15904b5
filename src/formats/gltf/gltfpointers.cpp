#include "formats/gltf/gltfpointers.h"

#include "rig/channelmeaning.h"

#include <QtCore/QRegularExpression>

namespace ClipKit::Internal {
namespace {

QJsonValue valueAtPointer(QJsonValue json, const QString &pointer)
{
    for (QString step : pointer.split(u'/').mid(1)) {
        bool isIndex = false;
        const int index = step.toInt(&isIndex);
        step.replace("~1", "/").replace("~0", "~");
        json = json.isArray() && isIndex ? std::as_const(json)[index] : std::as_const(json)[step];
    }
    return json;
}

/// Properties of glTF's object model that have a default, and so need not be in the file.
struct Defaulted
{
    /// The first group is what the file must have. The rest may be added.
    const char *pattern;
    qsizetype width;
};

constexpr std::array DefaultedProperties{
    Defaulted{R"((/materials/\d+)/pbrMetallicRoughness/baseColorFactor)", 4},
    Defaulted{R"((/materials/\d+)/(alphaCutoff|pbrMetallicRoughness/(metallic|roughness)Factor))",
              1},
    Defaulted{R"((/materials/\d+)/emissiveFactor)", 3},
    Defaulted{R"((/materials/\d+)/extensions/KHR_materials_()"
              "anisotropy/anisotropy(Strength|Rotation)|clearcoat/clearcoat(Roughness)?Factor"
              "|diffuse_transmission/diffuseTransmissionFactor|dispersion/dispersion"
              "|emissive_strength/emissiveStrength|ior/ior"
              "|iridescence/iridescence(Factor|Ior|ThicknessM(in|ax)imum)"
              "|sheen/sheenRoughnessFactor|specular/specularFactor"
              "|transmission/transmissionFactor|volume/(thicknessFactor|attenuationDistance))",
              1},
    Defaulted{R"((/materials/\d+)/extensions/KHR_materials_()"
              "diffuse_transmission/diffuseTransmissionColorFactor|sheen/sheenColorFactor"
              "|specular/specularColorFactor|volume/attenuationColor)",
              3},
    Defaulted{R"((/materials/.+[nN]ormalTexture)/scale)", 1},
    Defaulted{R"((/materials/\d+/occlusionTexture)/strength)", 1},
    Defaulted{R"((/materials/.+Texture)/extensions/KHR_texture_transform/(offset|scale))", 2},
    Defaulted{R"((/materials/.+Texture)/extensions/KHR_texture_transform/rotation)", 1},
    Defaulted{R"((/extensions/KHR_lights_punctual/lights/\d+)/color)", 3},
    Defaulted{R"((/extensions/KHR_lights_punctual/lights/\d+)/intensity)", 1},
    Defaulted{R"((/extensions/KHR_lights_punctual/lights/\d+/spot)/(inn|out)erConeAngle)", 1}};

/// How many numbers the property has; 0 if the file has no such property.
qsizetype widthAtPointer(const QString &pointer, const QJsonObject &json)
{
    static const QRegularExpression weights(R"(^/(nodes|meshes)/(\d+)/weights(?:/(\d+))?$)");
    if (const QRegularExpressionMatch match = weights.match(pointer); match.hasMatch()) {
        const int own = match.captured(2).toInt();
        const int mesh =
            match.captured(1) == u"nodes" ? json[u"nodes"][own][u"mesh"].toInt(-1) : own;
        const qsizetype count =
            json[u"meshes"][mesh][u"primitives"][0][u"targets"].toArray().size();
        return match.captured(3).isEmpty() ? count : match.captured(3).toInt() < count;
    }
    for (const auto &[pattern, width] : DefaultedProperties) {
        const QRegularExpressionMatch match =
            QRegularExpression(QRegularExpression::anchoredPattern(QLatin1String(pattern)))
                .match(pointer);
        if (match.hasMatch())
            return valueAtPointer(json, match.captured(1)).isObject() ? width : 0;
    }
    // Of the core's other numbers, only a camera's and a light's may change.
    static const QRegularExpression open("^/(cameras|extensions)/|/(extensions|extras)/");
    const QJsonValue value = pointer.contains(open) ? valueAtPointer(json, pointer) : QJsonValue();
    return value.isArray() ? value.toArray().size() : value.isDouble() || value.isBool();
}

QJsonObject withObjectsAlong(QJsonObject object, const QStringList &steps)
{
    if (!steps.isEmpty() && !object.value(steps[0]).isArray())
        object.insert(steps[0], withObjectsAlong(object.value(steps[0]).toObject(), steps.mid(1)));
    return object;
}

} // namespace

const char *faultOfPointer(const Channel &channel, const QJsonObject &json)
{
    const qsizetype width = widthAtPointer(channel.name(), json);
    if (width == 0)
        return "point at what the file does not have";
    return width == numberCountOf(channel) ? nullptr
                                           : "have more or fewer numbers than what they point at";
}

void definePointer(const QString &pointer, GltfBuilder &builder)
{
    const QStringList steps = pointer.split(u'/').mid(1);
    if (steps[0] != u"materials" && (steps[0] != u"nodes" || steps.value(2) != u"extensions"))
        return;
    QJsonArray &list = builder.list(steps[0]);
    const int index = steps[1].toInt();
    list.replace(index,
                 withObjectsAlong(list.at(index).toObject(), steps.mid(2, steps.size() - 3)));
    for (qsizetype i = 3; i < steps.size(); ++i) {
        if (steps[i - 1] == u"extensions")
            builder.useExtension(steps[i]);
    }
}

} // namespace ClipKit::Internal
