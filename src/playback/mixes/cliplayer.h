#pragma once

#include <ClipKit/ClipPlayer>
#include <ClipKit/Mix>

namespace ClipKit {

namespace Internal {
class AdditiveLayer;
class LayerNode;
} // namespace Internal

/// A clip or a mix on top of what a player plays. It starts from 0 when its weight leaves 0.
class CLIPKIT_CORE_EXPORT ClipLayer : public ClipKit::MixInput
{
    Q_OBJECT
    Q_PROPERTY(double weight READ weight WRITE setWeight NOTIFY weightChanged)
    Q_PROPERTY(QStringList mask READ mask WRITE setMask NOTIFY maskChanged)
    Q_PROPERTY(bool additive READ isAdditive WRITE setAdditive NOTIFY additiveChanged)
    Q_PROPERTY(ClipKit::ClipPlayer::AdditiveReference additiveReference READ additiveReference WRITE
                   setAdditiveReference NOTIFY additiveReferenceChanged)
    Q_PROPERTY(int loops READ loops WRITE setLoops NOTIFY loopsChanged)
    Q_PROPERTY(
        double playbackRate READ playbackRate WRITE setPlaybackRate NOTIFY playbackRateChanged)
    Q_PROPERTY(double fade READ fade WRITE setFade NOTIFY fadeChanged)

public:
    explicit ClipLayer(QObject *parent = nullptr) : MixInput(parent) { }

    /// From 0 to 1, unless it is additive.
    double weight() const { return m_weight; }
    void setWeight(double weight)
    {
        if (!accepts("weight", weight))
            return;
        m_starts += (m_weight == 0 || m_plays != 0) && weight != 0 && weight != m_weight ? 1 : 0;
        m_plays = weight == m_weight ? m_plays : 0;
        assign(m_weight, weight, &ClipLayer::weightChanged, Change::Value);
    }
    /// Nodes, each with all below it, or names of channels. Empty lets everything through.
    QStringList mask() const { return m_mask; }
    void setMask(const QStringList &mask)
    {
        assign(m_mask, mask, &ClipLayer::maskChanged, Change::Structure);
    }
    bool isAdditive() const { return m_additive; }
    void setAdditive(bool additive)
    {
        assign(m_additive, additive, &ClipLayer::additiveChanged, Change::Structure);
    }
    ClipPlayer::AdditiveReference additiveReference() const { return m_reference; }
    void setAdditiveReference(ClipPlayer::AdditiveReference reference)
    {
        assign(m_reference, reference, &ClipLayer::additiveReferenceChanged, Change::Structure);
    }
    /// Negative is endless. After the last loop it holds its pose.
    int loops() const { return m_loops; }
    void setLoops(int loops)
    {
        assign(m_loops, loops, &ClipLayer::loopsChanged, Change::Structure);
    }

    /// Negative plays backwards.
    double playbackRate() const { return m_rate; }
    void setPlaybackRate(double rate)
    {
        if (accepts("playbackRate", rate))
            assign(m_rate, rate, &ClipLayer::playbackRateChanged, Change::Value);
    }
    /// In seconds, for play().
    double fade() const { return m_fade; }
    void setFade(double seconds)
    {
        if (accepts("fade", seconds))
            assign(m_fade, seconds, &ClipLayer::fadeChanged, Change::Value);
    }

public Q_SLOTS:
    /// Runs it once from its start, fading in to its weight, or to 1 if that is 0, and out again.
    /// It then stays out until it is played again or gets another weight.
    void play()
    {
        m_plays = ++m_starts;
        changed(Change::Value);
    }

Q_SIGNALS:
    /// It has played its last loop, or play() is over.
    void finished();
    void playbackRateChanged();
    void fadeChanged();
    void weightChanged();
    void maskChanged();
    void additiveChanged();
    void additiveReferenceChanged();
    void loopsChanged();

private:
    friend class Internal::AdditiveLayer;
    friend class Internal::LayerNode;

    double m_weight = 1;
    double m_rate = 1;
    double m_fade = 0.2;
    /// How often it has been started, which may be twice between two frames.
    quint32 m_starts = 0;
    /// Which of those was play(), or 0 if the weight is in charge.
    quint32 m_plays = 0;
    /// It runs whatever its weight, and fires no markers.
    bool m_runsFreely = false;
    QStringList m_mask;
    bool m_additive = false;
    ClipPlayer::AdditiveReference m_reference = ClipPlayer::Identity;
    int m_loops = ClipPlayer::Infinite;
};

} // namespace ClipKit
