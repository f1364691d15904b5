#include "motion/timeline/nesting.h"
#include "porting/readers.h"

namespace ClipKit::Internal {

bool isClipAnimation(const QObject *element)
{
    for (const QMetaObject *meta = element->metaObject(); meta; meta = meta->superClass()) {
        if (QByteArrayView(meta->className()).startsWith("ClipAnimation_QMLTYPE_"))
            return true;
    }
    return false;
}

int readClipAnimation(PortBuilder &builder, QObject *element, int loops)
{
    const auto fail = [&](const QString &cause) {
        builder.fail(element, cause);
        return builder.score().add({});
    };
    const Result<InnerClip> inner =
        builder.options().fetchClip(element->property("clip").value<QObject *>());
    if (!inner)
        return fail(inner.errorString());
    builder.port().isLoading = builder.port().isLoading || inner->isLoading;

    NestedClip nested{inner->clip};
    nested.playbackRate = element->property("playbackRate").toDouble();
    // It lasts a whole number of milliseconds, as every Qt Quick animation does.
    const double exact = endOf(nested, 1);
    const Ticks duration = ticksOf(std::max(1.0, std::round(exact * 1000)) / 1000);
    if (exact > 0 && duration < Never)
        nested.playbackRate *= exact / secondsOf(duration);
    const Result<PlacedClip> part = placed(nested, 1, {}, builder.options().tolerance);
    if (!part)
        return fail(part.errorString());

    auto *target = element->property("target").value<QObject *>();
    QList<CellGroup> cellGroups;
    QList<Channel> channels = part->channels;
    for (qsizetype i = 0; i < part->channels.size(); ++i) {
        ChannelTarget own = inner->targets.value(i);
        if (!own.object) {
            own.object = target ? target : builder.options().fallback.object.data();
            own.node = part->channels[i].node();
        }
        const std::optional<CellGroup> cellGroup = builder.cellGroupOf(element, channels[i], own);
        if (!cellGroup)
            return builder.score().add({});
        cellGroups.append(*cellGroup);
    }
    AnimationClip clip(channels);
    clip.setMarkers(part->markers);
    clip.setRig(inner->clip.rig());
    return addClip(builder.score(), builder.port().names, clip, cellGroups, duration, loops);
}

} // namespace ClipKit::Internal
