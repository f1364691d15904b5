#include "formats/gltf/gltfmesh.h"

#include <QtCore/QBuffer>
#include <QtGui/QImageReader>

namespace ClipKit::Internal {
namespace {

float singleOr(const JsonNode &node, float fallback)
{
    return node.exists() ? node.single() : fallback;
}

Model::Wrap wrapOf(const JsonNode &mode)
{
    constexpr int ClampToEdge = 33071;
    constexpr int MirroredRepeat = 33648;
    return mode.optionalInteger() == ClampToEdge   ? Model::Wrap::Clamp
        : mode.optionalInteger() == MirroredRepeat ? Model::Wrap::Mirror
                                                   : Model::Wrap::Repeat;
}

QImage decodeImage(GltfDocument &document, int index)
{
    const JsonNode json = JsonNode(document.json())["images"].at(index);
    QByteArray data = document.imageData(index);
    QBuffer buffer(&data);
    QImageReader reader(&buffer);
    const QSize size = reader.size().expandedTo({0, 0});
    limitModelSize(json, "pixels along a side", std::max(size.width(), size.height()),
                   Model::MaximumTextureSide);
    document.reading().countBytes(qint64(size.width()) * size.height());
    QImage image = reader.read();
    if (image.isNull() && data.sliced(std::min<qsizetype>(8, data.size())).startsWith("WEBP")
        && !QImageReader::supportedImageFormats().contains("webp"))
        json.refuse("WebP needs Qt Image Formats, which Debian calls qt6-image-formats-plugins");
    if (image.isNull())
        json.refuse("it is no picture that Qt can read");
    return std::move(image).convertToFormat(QImage::Format_RGBA8888);
}

Model::Texture readTexture(GltfDocument &document, const JsonNode &use, QHash<int, QImage> &images)
{
    constexpr int NearestFilter = 9728;
    const JsonNode root(document.json());
    Model::Texture texture;
    const JsonNode transform = optionalMember(use, {"extensions", "KHR_texture_transform"});
    texture.coordinates =
        optionalMember(transform, {"texCoord"}).optionalInteger(use["texCoord"].optionalInteger());
    if (texture.coordinates > 1)
        use.refuse("only TEXCOORD_0 and TEXCOORD_1 are read");
    if (transform.exists()) {
        const QList<float> offset = numbersOf(transform["offset"], {0, 0});
        const QList<float> scale = numbersOf(transform["scale"], {1, 1});
        texture.offset = {offset[0], offset[1]};
        texture.scale = {scale[0], scale[1]};
        texture.rotation = singleOr(transform["rotation"], 0);
    }

    const JsonNode json = root["textures"].at(use["index"].index(root["textures"]));
    if (json["sampler"].exists()) {
        const JsonNode sampler = root["samplers"].at(json["sampler"].index(root["samplers"]));
        texture.wrap = {wrapOf(sampler["wrapS"]), wrapOf(sampler["wrapT"])};
        texture.smooth = sampler["magFilter"].optionalInteger() != NearestFilter;
    }
    const JsonNode source = json["source"].exists()
        ? json["source"]
        : optionalMember(json, {"extensions", "EXT_texture_webp", "source"});
    if (!source.exists())
        json.refuse("it has no image in a format that is read");
    const int index = source.index(root["images"]);
    if (!images.contains(index)) {
        images.insert(index, {}); // a failure is not repeated either
        images.insert(index, decodeImage(document, index));
    }
    texture.image = images[index];
    return texture;
}

} // namespace

Model::Material readGltfMaterial(GltfDocument &document, const JsonNode &json,
                                 QHash<int, QImage> &images)
{
    constexpr std::array AlphaModes{"OPAQUE", "MASK", "BLEND"};
    const auto extension = [&json](const char *name) {
        return optionalMember(json, {"extensions", name});
    };
    // Of this older kind of material, what has a counterpart is kept.
    const JsonNode glossy = extension("KHR_materials_pbrSpecularGlossiness");
    const bool isGlossy = glossy.exists();
    const auto surface = [&](const char *name, const char *glossyName) {
        return isGlossy ? glossy[glossyName] : optionalMember(json, {"pbrMetallicRoughness", name});
    };

    Model::Material material{.name = json["name"].value().toString()};
    material.undrawn = json["extensions"].value().toObject().keys();
    material.undrawn.removeIf([](const QString &name) {
        return !name.contains(u"_materials_") || name == u"KHR_materials_unlit"
            || name == u"KHR_materials_emissive_strength";
    });
    const QList<float> color = numbersOf(surface("baseColorFactor", "diffuseFactor"), {1, 1, 1, 1});
    material.baseColor = {color[0], color[1], color[2], color[3]};
    material.metallic = singleOr(surface("metallicFactor", "metallicFactor"), isGlossy ? 0 : 1);
    const float rough = singleOr(surface("roughnessFactor", "glossinessFactor"), 1);
    material.roughness = isGlossy ? 1 - rough / 2 : rough;
    material.unlit = extension("KHR_materials_unlit").exists();
    const QList<float> glow = numbersOf(json["emissiveFactor"], {0, 0, 0});
    material.emissive = material.unlit ? QVector3D() : QVector3D(glow[0], glow[1], glow[2]);
    material.emissiveStrength = singleOr(
        optionalMember(extension("KHR_materials_emissive_strength"), {"emissiveStrength"}), 1);
    material.normalScale = singleOr(optionalMember(json, {"normalTexture", "scale"}), 1);
    material.occlusionStrength =
        singleOr(optionalMember(json, {"occlusionTexture", "strength"}), 1);
    if (json["alphaMode"].exists())
        material.alpha = Model::Alpha(json["alphaMode"].choice(AlphaModes));
    material.alphaCutoff = singleOr(json["alphaCutoff"], material.alphaCutoff);
    material.doubleSided = json["doubleSided"].value().toBool();

    const std::array uses{surface("baseColorTexture", "diffuseTexture"),
                          surface("metallicRoughnessTexture", "metallicRoughnessTexture"),
                          json["normalTexture"], json["occlusionTexture"], json["emissiveTexture"]};
    for (size_t map = 0; map < (material.unlit ? 1 : uses.size()); ++map) {
        try {
            if (uses[map].exists())
                material.textures[map] = readTexture(document, uses[map], images);
        } catch (const Refusal &refusal) {
            if (refusal.isOverLimit)
                throw;
            document.reading().warn("a texture is not shown: " + refusal.message);
        }
    }
    return material;
}

} // namespace ClipKit::Internal
