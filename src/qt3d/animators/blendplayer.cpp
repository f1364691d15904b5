#include "qt3d/animators/blendplayer.h"

#include <Qt3DAnimation/QChannelMapper>
#include <QtCore/QPointer>

namespace ClipKit::Internal {

using namespace Qt3DAnimation;

namespace {

/// The parent of a scene's players.
class BlendPlayers : public Qt3DCore::QNode
{
    Q_OBJECT

public:
    QList<BlendPlayer *> spare;
};

} // namespace

BlendPlayer::BlendPlayer()
    : m_blank(new QClipBlendValue(this)),
      m_emptyMapper(new QChannelMapper(this)),
      m_frames(new FrameSignal(this))
{
    auto *clip = new QAnimationClip;
    clip->setClipData(FrameSignal::blankData());
    m_blank->setClip(clip);
    connect(m_frames, &FrameSignal::passed, this, [this] {
        if (m_framesToStop == 0)
            return;
        if (--m_framesToStop == 0)
            stop();
        else
            m_frames->request();
    });
}

BlendPlayer *BlendPlayer::borrow(Qt3DCore::QNode *sceneRoot)
{
    auto *players = sceneRoot->findChild<BlendPlayers *>(QString(), Qt::FindDirectChildrenOnly);
    if (!players) {
        players = new BlendPlayers;
        players->setParent(sceneRoot);
    }
    BlendPlayer *player = players->spare.isEmpty() ? new BlendPlayer : players->spare.takeFirst();
    player->setParent(players);
    player->m_framesToStop = 0;
    return player;
}

void BlendPlayer::giveBack()
{
    setBlendTree(m_blank);
    setChannelMapper(m_emptyMapper);
    // It runs until any seek is done, so that it falls idle by a change; see AnimatorDriver.
    setEnabled(true);
    setLoopCount(Infinite);
    setClock(nullptr);
    start();
    m_framesToStop = 3;
    m_frames->request();
    m_hasPlayed = true;
    if (auto *players = qobject_cast<BlendPlayers *>(parent()))
        players->spare.append(this);
}

} // namespace ClipKit::Internal

#include "blendplayer.moc"
