#include "playback/graph/node.h"
#include "playback/mixes/partaccess.h"

#include <cmath>

namespace ClipKit {
namespace Internal {

Q_LOGGING_CATEGORY(playerLog, "clipkit.player")

QString refusalOf(const char *what, double number, bool mayBeNegative)
{
    if (std::isfinite(number) && (mayBeNegative || number >= 0))
        return {};
    return QStringLiteral("%1 must be finite%2, so %3 is refused")
        .arg(QLatin1String(what), QLatin1String(mayBeNegative ? "" : " and not negative"),
             QString::number(number));
}

void PartAccess::watch(MixPart &part, const std::shared_ptr<PartWatch> &watch)
{
    auto &watches = part.m_watches;
    if (watches.size() == watches.capacity())
        std::erase_if(watches, [](const auto &earlier) { return earlier.expired(); });
    watches.push_back(watch);
}

std::unique_ptr<Node> PartAccess::createNode(Mix &mix)
{
    return mix.createNode();
}

} // namespace Internal

MixPart::~MixPart()
{
    changed(Change::Structure);
}

void MixPart::changed(Change change)
{
    for (const auto &weak : m_watches) {
        if (const auto watch = weak.lock())
            (*watch)(change);
    }
}

bool MixPart::accepts(const char *what, double number, bool mayBeNegative)
{
    if (std::isfinite(number) && (mayBeNegative || number >= 0)) {
        if (m_refused == what)
            m_refused = nullptr;
        return true;
    }
    if (std::exchange(m_refused, what) != what)
        warn(Internal::refusalOf(what, number, mayBeNegative));
    return false;
}

bool MixPart::accepts(const char *what, QVector3D vector)
{
    return accepts(what, double(vector.x()) + double(vector.y()) + double(vector.z()));
}

void MixPart::warn(const QString &message)
{
    qCWarning(Internal::playerLog).noquote() << message;
}

void MixInput::setClip(const CompiledClip &clip, const QList<ChannelTarget> &targets)
{
    take({clip, targets, nullptr, m_playable.serial + 1});
}

void MixInput::setClip(Mix *mix)
{
    take({{}, {}, mix, m_playable.serial + 1});
}

void MixInput::updateClip(const CompiledClip &clip, const QList<ChannelTarget> &targets)
{
    take({clip, targets, nullptr, m_playable.serial});
}

void MixInput::take(const Internal::Playable &playable)
{
    if (isSame(playable, m_playable))
        return;
    m_playable = playable;
    changed(Change::Structure);
}

} // namespace ClipKit
