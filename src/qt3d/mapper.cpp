#include "qt3d/mapper.h"

#include "qt3d/clipmappings.h"

#include <QtCore/QLoggingCategory>

namespace ClipKit {
namespace {

Q_LOGGING_CATEGORY(mapperLog, "clipkit.mapper")

void logMapperWarning(const QString &message)
{
    qCWarning(mapperLog).noquote() << message;
}

} // namespace

Result<Qt3DAnimation::QChannelMapper *> createMapper(const AnimationClip &clip, QObject *target,
                                                     const QList<ChannelTarget> &ownTargets)
{
    if (const Diagnostics diagnostics = clip.validate(); hasErrors(diagnostics))
        return diagnostics;
    auto *mapper = new Qt3DAnimation::QChannelMapper;
    auto *mappings = new Internal::ClipMappings(mapper);
    QObject::connect(mappings, &Internal::ClipMappings::warned, logMapperWarning);
    const Diagnostics warnings = mappings->map(clip, target, ownTargets);
    for (const Diagnostic &warning : warnings)
        logMapperWarning(warning.message);
    return {mapper, warnings};
}

} // namespace ClipKit
