#include "ClipKit/generators/retargetmodifier.h"

#ifdef CLIPKIT_HAS_FORMATS
#include "formats/sharedfile.h"
#endif

#include <ClipKit/Retarget>

#include <QtQml/QQmlContext>
#include <QtQml/QQmlFile>
#include <QtQml/qqml.h>

namespace ClipKit::Qml {

Result<Rig> RetargetModifier::targetRig() const
{
#ifdef CLIPKIT_HAS_FORMATS
    const QQmlContext *context = qmlContext(this);
    const QUrl url = context ? context->resolvedUrl(m_model) : m_model;
    const QString path = QQmlFile::urlToLocalFileOrQrc(url);
    if (path.isEmpty())
        return Diagnostic::error(url.toDisplayString()
                                 + ": model must be a file or qrc URL; nothing is fetched");
    const auto file = Internal::SharedFile::open(path);
    return file ? Result<Rig>((*file)->rig()) : file.diagnostics();
#else
    return Diagnostic::error(
        "model cannot be read, because ClipKit was built with CLIPKIT_FORMATS=OFF");
#endif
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
