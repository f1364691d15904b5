#include "porting/duel.h"

#include "ClipKit/clip/clip.h"
#include "curve/numbers.h"
#include "playback/targets/propertyslot.h"
#include "support/accuracy.h"
#include "support/testing.h"

#include <QtCore/QCoreApplication>
#include <QtCore/QRegularExpression>

namespace Testing {
namespace {

using ClipKit::ChannelType;
using ClipKit::ChannelValue;
using ClipKit::Internal::PropertySlot;

constexpr const char *SteppedSceneSource = R"(
import QtQuick
%2
import Qt3D.Core
import ClipKit.Qt3D
import "%3"
Entity {
    %1
})";

/// One channel of one animation, and what Qt Quick and the animator did to its property.
struct Contest
{
    qsizetype animation;
    ClipKit::Channel channel;
    PropertySlot real;
    PropertySlot ported;
    QList<ChannelValue> expected = {};
    QList<ChannelValue> played = {};

    double tolerance() const
    {
        if (channel.type() == ChannelType::Quaternion)
            return ClipKit::Tolerance().angle;
        double range = 0;
        double magnitude = 1e-3;
        for (qsizetype i = 0; i < expected.first().size(); ++i) {
            const auto [low, high] = std::ranges::minmax(
                expected, {}, [i](const ChannelValue &value) { return value[i]; });
            range = std::max(range, high[i] - low[i]);
            magnitude = std::max({magnitude, std::abs(low[i]), std::abs(high[i])});
        }
        const double step = channel.type() == ChannelType::Color ? 1.0 / 255
            : real.storage() == PropertySlot::Storage::Int       ? 1
                                                                 : 0;
        return step + std::max(ClipKit::Tolerance().value * range, 1e-6 * magnitude);
    }

    void judge(DuelResult &result, int lastTickOfClip, const QString &source) const
    {
        const double allowed = tolerance();
        // Qt's Expo and Elastic easings have small jumps, which a tick may meet on either side.
        const double jump =
            source.contains("Expo") || source.contains("Elastic") ? 20 * allowed : 0;
        const auto compare = [&](const char *who, int tick, const ChannelValue &value) {
            // Time may be off by four float steps, which counts where a curve is steep.
            const double time = tick / 1000.0;
            const double steps = 4 * ClipKit::Internal::floatStep(time);
            const auto changeWithin = [&](double offset) {
                return distance(channel.valueAt(time), channel.valueAt(time + offset));
            };
            const double miss = distance(value, expected[tick]);
            const double slack = miss > allowed / 2
                ? std::max(changeWithin(steps), std::min(changeWithin(-steps), jump))
                : 0;
            if (const double error = (miss - slack) / allowed; !(error <= result.worstError)) {
                result.worstError = error;
                result.worstPlace.clear();
                QDebug(&result.worstPlace) << who << channel.name() << "at" << tick << "ms is"
                                           << value << "but Qt Quick has" << expected[tick];
            }
        };
        for (int tick = 0; tick < expected.size(); ++tick) {
            if (tick <= lastTickOfClip)
                compare("clip", tick, channel.valueAt(tick / 1000.0));
            compare("animator", tick, played[tick]);
        }
    }
};

QString duelSource(const QStringList &animations, int milliseconds)
{
    QString body;
    for (qsizetype i = 0; i < animations.size(); ++i) {
        const auto copy = [&](const char *role) {
            const QString suffix = QLatin1String(role) + QString::number(i);
            for (const char *type : {"Subject", "Item"}) {
                const QString letter = type[0] == 'S' ? "T" : "I";
                if (animations[i].contains(QRegularExpression("\\b" + letter + "\\b")))
                    body += QStringLiteral("%1 { id: %2 }\n").arg(type, letter.toLower() + suffix);
            }
            static const QRegularExpression subject("\\bT\\b");
            static const QRegularExpression item("\\bI\\b");
            return QString(animations[i])
                .replace(subject, "t" + suffix)
                .replace(item, "i" + suffix);
        };
        const QStringList copies{copy("real"), copy("port"), copy("clip")};
        body += QStringLiteral("property QtObject real%1: %2\n"
                               "QuickClipAnimator { id: port%1; %3 }\n"
                               "Clip { id: clip%1; length: %5; QuickChannels { %4 } }\n")
                    .arg(QString::number(i), copies[0], copies[1], copies[2],
                         QString::number(milliseconds / 1000.0));
    }
    return body;
}

} // namespace

SteppedClock::SteppedClock()
{
    m_endless.setStartValue(0);
    m_endless.setEndValue(1);
    m_endless.setLoopCount(-1);
    m_endless.start();
    run(1); // the first tick also brings the real time that passed while the timer started
}

void SteppedClock::run(int milliseconds)
{
    for (int i = 0; i < milliseconds; ++i)
        m_driver.step(1);
}

SteppedScene::SteppedScene(const QString &body)
    : m_scene(
          QString(SteppedSceneSource)
              .arg(body, timelineImport(), QUrl::fromLocalFile(fixturePath("porting")).toString())),
      m_stage(m_scene.root())
{
    m_stage.step();
}

void SteppedScene::play(int milliseconds)
{
    tick(milliseconds);
    m_stage.step();
}

QList<DuelResult> duel(const QStringList &animations, int milliseconds)
{
    SteppedScene scene(duelSource(animations, milliseconds));
    QList<DuelResult> results(animations.size());
    QList<Contest> contests;
    for (qsizetype i = 0; i < animations.size(); ++i) {
        const QString number = QString::number(i);
        const auto *clip = ClipKit::Qml::Clip::of(scene.object("clip" + number));
        if (!clip || clip->status() != ClipKit::Qml::Clip::Ready) {
            results[i] = {qInf(), clip ? clip->errorString() : "the scene did not load"};
            continue;
        }
        for (qsizetype c = 0; c < clip->targets().size(); ++c) {
            const ClipKit::ChannelTarget &target = clip->targets()[c];
            const QString letter = target.object->inherits("QQuickItem") ? "i" : "t";
            const auto slot = [&](const char *role) {
                return PropertySlot::find(scene.object(letter + role + number), target.property);
            };
            contests.append({i, clip->value().channels()[c], slot("real"), slot("port")});
        }
        scene.run(QStringLiteral("if (real%1.keyframeGroups) real%1.enabled = true;"
                                 "(real%1.keyframeGroups ? real%1.animations[0] : real%1).start();"
                                 "port%1.start()")
                      .arg(i));
    }

    scene.play(0);
    const int changeTime = milliseconds / 3;
    for (int tick = 0; tick <= milliseconds; ++tick) {
        for (qsizetype i = 0; tick == changeTime && i < animations.size(); ++i) {
            if (animations[i].contains("T.k"))
                scene.run(QStringLiteral("treal%1.k = tport%1.k = 2").arg(i));
        }
        for (Contest &contest : contests) {
            contest.expected.append(contest.real.read());
            contest.played.append(contest.ported.read());
        }
        scene.tick(1);
    }
    for (const Contest &contest : std::as_const(contests)) {
        const QString &source = animations[contest.animation];
        contest.judge(results[contest.animation],
                      source.contains("T.k") ? changeTime - 1 : milliseconds, source);
        for (qsizetype t = 0; contest.channel.name() == "a" && t <= milliseconds; ++t)
            results[contest.animation].valuesOfA.append(contest.expected[t].toNumber());
    }
    return results;
}

} // namespace Testing
