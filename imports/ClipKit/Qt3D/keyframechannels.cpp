#include "ClipKit/Qt3D/keyframechannels.h"

#include "porting/quickobjects.h"
#include "qt3d/keyframeanimations.h"

#include <QtCore/QMetaProperty>

namespace ClipKit::Qml {
namespace {

bool isYetToLoad(const QObject *source)
{
    if (!source || !source->inherits("Qt3DRender::QSceneLoader"))
        return false;
    const QMetaObject *meta = source->metaObject();
    const QMetaProperty status = meta->property(meta->indexOfProperty("status"));
    return status.read(source).toInt() < status.enumerator().keyToValue("Ready");
}

} // namespace

void KeyframeChannels::setSource(QObject *source)
{
    if (source == m_source)
        return;
    if (m_source)
        m_source->disconnect(this);
    if (source) {
        Internal::connectChanges(source, this, "_q_sourceEdited()",
                                 {"status", "entity", "activeAnimationGroup", "positionScale",
                                  "positionOffset", "target", "easing", "startMode", "endMode"});
        connect(source, &QObject::destroyed, this, &Element::edited);
    }
    assign(m_source, source, &KeyframeChannels::sourceChanged);
}

Result<ClipContent> KeyframeChannels::produce(const ClipSettings &settings)
{
    ClipContent content;
    content.isLoading = isYetToLoad(m_source);
    const QStringList names = content.isLoading ? QStringList() : keyframeAnimationNames(m_source);
    if (std::exchange(m_animationNames, names) != names)
        Q_EMIT animationNamesChanged();
    if (content.isLoading)
        return content;
    const auto read = fromKeyframeAnimations(m_source, m_animationName, settings.tolerance);
    if (!read)
        return read.diagnostics();
    content.channels = read->clip.channels();
    content.targets = read->targets;
    return {content, read.diagnostics()};
}

} // namespace ClipKit::Qml
