#include "formats/gltf/gltfextensions.h"

namespace ClipKit::Internal {
namespace {

/// Each of these is read, or by its specification says nothing about poses or looks.
bool isHonoured(const QString &name)
{
    static const QStringList names =
        QStringLiteral("KHR_mesh_quantization KHR_draco_mesh_compression EXT_meshopt_compression "
                       "EXT_mesh_gpu_instancing KHR_animation_pointer KHR_node_visibility "
                       "KHR_materials_unlit KHR_materials_emissive_strength KHR_texture_transform "
                       "EXT_texture_webp VRMC_vrm_animation VRMC_springBone VRMC_node_constraint "
                       "KHR_node_hoverability KHR_node_selectability KHR_xmp KHR_xmp_json_ld")
            .split(u' ');
    return names.contains(name);
}

/// These change how a model looks, and leave its nodes and animations as they are.
bool isAboutLooks(const QString &name)
{
    static const QStringList names =
        QStringLiteral("KHR_materials_anisotropy KHR_materials_clearcoat KHR_materials_dispersion "
                       "KHR_materials_diffuse_transmission KHR_materials_ior "
                       "KHR_materials_iridescence KHR_materials_pbrSpecularGlossiness "
                       "KHR_materials_sheen KHR_materials_specular KHR_materials_transmission "
                       "KHR_materials_variants KHR_materials_volume KHR_techniques_webgl "
                       "KHR_texture_basisu EXT_texture_astc EXT_texture_avif MSFT_texture_dds "
                       "KHR_lights_punctual EXT_lights_ies EXT_lights_image_based "
                       "VRM VRMC_vrm VRMC_materials_mtoon "
                       "VRMC_materials_hdr_emissiveMultiplier")
            .split(u' ');
    return names.contains(name);
}

} // namespace

QString unreadExtension(const QString &name)
{
    return name.left(80) + ", which is not read"
        + (name == u"KHR_meshopt_compression"
               ? "; \"gltfpack -cc -ce ext\" writes EXT_meshopt_compression, which is"
               : "");
}

void checkRequiredExtensions(const JsonNode &root)
{
    const JsonNode names = root["extensionsRequired"];
    for (qsizetype i = 0; i < names.optionalSize(); ++i) {
        if (const QString name = names.at(i).text(); !isHonoured(name) && !isAboutLooks(name))
            refuse("it requires the extension " + unreadExtension(name));
    }
}

void warnOfUndrawnExtensions(const JsonNode &root, Reading &reading)
{
    for (const QJsonValue name : root["extensionsRequired"].value().toArray()) {
        if (isAboutLooks(name.toString()))
            reading.warn("it is drawn without " + name.toString() + ", which it requires");
    }
}

} // namespace ClipKit::Internal
