#include "ClipKit/Editor/Impl/inspection.h"

#include "ClipKit/Editor/Impl/tuner.h"

#include <QtCore/QScopedValueRollback>
#include <QtGui/QClipboard>
#include <QtGui/QGuiApplication>

namespace ClipKit::Qml {

using Internal::Playback;

namespace {

constexpr double StepSeconds = 1.0 / 60;
constexpr int RefreshMilliseconds = 160;

/// A player that C++ has made counts as anybody's.
bool isOfEngine(const QObject *object, const QQmlEngine *engine)
{
    while (object && !qmlEngine(object))
        object = object->parent();
    return !object || qmlEngine(object) == engine;
}

} // namespace

Inspection::Inspection(QObject *parent)
    : QObject(parent),
      m_history([this](const QObject *face) { return isOfEngine(face, qmlEngine(this)); })
{
    m_refreshing.setInterval(RefreshMilliseconds);
    connect(&m_refreshing, &QTimer::timeout, this, &Inspection::refresh);
    connect(this, &Inspection::paceChanged, this, [this] {
        m_history.setPace(m_isPaused                   ? 0
                              : std::isfinite(m_speed) ? std::clamp(m_speed, 0.0, 100.0)
                                                       : 1);
        if (!m_isPaused)
            m_history.rewind({});
    });
}

void Inspection::rewind(double seconds)
{
    if (!std::exchange(m_isPaused, true))
        Q_EMIT paceChanged();
    m_history.rewind(seconds > 0 ? std::optional(now() - seconds) : std::nullopt);
    refresh();
}

void Inspection::step()
{
    const double back = secondsBack();
    rewind(back - StepSeconds);
    if (back == 0)
        Internal::Clock::step(StepSeconds);
}

void Inspection::refresh()
{
    if (!qmlEngine(this))
        return;
    Tuner::of(*qmlEngine(this)).catchUp();
    if (!m_isShown)
        return;
    listPlayers();
    describeCurrent();
    followPlayhead();
    Q_EMIT refreshed();
}

void Inspection::listPlayers()
{
    if (const std::pair wanted(Playback::census(), m_filter);
        std::exchange(m_listed, wanted) == wanted) {
        for (const auto &[index, told] : std::as_const(m_told).asKeyValueRange()) {
            if (const ClipPlayer *player = m_players.value(index);
                player && told != std::pair(player->isRunning(), player->isPaused())) {
                m_told.clear();
                Q_EMIT listChanged();
                break;
            }
        }
        return;
    }
    m_told.clear();
    m_players.clear();
    for (ClipPlayer *player : m_history.players()) {
        const Label label = m_filter.isEmpty() ? Label() : labelOf(Playback::of(*player).face());
        if (QString(label.name + u' ' + label.place).contains(m_filter, Qt::CaseInsensitive))
            m_players.append(player);
    }
    if (current() < 0)
        m_current = m_players.value(0);
    m_history.favour(m_current);
    Q_EMIT playersChanged();
    Q_EMIT listChanged();
}

QVariantMap Inspection::playerAt(int index)
{
    ClipPlayer *player = m_players.value(index);
    if (!player)
        return {};
    m_told.insert(index, {player->isRunning(), player->isPaused()});
    const auto [name, place] = labelOf(Playback::of(*player).face());
    return {{"name", name},
            {"place", place},
            {"state",
             !player->isRunning()     ? tr("stopped")
                 : player->isPaused() ? tr("paused")
                                      : QString()}};
}

void Inspection::choose(int index)
{
    m_current = m_players.value(index);
    m_history.favour(m_current);
    Q_EMIT playersChanged();
    refresh();
}

void Inspection::tune(int row)
{
    if (m_document)
        m_document->disconnect(this);
    Clip *clip = Clip::of(m_clipOfRow.value(row));
    m_tuned = clip;
    m_document = clip
        ? Tuner::of(*qmlEngine(this)).documentFor(*clip, labelOf(clip->face()).name, m_sourceFolder)
        : nullptr;
    if (m_document) {
        // An edit shows in the present.
        connect(m_document, &Editing::ClipDocument::editingChanged, this,
                [this] { m_history.rewind({}); });
        connect(m_document, &Editing::ClipDocument::historyChanged, this,
                [this] { m_history.rewind({}); });
        connect(m_document, &Editing::ClipDocument::currentTimeChanged, this, [this] {
            const Clip *tuned = Clip::of(m_tuned);
            if (m_isFollowing || !tuned || !m_current || !tuned->isCompiledAs(m_current->clip()))
                return;
            const double time = m_document->currentTime();
            rewind(0);
            if (m_current)
                m_current->seek(time);
            followPlayhead();
        });
    }
    Q_EMIT documentChanged();
    refresh();
}

/// Only while time stands still, since the view scrolls after its playhead.
void Inspection::followPlayhead()
{
    const Clip *clip = Clip::of(m_tuned);
    if (!clip || !m_document || !m_isPaused || m_document->isEditing())
        return;
    const QScopedValueRollback following(m_isFollowing, true);
    for (const Internal::Activity &activity : m_history.activitiesOf(m_current)) {
        if (clip->isCompiledAs(activity.clip))
            return m_document->setCurrentTime(activity.time);
    }
}

void Inspection::offerCopy()
{
    if (m_document)
        m_document->fail(m_document->errorString() + tr(" Copy as QML keeps your edit."));
}

void Inspection::copyAsQml()
{
    if (!m_document)
        return;
    const Result<QByteArray> text = writeClipData({{m_document->clip()}}, ClipFormat::Qml);
    m_document->fail(text.errorString());
    if (text) // without its import, which cannot stand in the middle of a scene
        QGuiApplication::clipboard()->setText(QString::fromUtf8(*text).section("\n\n", 1));
}

} // namespace ClipKit::Qml
