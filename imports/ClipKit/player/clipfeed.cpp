#include "ClipKit/player/clipfeed.h"

namespace ClipKit::Qml {

ClipFeed *ClipFeed::of(QObject *object)
{
    const QPointer<Clip> clip = Clip::of(object);
    if (clip)
        clip->flush();
    if (!clip)
        return nullptr;
    auto *feed = clip->findChild<ClipFeed *>(QString(), Qt::FindDirectChildrenOnly);
    return feed ? feed : new ClipFeed(clip, object);
}

ClipFeed::ClipFeed(Clip *clip, QObject *face) : QObject(clip), m_clip(clip), m_face(face)
{
    connect(clip, &Clip::revisionChanged, this, &ClipFeed::compile);
    if (clip->revision() > 0)
        compile();
}

void ClipFeed::compile()
{
    m_reporter.startRound();
    const auto result = m_clip->compile();
    if (!result) {
        m_reporter.report(m_face, result.errorString());
        return;
    }
    m_compiled = *result;
    m_targets = m_clip->targets();
    if (std::exchange(m_replacements, m_clip->replacements()) != m_clip->replacements())
        Q_EMIT replaced();
    else
        Q_EMIT changed();
}

} // namespace ClipKit::Qml
