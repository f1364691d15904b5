#include "ClipKit/generators/retargetmodifier.h"

#include "ClipKit/clip/clipsource.h"

#ifdef CLIPKIT_HAS_FORMATS
#include "formats/sharedfile.h"
#endif

#include <ClipKit/Retarget>

namespace ClipKit::Qml {

Result<Rig> RetargetModifier::targetRig() const
{
    const auto file = openUrl(absoluteUrl(m_model, this), "model");
#ifdef CLIPKIT_HAS_FORMATS
    if (file) {
        m_file = *file;
        return (*file)->rig();
    }
#endif
    return file.diagnostics();
}

Result<AnimationClip> RetargetModifier::apply(const AnimationClip &clip) const
{
    // A source that is yet to be set or loaded is no mistake.
    if (clip.channels().isEmpty())
        return clip;
    Result<AnimationClip> source = m_mirrored ? mirrored(clip) : clip;
    if (!source || m_model.isEmpty())
        return source;
    const Result<Rig> rig = targetRig();
    if (!rig)
        return rig.diagnostics();
    BoneNames corrections;
    for (auto pair = m_bones.begin(); pair != m_bones.end(); ++pair)
        corrections.insert(pair.key(), pair.value().toString());
    return retargeted(*source, *rig, corrections);
}

} // namespace ClipKit::Qml
