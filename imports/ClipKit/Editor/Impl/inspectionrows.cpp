// What Inspection says of the chosen player.

#include "ClipKit/Editor/Impl/inspection.h"
#include "ClipKit/Editor/Impl/tuner.h"
#include "playback/mixes/blendspace.h"
#include "playback/mixes/clipstatemachine.h"

#include <QtQml/QQmlContext>

namespace ClipKit::Qml {

using Internal::Activity;

namespace {

constexpr int DeepestRow = 12;

/// Clips that have one file's animation share what it was compiled to, so the part is asked first.
Clip *clipBehind(const Activity &activity, const QObject *player)
{
    const QObject *holder = activity.part ? activity.part.data() : player;
    Clip *own = Clip::of(holder->property("clip").value<QObject *>());
    if (activity.clip.isNull() || (own && own->isCompiledAs(activity.clip)))
        return own;
    const auto found = std::ranges::find_if(
        Clip::all(), [&](const Clip *clip) { return clip->isCompiledAs(activity.clip); });
    return found == Clip::all().end() ? nullptr : *found;
}

} // namespace

/// By its name, its id or else its type.
Inspection::Label Inspection::labelOf(const QObject *object)
{
    if (m_labels.contains(object))
        return m_labels.value(object);
    const Editing::SourcePlace place = Editing::placeOf(object);
    QStringList names{object->property("name").toString(), object->objectName()};
    if (place.line > 0) {
        const Internal::QmlText &text = Tuner::of(*qmlEngine(this)).textOf(place.url);
        const Internal::QmlObject written = text.objectAt(text.offsetOf(place.line, place.column));
        names << (written.find(u"id") ? text.at(written.find(u"id")->value) : QString())
              << written.type;
    }
    names << QString::fromLatin1(object->metaObject()->className())
                 .section(u':', -1)
                 .remove("Element");
    names.removeAll(QString());
    connect(object, &QObject::destroyed, this, [this, object] { m_labels.remove(object); });
    return m_labels[object] = {names.first(),
                               place.line > 0
                                   ? place.url.fileName() + u':' + QString::number(place.line)
                                   : QString()};
}

/// Why a layer does not show.
QString Inspection::remarkOn(const Activity &activity)
{
    const auto *layer = qobject_cast<const ClipLayer *>(activity.part);
    if (!layer)
        return {};
    if (activity.clip.isNull() && !activity.mix)
        return tr("Not showing: it has no clip");
    if (activity.reachesNothing)
        return layer->mask().isEmpty()
            ? tr("Not showing: none of its channels has found a target")
            : tr("Not showing: its mask lets none of its channels through");
    if (activity.weight != 0)
        return {};
    if (layer->weight() != 0 && !m_history.shownTime())
        return tr("Not showing: play() is over");
    const Editing::SourcePlace place = Editing::placeOf(layer);
    const Internal::QmlText &text = Tuner::of(*qmlEngine(this)).textOf(place.url);
    const Internal::QmlObject written = text.objectAt(text.offsetOf(place.line, place.column));
    const Internal::QmlBinding *weight = written.find(u"weight");
    return weight && !text.computedIn(weight->value).isEmpty()
        ? tr("Not showing: its weight is 0, from %1").arg(text.at(weight->value).simplified())
        : tr("Not showing: its weight is 0");
}

/// The clips that are nested in it follow it.
void Inspection::addClipRow(QVariantMap row, Clip *clip, int depth)
{
    row["depth"] = depth;
    row["editable"] = clip != nullptr;
    row["tuned"] = clip && clip == m_tuned;
    if (clip) {
        const Label label = labelOf(clip->face());
        row["name"] = label.name + (Tuner::of(*qmlEngine(this)).hasUnsavedEdits(*clip) ? "*" : "");
        row["place"] = label.place;
    }
    m_rows.append(row);
    m_clipOfRow.append(clip);
    QSet<const Clip *> listed{nullptr};
    for (const QObject *nested :
         clip &&depth < DeepestRow ? Editing::nestedClipsOf(clip->face()) : QObjectList()) {
        if (Clip *inner = Clip::of(nested->property("clip").value<QObject *>());
            !listed.contains(inner)) {
            listed.insert(inner);
            addClipRow({{"role", tr("Nested")}}, inner, depth + 1);
        }
    }
}

void Inspection::addRow(const Activity &activity, bool isRunning)
{
    QVariantMap row{{"name", activity.clip.name()},
                    {"weight", isRunning ? activity.effectiveWeight : 0.0},
                    {"remark", remarkOn(activity)}};
    if (const auto *state = qobject_cast<const ClipState *>(activity.part))
        row["role"] = tr("State %1").arg(state->name());
    else if (const auto *point = qobject_cast<const BlendPoint *>(activity.part))
        row["role"] = point->y() == 0 ? tr("At %1").arg(point->x())
                                      : tr("At %1, %2").arg(point->x()).arg(point->y());
    else if (activity.part)
        row["role"] = tr("Layer");
    if (activity.mix) {
        row["name"] = labelOf(activity.mix).name;
        row["place"] = labelOf(activity.mix).place;
    } else if (!activity.clip.isNull()) {
        row["time"] = activity.time;
    } else if (!activity.part) {
        return; // a player may have only layers
    }
    addClipRow(row,
               activity.mix ? nullptr
                            : clipBehind(activity, Internal::Playback::of(*m_current).face()),
               activity.depth);
}

void Inspection::describeCurrent()
{
    m_rows.clear();
    m_clipOfRow.clear();
    QStringList faults;
    QVariantList events;
    if (m_current) {
        for (const Activity &activity : m_history.activitiesOf(m_current))
            addRow(activity, m_current->isRunning() || m_history.shownTime());
        for (const auto &[culprit, message] : Internal::Playback::of(*m_current).faults())
            faults.append(message);
        for (const auto &[time, text, isMarker] : m_history.eventsOf(m_current))
            events.prepend(QVariantMap{{"time", time}, {"text", text}, {"marker", isMarker}});
    }
    faults.sort();
    faults.removeDuplicates();
    m_faults = faults.join(u'\n');
    if (std::exchange(m_events, events) != events)
        Q_EMIT eventsChanged();
}

} // namespace ClipKit::Qml
