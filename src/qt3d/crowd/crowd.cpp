#include "qt3d/crowd/crowdprivate.h"

#include <cmath>

namespace ClipKit {

using namespace Internal;

namespace {

/// In seconds. The shader counts a fade's microseconds in 32 bits, and the clock's in 52.
constexpr double LongestFade = 3600;
constexpr double LongestAdvance = 1e8;

bool isUsable(const Placement &placement)
{
    const auto &[at, turn, size] = placement;
    const float length = turn.lengthSquared();
    // Anything that is not finite, times 0, is NaN.
    const QVector3D nothing = 0 * at + 0 * size;
    return nothing.x() + nothing.y() + nothing.z() + 0 * length == 0 && length > 1e-30F;
}

/// One for all the crowds of a scene that have these frames.
std::shared_ptr<DataTexture> textureOf(const std::shared_ptr<const BakedClips> &baked,
                                       SharedScene &scene)
{
    const auto create = [&] {
        // The scene may go first, and take the texture with it.
        const QPointer texture = new DataTexture(baked->numbers(), scene.owner());
        return std::shared_ptr<DataTexture>(texture.data(),
                                            [texture](DataTexture *) { delete texture.data(); });
    };
    const auto shared =
        sharedWork<std::shared_ptr<DataTexture>>(std::pair(baked, scene.owner()->id()), create);
    return {shared, shared->value().get()};
}

} // namespace

bool Crowd::Private::refuse(const char *call, const QString &cause) const
{
    m_crowd->warn(QLatin1String(call) + ": " + cause);
    return false;
}

bool Crowd::Private::hasInstances(const char *call, int first, size_t count) const
{
    const qint64 last = first + qint64(count) - 1;
    return (first >= 0 && last < instances.count())
        || refuse(call,
                  QStringLiteral("there is no instance %1; count is %2")
                      .arg(first < 0 ? first : last)
                      .arg(instances.count()));
}

bool Crowd::Private::splice(int first, int removed, int added)
{
    if (const qint64 count = qint64(instances.count()) - removed + added; count > MaximumCount) {
        return refuse(
            "count",
            QStringLiteral("%1 is more than the limit of %2").arg(count).arg(MaximumCount));
    }
    instances.splice(first, removed, added);
    updateTicking();
    requestUpdate();
    return true;
}

void Crowd::Private::setBaked(std::shared_ptr<const BakedClips> clips)
{
    baked = std::move(clips);
    instances.setLengths(baked->lengths());
    m_clipsAreNew = true;
    updateTicking();
    requestUpdate();
}

void Crowd::Private::updateTicking()
{
    setTicking(!isPaused && instances.count() > 0 && !baked->lengths().isEmpty());
}

void Crowd::Private::tick(double seconds)
{
    instances.now += quint64(std::llround(seconds * 1e6));
    requestUpdate();
}

void Crowd::Private::update(SharedScene &scene)
{
    if (model.isNull())
        return;
    if (!m_drawing) {
        Qt3DCore::QNode *owner = m_owner.emplace();
        const auto attributes = instances.createAttributes(owner);
        owner->setParent(m_crowd);
        m_drawing.emplace(m_crowd, scene.share(model), attributes);
    }
    if (std::exchange(m_clipsAreNew, false) || !m_texture) {
        const auto old = std::exchange(m_texture, textureOf(baked, scene));
        m_drawing->setPoses(m_texture.get(), baked->layout());
    }
    instances.send();
    m_drawing->setInstanceCount(instances.count());
    m_drawing->setBounds(instances.bounds(baked->reach()));
    const auto part = [this](int shift) { return float(instances.now >> shift & 0xffff); };
    m_drawing->setClock({part(0), part(16), part(32), part(48)});
}

void Crowd::Private::leave()
{
    m_drawing.reset();
    m_owner.reset();
    m_texture.reset();
}

Crowd::Crowd(Qt3DCore::QNode *parent) : QEntity(parent), d(std::make_unique<Private>(this)) { }

Crowd::~Crowd() = default;

const Model &Crowd::model() const
{
    return d->model;
}

const QList<AnimationClip> &Crowd::clips() const
{
    return d->clips;
}

Diagnostics Crowd::setModel(const Model &model, const QList<AnimationClip> &clips)
{
    const Shared<BakedClips> baked = BakedClips::of(model, clips);
    if (*baked) {
        if (!model.isSharedWith(d->model))
            d->leave();
        d->model = model;
        d->clips = clips;
        d->setBaked({baked, &baked->value()});
        if (d->rows)
            d->rows->clipsChanged();
    }
    return baked->diagnostics();
}

int Crowd::count() const
{
    return d->instances.count();
}

void Crowd::setCount(int wanted)
{
    const int kept = std::min(wanted, count());
    if (wanted == count())
        return;
    if (itemModel())
        d->refuse("count", QStringLiteral("it is that of the model's rows"));
    else if (wanted < 0)
        d->refuse("count", QStringLiteral("it must not be negative, but is %1").arg(wanted));
    else if (d->splice(kept, count() - kept, wanted - kept))
        Q_EMIT countChanged();
}

QAbstractItemModel *Crowd::itemModel() const
{
    return d->rows ? d->rows->model() : nullptr;
}

void Crowd::setItemModel(QAbstractItemModel *rows)
{
    if (rows == itemModel())
        return;
    const QPointer<Crowd> self(this);
    d->rows = std::make_unique<Rows>(*this, rows);
    d->rows->readAll();
    if (self)
        Q_EMIT itemModelChanged();
}

bool Crowd::place(int first, std::span<const Placement> placements)
{
    if (!d->hasInstances("place()", first, placements.size()))
        return false;
    if (const auto bad = std::ranges::find_if_not(placements, isUsable); bad != placements.end()) {
        return d->refuse(
            "place()",
            QStringLiteral(
                "instance %1 is given a number that is not finite, or a rotation of length 0")
                .arg(first + (bad - placements.begin())));
    }
    d->instances.place(first, placements);
    d->requestUpdate();
    return true;
}

bool Crowd::play(int first, std::span<const Play> plays)
{
    if (!d->hasInstances("play()", first, plays.size()))
        return false;
    for (const auto &[clipIndex, time, rate, fade] : plays) {
        if (clipIndex < 0 || clipIndex >= d->clips.size()) {
            return d->refuse("play()",
                             QStringLiteral("there is no clip %1; the crowd has %2")
                                 .arg(clipIndex)
                                 .arg(d->clips.size()));
        }
        if (!std::isfinite(time) || !std::isfinite(rate) || !(fade >= 0 && fade <= LongestFade)) {
            return d->refuse("play()",
                             QStringLiteral("time and rate must be finite, and fade from 0 to %1, "
                                            "but they are %2, %3 and %4")
                                 .arg(LongestFade)
                                 .arg(time)
                                 .arg(rate)
                                 .arg(fade));
        }
    }
    d->instances.play(first, plays);
    d->requestUpdate();
    return true;
}

bool Crowd::tint(int first, std::span<const QColor> colors)
{
    if (!d->hasInstances("tint()", first, colors.size()))
        return false;
    if (!std::ranges::all_of(colors, &QColor::isValid))
        return d->refuse("tint()", QStringLiteral("a colour is not valid"));
    d->instances.tint(first, colors);
    d->requestUpdate();
    return true;
}

bool Crowd::isPaused() const
{
    return d->isPaused;
}

void Crowd::setPaused(bool paused)
{
    if (std::exchange(d->isPaused, paused) == paused)
        return;
    d->updateTicking();
    Q_EMIT pausedChanged();
}

void Crowd::advance(double seconds)
{
    if (seconds >= 0 && seconds <= LongestAdvance)
        d->tick(seconds);
    else
        d->refuse("advance()",
                  QStringLiteral("%1 is not from 0 to %2").arg(seconds).arg(LongestAdvance));
}

QVector3D Crowd::positionOf(int index, const QVariant &node) const
{
    if (!d->hasInstances("positionOf()", index, 1))
        return {};
    const int found =
        d->nodes.find(d->model.rig(), node, [this](const QString &text) { warn(text); });
    const auto tracks = d->instances.tracksOf(index);
    return d->instances.placementOf(index).matrix().map(
        found < 0 ? QVector3D()
                  : d->baked->positionOf(found, {tracks.data(), size_t(tracks.size())}));
}

void Crowd::warn(const QString &message) const
{
    qCWarning(modelLog).noquote() << message;
}

} // namespace ClipKit
