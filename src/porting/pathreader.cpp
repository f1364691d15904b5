#include "porting/courses.h"
#include "porting/quickobjects.h"
#include "porting/readers.h"

#include <QtCore/QPointF>

namespace ClipKit::Internal {
namespace {

// A Path does not tell whether its start was set, nor which way it heads. So a real PathAnimation
// is scrubbed over a stand-in item. It is long because its time is in whole milliseconds.
constexpr int StandInDuration = 1 << 30;
constexpr const char *StandInSource = R"(import QtQuick
Item {
    id: item
    readonly property PathAnimation animation: PathAnimation { target: item; path: Path {} }
    readonly property AnimationController controller: AnimationController { animation: item.animation }
})";

constexpr qsizetype MostPathSamples = 60'000;
/// Degrees in one sample beyond which the item has turned a corner, or wrapped round.
constexpr double SharpTurn = 20;

/// An unset endRotation reads as 0, but setting it to 0 then counts as a change.
class EndRotationProbe : public QObject
{
    Q_OBJECT

public:
    static bool isSet(QObject *animation)
    {
        constexpr const char *WasUnset = "_clipkit_endRotationWasUnset";
        const QMetaObject *meta = animation->metaObject();
        const QMetaProperty property = meta->property(meta->indexOfProperty("endRotation"));
        if (property.read(animation).toDouble() != 0)
            return true;
        if (!animation->property(WasUnset).isValid()) {
            EndRotationProbe probe;
            connect(animation, property.notifySignal(), &probe,
                    staticMetaObject.method(staticMetaObject.indexOfSlot("notice()")));
            property.write(animation, 0.0);
            animation->setProperty(WasUnset, probe.m_changed);
        }
        return !animation->property(WasUnset).toBool();
    }

private Q_SLOTS:
    void notice() { m_changed = true; }

private:
    bool m_changed = false;
};

struct PathTravel
{
    QPointer<QObject> path;
    QVariantMap settings; // for the stand-in's animation
    Ticks duration;
    QEasingCurve easing;
    Tolerance tolerance;

    static constexpr std::array Properties{"x", "y", "rotation"};

    /// For each property, its values at even times.
    QList<QList<double>> sample(const QList<Numbers> &from) const
    {
        const std::unique_ptr<QObject> item = path ? createFromQml(path, StandInSource) : nullptr;
        QList<QList<double>> samples(from.size());
        if (!item) {
            for (qsizetype i = 0; i < from.size(); ++i)
                samples[i] = {from[i][0]};
            return samples;
        }
        auto *animation = item->property("animation").value<QObject *>();
        auto *controller = item->property("controller").value<QObject *>();
        animation->setProperty("path", QVariant::fromValue(path.data()));
        for (auto setting = settings.begin(); setting != settings.end(); ++setting)
            animation->setProperty(qPrintable(setting.key()), setting.value());
        for (qsizetype i = 0; i < from.size(); ++i)
            item->setProperty(Properties[i], from[i][0]);
        QMetaObject::invokeMethod(controller, "reload");

        const auto show = [&](double progress, qsizetype index) {
            if (progress <= 0 && index > 0 && from.size() > 2) // where it reads its start again
                item->setProperty("rotation", from[2][0]);
            if (progress <= 0 && index > 0)
                controller->setProperty("progress", 1.0 / StandInDuration);
            controller->setProperty("progress", progress);
            for (qsizetype i = 0; i < from.size(); ++i)
                samples[i][index] = item->property(Properties[i]).toDouble();
        };
        const qsizetype gaps = std::min<qsizetype>(duration / Millisecond, MostPathSamples);
        samples.fill(QList<double>(gaps + 1));
        // The end comes last, because the animation would start afresh after it.
        QList<qsizetype> atEnd;
        for (qsizetype index = 0; index <= gaps; ++index) {
            const double progress =
                easing.valueForProgress(gaps > 0 ? double(index) / double(gaps) : 1);
            if (progress >= 1)
                atEnd.append(index);
            else
                show(progress, index);
        }
        for (const qsizetype index : std::as_const(atEnd))
            show(1, index);
        return samples;
    }

    std::shared_ptr<const Course> operator()(const QList<Numbers> &from, bool /*again*/) const
    {
        auto course = std::make_shared<Course>(Course{duration});
        for (const QList<double> &samples : sample(from)) {
            const double jump = course->spans.size() == 2 ? SharpTurn : qInf();
            course->spans.push_back(spansThroughSamples(samples, duration, jump, tolerance));
        }
        return course;
    }
};

} // namespace

int readPathAnimation(PortBuilder &builder, QObject *element, int loops)
{
    auto *path = element->property("path").value<QObject *>();
    if (!path) {
        builder.fail(element, QStringLiteral("it has no path; set path to a Path"));
        return builder.score().add({});
    }
    builder.note(path);

    const int duration = element->property("duration").toInt();
    const bool turns = element->property("orientation").toInt() != 0;
    QVariantMap settings{{"duration", StandInDuration},
                         {"orientation", element->property("orientation")},
                         {"anchorPoint", element->property("anchorPoint")}};
    for (const char *name : {"orientationEntryDuration", "orientationExitDuration"}) {
        const double share = duration > 0 ? element->property(name).toDouble() / duration : 0;
        settings.insert(QLatin1String(name),
                        int(std::clamp(share * StandInDuration, 0.0, double(INT_MAX))));
    }
    if (turns && EndRotationProbe::isSet(element))
        settings.insert("endRotation", element->property("endRotation"));
    if (turns && !element->property("anchorPoint").toPointF().isNull())
        builder.warn(element,
                     QStringLiteral("a clip cannot move the item's transform origin to "
                                    "anchorPoint; set its transformOrigin to match"));

    auto *target = element->property("target").value<QObject *>();
    std::vector<Write> writes;
    for (size_t i = 0; i < (turns ? 3 : 2); ++i) {
        const auto property =
            builder.property(element, target ? target : builder.options().fallback.object.data(),
                             QLatin1String(PathTravel::Properties[i]));
        if (!property || !builder.hasType(element, *property, ChannelType::Number))
            return builder.score().add({});
        writes.push_back({.cell = property->cellGroup.firstCell, .to = {0}, .rereads = i == 2});
    }
    const PathTravel travel{path, settings, duration * Millisecond, builder.easingOf(element),
                            builder.options().tolerance};
    return builder.score().add(
        {.loops = loops, .duration = travel.duration, .planner = remembering(travel)}, writes);
}

} // namespace ClipKit::Internal

#include "pathreader.moc"
