#include "ClipKit/generators/simplifymodifier.h"

#include "motion/shaping/simplifying.h"

#ifdef CLIPKIT_HAS_FORMATS
#include "formats/sharedfile.h"
#endif

namespace ClipKit::Qml {
namespace {

/// That of the file which the clip was read from or retargeted to. Null if there is none.
Model modelBehind([[maybe_unused]] const AnimationClip &clip)
{
#ifdef CLIPKIT_HAS_FORMATS
    if (const auto file = Internal::SharedFile::withModelOf(clip.rig()))
        return *file->model();
#endif
    return {};
}

} // namespace

ClipModifier::Work SimplifyModifier::work() const
{
    return [value = m_value, angle = m_angle, absolute = m_absolute, channel = channel(),
            node = node(), kept = m_result](const AnimationClip &clip) {
        const Tolerance own = clip.tolerance();
        const Tolerance tolerance{value.value_or(own.value), angle.value_or(own.angle),
                                  absolute != 0 || value ? absolute : own.absolute};
        const auto result = Internal::sharedSimplified(
            clip, tolerance, tolerance.absolute > 0 ? modelBehind(clip) : Model(), channel, node);
        kept.retain(result);
        return *result;
    };
}

} // namespace ClipKit::Qml
