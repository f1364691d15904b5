#include "ClipKit/generators/retargetmodifier.h"

#include "ClipKit/clip/clipsource.h"
#include "model/modelloader.h"
#include "rig/retarget/retargeting.h"

#ifdef CLIPKIT_HAS_FORMATS
#include "formats/sharedfile.h"
#endif

namespace ClipKit::Qml {

namespace {

Result<Rig> rigAt(const QUrl &url, [[maybe_unused]] const Internal::Retainer &keptFile)
{
    const auto file = Internal::openUrl(url, "model");
#ifdef CLIPKIT_HAS_FORMATS
    if (file) {
        keptFile.retain(*file);
        return (*file)->rig();
    }
#endif
    return file.diagnostics();
}

} // namespace

ClipModifier::Work RetargetModifier::work() const
{
    BoneNames corrections;
    for (auto pair = m_bones.begin(); pair != m_bones.end(); ++pair)
        corrections.insert(pair.key(), pair.value().toString());
    const QUrl model = m_model.isEmpty() ? QUrl() : absoluteUrl(m_model, this);
    return [model, corrections, mirrors = m_mirrored, keptFile = m_file,
            kept = m_result](const AnimationClip &clip) -> Result<AnimationClip> {
        // A source that is yet to be set or loaded is no mistake.
        if (clip.channels().isEmpty())
            return clip;
        const Result<Rig> rig = model.isEmpty() ? Rig() : rigAt(model, keptFile);
        if (!rig)
            return rig.diagnostics();
        const auto result = Internal::sharedRetargeted(
            clip, mirrors, model.isEmpty() ? std::nullopt : std::optional(*rig), corrections);
        kept.retain(result);
        return *result;
    };
}

} // namespace ClipKit::Qml
