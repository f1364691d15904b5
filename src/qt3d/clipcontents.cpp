#include "qt3d/clipcontents.h"

#ifdef CLIPKIT_HAS_FORMATS
#include "formats/sharedfile.h"
#endif
#include "lowering/lowerednames.h"
#include "qt3d/clipdata.h"
#include "qt3d/clipmappings.h"
#include "qt3d/loweredclipdata.h"
#include "qt3d/stockanimators.h"

#include <Qt3DAnimation/QAnimationClipLoader>
#include <Qt3DAnimation/QChannel>
#include <QtCore/QMetaMethod>

#include <algorithm>
#include <map>

namespace ClipKit::Internal {

using Qt3DAnimation::QAnimationClip;
using Qt3DAnimation::QAnimationClipData;
using Qt3DAnimation::QChannel;

namespace {

/// Whether Qt 3D finds every component at the same place in both.
bool haveSameLayout(const QAnimationClipData &a, const QAnimationClipData &b)
{
    const auto sameName = [](const auto &x, const auto &y) { return x.name() == y.name(); };
    return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                      [&](const QChannel &x, const QChannel &y) {
                          return sameName(x, y) && x.jointIndex() == y.jointIndex()
                              && std::equal(x.begin(), x.end(), y.begin(), y.end(), sameName);
                      });
}

void setData(QAnimationClip &node, const LoweredClip &lowered, bool mayHaveUsers)
{
    const QAnimationClipData old = node.clipData();
    QAnimationClipData data = fromLoweredClip(lowered);
    if (std::equal(old.begin(), old.end(), data.begin(), data.end())) {
        const LoweredClip before = toLoweredClip(old);
        if (before == lowered)
            return;
        // Qt 3D's == skips joint indices and some handles, and would drop the change. It does see
        // the name. That must differ from every recent one: the backend may be several behind.
        static QAtomicInteger<quint32> revision;
        if (before.channels != lowered.channels)
            data.setName(QStringLiteral("%1 (%2)").arg(data.name()).arg(++revision));
    }
    node.setClipData(data);
    if (old.isValid() && mayHaveUsers)
        refreshStockAnimators(&node, haveSameLayout(old, data) ? Change::Values : Change::Layout);
}

Result<AnimationClip> clipOfLoader(const QUrl &url)
{
#ifdef CLIPKIT_HAS_FORMATS
    const auto file =
        SharedFile::open(url.scheme() == u"qrc" ? u':' + url.path() : url.toLocalFile());
    const Result<qsizetype> index = file ? (*file)->indexAskedBy(url) : file.diagnostics();
    return index ? (*file)->clip(*index) : index.diagnostics();
#else
    return Diagnostic::error(
        url.toDisplayString()
        + " cannot be read, because ClipKit was built with CLIPKIT_FORMATS=OFF");
#endif
}

} // namespace

bool ClipContents::needsTarget() const
{
    return ownTargets.isEmpty()
        || std::ranges::any_of(ownTargets, [](const ChannelTarget &own) { return !own.object; });
}

Result<ClipContents> ClipContents::of(QObject *clipNode)
{
    if (auto *node = qobject_cast<Qt3DAnimation::QAbstractAnimationClip *>(clipNode))
        return ClipNotes::of(node).contents();
    return Diagnostic::error("cannot see the channels of this clip; use ClipKit's "
                             "AnimationClip, which can load a source too");
}

Result<ClipContents>
ClipContents::ofAll(const QList<Qt3DAnimation::QAbstractAnimationClip *> &nodes)
{
    ClipContents all;
    Diagnostics warnings;
    QList<Channel> channels;
    std::map<ChannelIdentity, qsizetype> places;
    for (QObject *node : nodes) {
        const auto one = of(node);
        if (!one)
            warnings.append(Diagnostic::warning(one.errorString()));
        if (nodes.size() == 1)
            return {*one, warnings};
        if (all.clip.rig().isNull())
            all.clip.setRig(one->clip.rig());
        const QList<LoweredName> names = loweredNames(one->clip);
        for (qsizetype i = 0; i < names.size(); ++i) {
            const Channel &channel = one->clip.channels()[i];
            const auto [place, isNew] = places.emplace(identityOf(channel), channels.size());
            if (isNew) {
                channels.append(channel);
                all.ownTargets.append(one->ownTargets.value(i));
            } else if (!names[i].alpha.isEmpty()) { // then all need a channel for alpha
                channels[place->second] = channel;
            }
        }
    }
    all.clip.setChannels(channels);
    return {all, warnings};
}

ClipNotes::ClipNotes(Qt3DAnimation::QAbstractAnimationClip *node) : QObject(node), m_node(node)
{
    const auto forget = [this] {
        if (m_isWriting)
            return;
        m_contents.reset();
        m_compiled.reset();
        Q_EMIT changed();
    };
    if (const auto *clip = qobject_cast<QAnimationClip *>(node))
        connect(clip, &QAnimationClip::clipDataChanged, this, forget);
    if (const auto *loader = qobject_cast<Qt3DAnimation::QAnimationClipLoader *>(node))
        connect(loader, &Qt3DAnimation::QAnimationClipLoader::sourceChanged, this, forget);
}

ClipNotes &ClipNotes::of(Qt3DAnimation::QAbstractAnimationClip *node)
{
    // Not findChild(): a node that is deleting its children has nulls among them.
    for (QObject *child : node->children()) {
        if (auto *notes = qobject_cast<ClipNotes *>(child))
            return *notes;
    }
    return *new ClipNotes(node);
}

Diagnostics ClipNotes::write(const Entry &entry)
{
    const auto *lazy = qobject_cast<LazyClip *>(m_node);
    const bool isWanted = !lazy || lazy->needsData();
    AnimationClip blank;
    blank.setLength(entry.contents.clip.length());
    const Result<LoweredClip> lowered =
        entry.lowered ? *entry.lowered : lowerClip(isWanted ? entry.contents.clip : blank);
    if (!lowered)
        return lowered.diagnostics();

    m_contents = entry.contents;
    m_compiled = entry.compiled;
    m_isWaiting = entry.isLoading;
    const QPointer<QObject> self(this);
    m_isWriting = true;
    setData(*qobject_cast<QAnimationClip *>(m_node), *lowered, isWanted);
    if (self) {
        m_isWriting = false;
        Q_EMIT changed();
    }
    return lowered.diagnostics();
}

Result<ClipContents> ClipNotes::readNode()
{
    const auto *loader = qobject_cast<Qt3DAnimation::QAnimationClipLoader *>(m_node);
    const auto *stock = qobject_cast<QAnimationClip *>(m_node);
    m_isWaiting = loader ? loader->source().isEmpty() : !stock || !stock->clipData().isValid();
    if (m_isWaiting)
        return ClipContents();
    const Result<AnimationClip> clip =
        loader ? clipOfLoader(loader->source()) : fromClipData(stock->clipData());
    return clip ? Result<ClipContents>(ClipContents{*clip}) : clip.diagnostics();
}

const Result<ClipContents> &ClipNotes::contents()
{
    if (!m_contents)
        m_contents = readNode();
    return *m_contents;
}

const Result<CompiledClip> &ClipNotes::compiled()
{
    if (!m_compiled)
        m_compiled = CompiledClip::compile(contents()->clip);
    return *m_compiled;
}

bool ClipNotes::isPlayable()
{
    return contents() && !m_isWaiting;
}

/// Whatever takes a clip in Qt 3D asks to hear of its end.
void LazyClip::connectNotify(const QMetaMethod &signal)
{
    if (signal == QMetaMethod::fromSignal(&QNode::nodeDestroyed))
        demandData();
}

void LazyClip::demandData()
{
    if (!std::exchange(m_needsData, true))
        dataIsNeeded();
}

void LazyClip::dataIsNeeded()
{
    ClipNotes &notes = ClipNotes::of(this);
    if (!notes.isPlayable())
        return;
    for (const Diagnostic &diagnostic : notes.write({*notes.contents()}))
        logMappingWarning(diagnostic.message);
}

Diagnostics setLoweredData(QAnimationClip &node, const AnimationClip &clip)
{
    const auto lowered = lowerClip(clip);
    if (lowered)
        setData(node, *lowered, true);
    return lowered.diagnostics();
}

} // namespace ClipKit::Internal
