#include "model/crowd/crowdstate.h"
#include "playback/body/poseholder.h"

#include <QtCore/QPointer>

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

} // namespace

bool CrowdState::refuse(const char *call, const QString &cause) const
{
    loader().warn(QLatin1String(call) + ": " + cause);
    return false;
}

bool CrowdState::hasInstances(const char *call, int first, size_t count) const
{
    const qint64 last = first + qint64(count) - 1;
    return (first >= 0 && last < instances.count())
        || refuse(call,
                  QStringLiteral("there is no instance %1; count is %2")
                      .arg(first < 0 ? first : last)
                      .arg(instances.count()));
}

bool CrowdState::splice(int first, int removed, int added)
{
    if (const qint64 count = qint64(instances.count()) - removed + added;
        count > ModelCrowd::MaximumCount) {
        return refuse("count",
                      QStringLiteral("%1 is more than the limit of %2")
                          .arg(count)
                          .arg(ModelCrowd::MaximumCount));
    }
    instances.splice(first, removed, added);
    updateTicking();
    requestUpdate();
    return true;
}

void CrowdState::setBaked(std::shared_ptr<const BakedClips> clips)
{
    baked = std::move(clips);
    instances.setLengths(baked->lengths());
    updateTicking();
    requestUpdate();
}

void CrowdState::updateTicking()
{
    setTicking(!isPaused && instances.count() > 0 && !baked->lengths().isEmpty());
}

void CrowdState::tick(double seconds)
{
    const double exact = seconds * 1e6 + m_carry;
    m_carry = exact - std::round(exact);
    instances.now += quint64(std::llround(exact));
    requestUpdate();
}

ModelCrowd::ModelCrowd(QObject *face)
    : ModelSource(face), d(std::make_unique<CrowdState>(*this)) { }

ModelCrowd::~ModelCrowd() = default;

ModelCrowd *ModelCrowd::of(QObject *object)
{
    auto *standIn = object ? object->property(PoseHolder::StandIn).value<QObject *>() : nullptr;
    return dynamic_cast<ModelCrowd *>(standIn ? standIn : object);
}

void ModelCrowd::takeModel(const Model &model)
{
    d->loader().setFaults(ModelLoader::Clips, setModel(model, clips()));
}

const Model &ModelCrowd::model() const
{
    return d->model;
}

const QList<AnimationClip> &ModelCrowd::clips() const
{
    return d->clips;
}

Diagnostics ModelCrowd::setModel(const Model &model, const QList<AnimationClip> &clips)
{
    const Shared<BakedClips> baked = BakedClips::of(model, clips);
    if (*baked) {
        if (!model.isSharedWith(d->model))
            dropDrawing();
        d->model = model;
        d->clips = clips;
        d->setBaked({baked, &baked->value()});
        if (d->rows)
            d->rows->clipsChanged();
    }
    return baked->diagnostics();
}

int ModelCrowd::count() const
{
    return d->instances.count();
}

void ModelCrowd::setCount(int wanted)
{
    const int kept = std::min(wanted, count());
    if (wanted == count())
        return;
    if (itemModel())
        d->refuse("count", QStringLiteral("it is that of the model's rows"));
    else if (wanted < 0)
        d->refuse("count", QStringLiteral("it must not be negative, but is %1").arg(wanted));
    else if (d->splice(kept, count() - kept, wanted - kept))
        d->loader().announce("countChanged");
}

QAbstractItemModel *ModelCrowd::itemModel() const
{
    return d->rows ? d->rows->model() : nullptr;
}

void ModelCrowd::setItemModel(QAbstractItemModel *rows)
{
    if (rows == itemModel())
        return;
    const QPointer<QObject> self(d->loader().face());
    d->rows = std::make_unique<CrowdRows>(*this, rows);
    d->rows->readAll();
    if (self)
        d->loader().announce("itemModelChanged");
}

bool ModelCrowd::place(int first, std::span<const Placement> placements)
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

bool ModelCrowd::play(int first, std::span<const Play> plays)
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

bool ModelCrowd::tint(int first, std::span<const QColor> colors)
{
    if (!d->hasInstances("tint()", first, colors.size()))
        return false;
    if (!std::ranges::all_of(colors, &QColor::isValid))
        return d->refuse("tint()", QStringLiteral("a colour is not valid"));
    d->instances.tint(first, colors);
    d->requestUpdate();
    return true;
}

bool ModelCrowd::isPaused() const
{
    return d->isPaused;
}

void ModelCrowd::setPaused(bool paused)
{
    if (std::exchange(d->isPaused, paused) == paused)
        return;
    d->updateTicking();
    d->loader().announce("pausedChanged");
}

void ModelCrowd::advance(double seconds)
{
    if (seconds >= 0 && seconds <= LongestAdvance)
        d->tick(seconds);
    else
        d->refuse("advance()",
                  QStringLiteral("%1 is not from 0 to %2").arg(seconds).arg(LongestAdvance));
}

QVector3D ModelCrowd::positionOf(int index, const QVariant &node) const
{
    if (!d->hasInstances("positionOf()", index, 1))
        return {};
    const int found = d->nodes.find(d->model.rig(), node,
                                    [this](const QString &text) { d->loader().warn(text); });
    const auto tracks = d->instances.tracksOf(index);
    return d->instances.placementOf(index).matrix().map(
        found < 0 ? QVector3D()
                  : d->baked->positionOf(found, {tracks.data(), size_t(tracks.size())}));
}

} // namespace ClipKit
