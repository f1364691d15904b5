#include "qt3d/animators/animatorwiring.h"

#include "qt3d/animators/safemapper.h"
#include "qt3d/blendtree.h"

#include <Qt3DCore/QEntity>
#include <QtCore/QScopedValueRollback>

namespace ClipKit::Internal {

using namespace Qt3DAnimation;
using Qt3DCore::QNode;

namespace {

bool isBlended(const QAbstractClipAnimator *animator)
{
    return qobject_cast<const QBlendedClipAnimator *>(animator) != nullptr;
}

} // namespace

AnimatorWiring::AnimatorWiring(QAbstractClipAnimator *animator, FrameSignal *frames)
    : m_animator(animator),
      m_frames(frames),
      m_ownMappings(new ClipMappings(animator)),
      m_emptyMapper(new QChannelMapper)
{
    m_emptyMapper->setParent(animator);
    play(nullptr);

    // For C++ that calls the stock setters.
    const auto followSource = [this](QNode *source) {
        if (m_isWriting)
            return;
        dropClips();
        setSource(source);
    };
    if (auto *blended = qobject_cast<QBlendedClipAnimator *>(animator))
        connect(blended, &QBlendedClipAnimator::blendTreeChanged, this, followSource);
    if (auto *plain = qobject_cast<QClipAnimator *>(animator))
        connect(plain, &QClipAnimator::clipChanged, this, followSource);
    connect(animator, &QAbstractClipAnimator::channelMapperChanged, this,
            [this](QChannelMapper *mapper) {
                if (m_isWriting)
                    return;
                dropMapper();
                setChannelMapper(mapper);
            });

    connect(animator, &Qt3DCore::QComponent::addedToEntity, this, &AnimatorWiring::outdate);
    connect(animator, &Qt3DCore::QComponent::removedFromEntity, this, &AnimatorWiring::outdate);
    connect(m_ownMappings, &ClipMappings::changed, this, &AnimatorWiring::rebuild);
}

AnimatorWiring::~AnimatorWiring()
{
    returnPlayer();
    disconnect();
    m_isWriting = true;
    m_placeWatch.reset();
    m_sourceWatch.reset();
    m_clipWatch.reset();
    m_mapperWatch.reset();
}

void AnimatorWiring::setSource(QNode *source)
{
    if (!m_source.set(source, m_animator, [this] { setSource(nullptr); }))
        return;
    outdate();
    Q_EMIT sourceChanged();
}

void AnimatorWiring::setChannelMapper(QChannelMapper *mapper)
{
    if (!m_userMapper.set(mapper, m_animator, [this] { setChannelMapper(nullptr); }))
        return;
    dropMapper();
    Q_EMIT mapperChanged(mapper);
}

void AnimatorWiring::setTarget(const std::optional<QPointer<QObject>> &target)
{
    if (std::exchange(m_target, target) == target)
        return;
    outdate();
    Q_EMIT targetChanged();
}

QAbstractClipAnimator *AnimatorWiring::player() const
{
    return isBlended(m_animator) ? m_blendPlayer.data() : m_animator;
}

void AnimatorWiring::setSilent(bool silent)
{
    const QScopedValueRollback writing(m_isWriting, true);
    m_isSilent = silent;
    if (player() != m_animator) // so that Qt 3D leaves it alone
        m_animator->setChannelMapper(nullptr);
    if (player())
        player()->setChannelMapper(silent || !m_mapper ? m_emptyMapper : m_mapper.get());
}

void AnimatorWiring::play(QNode *source)
{
    const QScopedValueRollback writing(m_isWriting, true);
    m_played = source;
    if (auto *plain = qobject_cast<QClipAnimator *>(m_animator))
        plain->setClip(source ? qobject_cast<QAbstractAnimationClip *>(source) : m_frames);
    if (auto *blended = qobject_cast<QBlendedClipAnimator *>(m_animator))
        blended->setBlendTree(nullptr);
    if (m_blendPlayer)
        m_blendPlayer->setBlendTree(source ? qobject_cast<QAbstractClipBlendNode *>(source)
                                           : m_blendPlayer->blank());
}

void AnimatorWiring::outdate()
{
    if (!std::exchange(m_isOutdated, true))
        QMetaObject::invokeMethod(this, &AnimatorWiring::rebuildIfOutdated, Qt::QueuedConnection);
}

void AnimatorWiring::dropMapper()
{
    m_mapperWatch.reset();
    const std::unique_ptr<QChannelMapper> old = std::move(m_mapper);
    setSilent(m_isSilent);
    outdate();
    Q_EMIT changed();
}

void AnimatorWiring::dropClips()
{
    m_clipWatch.reset();
    play(nullptr);
    m_clipCopy.reset();
    m_tree.reset();
    m_stagedTree.reset();
    dropMapper();
}

QList<QAbstractChannelMapping *> AnimatorWiring::userMappings() const
{
    return channelMapper() ? channelMapper()->mappings() : m_ownMappings->mappings();
}

/// Qt 3D may now load all the animator's clips again, or lose sight of them.
void AnimatorWiring::followMove()
{
    m_placeWatch.reset();
    returnPlayer();
    dropClips();
    Q_EMIT moved();
}

void AnimatorWiring::returnPlayer()
{
    if (const QPointer<BlendPlayer> borrowed = std::exchange(m_blendPlayer, nullptr)) {
        Q_EMIT playerBorrowed(nullptr);
        borrowed->giveBack();
    }
}

void AnimatorWiring::noticeNewMappings()
{
    if (m_mapper && userMappings() != m_userMappings)
        outdate();
}

void AnimatorWiring::rebuildIfOutdated()
{
    if (m_isOutdated)
        rebuild();
}

void AnimatorWiring::rebuild()
{
    if (m_isRebuilding)
        return;
    m_isRebuilding = true;
    if (!m_placeWatch)
        m_placeWatch = std::make_unique<NodeWatch>(m_animator, [this] { followMove(); });
    const Diagnostics oldWarnings = std::exchange(m_clipWarnings, updateMappings());
    const QPointer oldPlayed(m_played);
    m_sourceWatch = std::make_unique<NodeWatch>(m_animator, [this] { sourceWasEdited(); });
    watchSource(source(), *m_sourceWatch);
    // Edits are themselves queued, so one on every frame would never be caught up with otherwise.
    for (const QAbstractAnimationClip *clip : clipsOf(source())) {
        if (const ClipNotes *notes = ClipNotes::of(clip))
            connect(notes, &ClipNotes::changed, m_sourceWatch.get(),
                    [this] { rebuildIfOutdated(); });
    }
    if (const ClipMappings *mappings = ClipMappings::of(channelMapper()))
        connect(mappings, &ClipMappings::changed, m_sourceWatch.get(), [this] { rebuild(); });

    const bool needsMapper =
        !m_mapper || m_clipWarnings != oldWarnings || m_userMappings != userMappings();
    if (!isBlended(m_animator)) {
        wireClip();
        if (needsMapper || m_played != oldPlayed)
            wireMapper();
    } else {
        if (needsMapper) { // whose names may mean other channels in the trees made so far
            dropMapper();
            m_stagedTree.reset();
        }
        stageTree();
    }
    m_isOutdated = false;
    m_isRebuilding = false;
    Q_EMIT changed();
    if (std::exchange(m_hadSource, source() != nullptr) && !source())
        Q_EMIT emptied();
}

/// Qt 3D reads a plain animator's clip itself, so that needs a look at once.
void AnimatorWiring::sourceWasEdited()
{
    const auto *node = qobject_cast<QAnimationClip *>(m_played);
    const bool isInUse = m_played && !m_tree && !m_clipCopy;
    if (isInUse && !(node && haveSameLayout(node->clipData(), m_layout) && isPlayable(node)))
        dropClips();
    else
        outdate();
}

Diagnostics AnimatorWiring::updateMappings()
{
    if (channelMapper()) {
        m_ownMappings->map({}, nullptr);
        if (ClipMappings *mappings = ClipMappings::of(channelMapper()))
            mappings->serve(m_animator);
        return {};
    }
    const auto contents = ClipContents::ofAll(clipsOf(source()));
    const QList<Qt3DCore::QEntity *> entities = entitiesOf(m_animator);
    m_ownMappings->map(*contents, m_target.value_or(entities.value(0)),
                       m_target ? 1 : entities.size());
    return contents.diagnostics() + m_ownMappings->warnings();
}

void AnimatorWiring::wireClip()
{
    auto *clip = qobject_cast<QAbstractAnimationClip *>(source());
    const ClipSnapshot old = std::exchange(m_clipCopy, {});
    m_clipWatch = std::make_unique<NodeWatch>(m_animator, [this] { dropClips(); });
    if (!isPlayable(clip)) {
        play(nullptr);
        return;
    }
    if (!m_clipWatch->reaches(clip))
        m_clipCopy = snapshotOf(clip, m_animator);
    play(m_clipCopy ? m_clipCopy->data() : clip);
}

void AnimatorWiring::stageTree()
{
    m_treeIsOutdated = m_stagedTree != nullptr;
    if (m_treeIsOutdated) // let that one load first, or edits on every frame would never show
        return;
    const ClipMappings *mappings =
        channelMapper() ? ClipMappings::of(channelMapper()) : m_ownMappings;
    m_stagedTree = std::make_unique<TreeSnapshot>(
        source(), m_animator, mappings ? &mappings->clip() : nullptr, [this] { dropClips(); });
    connect(m_stagedTree.get(), &TreeSnapshot::factorChanged, this, &AnimatorWiring::changed);
    m_stagedAt = m_frames->request();
}

void AnimatorWiring::takeLoadedTree()
{
    rebuildIfOutdated();
    if (!m_stagedTree || !m_frames->hasPassed(m_stagedAt))
        return;
    const std::unique_ptr<TreeSnapshot> old = std::exchange(m_tree, std::move(m_stagedTree));
    if (!m_blendPlayer && m_tree->root()) {
        m_blendPlayer = BlendPlayer::borrow(rootOf(m_animator));
        Q_EMIT playerBorrowed(m_blendPlayer);
    }
    play(m_tree->root());
    wireMapper();
    if (m_treeIsOutdated)
        stageTree();
    Q_EMIT changed();
}

void AnimatorWiring::wireMapper()
{
    m_mapperWatch = std::make_unique<NodeWatch>(m_animator, [this] { dropMapper(); });
    m_userMappings = userMappings();
    const auto safe = createSafeMapper(m_userMappings, clipsOf(m_played), *m_mapperWatch);
    const std::unique_ptr<QChannelMapper> old =
        std::exchange(m_mapper, std::unique_ptr<QChannelMapper>(*safe));
    m_mapper->setParent(m_animator);
    setSilent(m_isSilent);
    if (const auto *node = qobject_cast<QAnimationClip *>(m_played))
        m_layout = node->clipData();
    m_warn(m_clipWarnings + safe.diagnostics());
}

void AnimatorWiring::warnOfMissingScene()
{
    constexpr const char *HasWarned = "_clipkit_warnedOfScene";
    QNode *root = rootOf(m_animator);
    if (root->property(HasWarned).isValid())
        return;
    root->setProperty(HasWarned, true);
    m_warn(m_clipWarnings
           + Diagnostics{Diagnostic::warning("started, but no animation aspect is playing it; keep "
                                             "the animator inside the root entity "
                                             "of a scene that is shown")});
}

} // namespace ClipKit::Internal
