#include "qt3d/framesignal.h"

#include "qt3d/loweredclipdata.h"
#include "qt3d/reach.h"

#include <Qt3DAnimation/QAnimationAspect>
#include <Qt3DCore/QAbstractSkeleton>
#include <Qt3DCore/QAspectEngine>

#include <algorithm>

namespace ClipKit::Internal {
namespace {

/// The duration is this plus the ticket's remainder, in steps that Qt 3D's fuzzy comparison sees.
constexpr qint64 TicketCycle = 1 << 15;

constexpr int SearchInterval = 200;

/// An aspect that comes late is not told of the nodes that are there already.
void introduceAnimationNodes(Qt3DCore::QNode *root)
{
    const auto concernsAspect = [](const Qt3DCore::QNode *node) {
        for (const QMetaObject *type = node->metaObject(); type; type = type->superClass()) {
            if (QByteArrayView(type->className()).startsWith("Qt3DAnimation::"))
                return true;
        }
        return qobject_cast<const Qt3DCore::QAbstractSkeleton *>(node) != nullptr;
    };
    for (Qt3DCore::QNodeVector nodes = root->childNodes(); !nodes.isEmpty();) {
        Qt3DCore::QNode *node = nodes.takeLast();
        if (concernsAspect(node))
            rejoinScene(node);
        else
            nodes.append(node->childNodes());
    }
}

} // namespace

FrameSignal::FrameSignal(Qt3DCore::QNode *parent)
{
    connect(this, &QAbstractAnimationClip::durationChanged, this, [this](float seconds) {
        m_passed = m_requested - (m_requested + 2 * TicketCycle - qint64(seconds)) % TicketCycle;
        m_search.stop();
        blockNotifications(false); // or Qt 3D would not hear of a request made in answer
        Q_EMIT passed();
    });
    request();
    setParent(parent);
    m_search.start(SearchInterval, this);
}

void FrameSignal::request()
{
    if (++m_requested % TicketCycle == m_passed % TicketCycle)
        ++m_requested;
    setClipData(blankData(float(m_requested % TicketCycle)));
}

Qt3DAnimation::QAnimationClipData FrameSignal::blankData(float extraSeconds)
{
    const QVector2D end(TicketCycle + extraSeconds, 0);
    return fromLoweredClip({{}, {{QStringLiteral("(blank)"), -1, {{{}, {{end, end, end}}}}}}});
}

void FrameSignal::timerEvent(QTimerEvent * /*event*/)
{
    Qt3DCore::QNode *root = rootOf(this);
    auto *engine = qobject_cast<Qt3DCore::QAspectEngine *>(root->parent());
    if (!engine)
        return;
    m_search.stop();
    registerAnimationAspect(*engine, root);
}

void registerAnimationAspect(Qt3DCore::QAspectEngine &engine, Qt3DCore::QNode *root)
{
    if (std::ranges::none_of(engine.aspects(), [](const QObject *aspect) {
            return qobject_cast<const Qt3DAnimation::QAnimationAspect *>(aspect) != nullptr;
        })) {
        engine.registerAspect(new Qt3DAnimation::QAnimationAspect);
        introduceAnimationNodes(root);
    }
}

} // namespace ClipKit::Internal
