#pragma once

#include "playback/recorder/trace.h"
#include "playback/sampling/compiledclip.h"

#include <QtCore/QHash>

namespace ClipKit::Internal {

/// All that a recorder holds. Its players share it, and so may outlive the recorder.
class Take
{
public:
    /// A player's compiled part of it, which is as long as the whole.
    struct Stretch
    {
        CompiledClip clip;
        quint64 revision = 0;
        double first = 0;
        double last = 0;
    };

    /// An error refuses the sample, and a warning does not.
    std::optional<Diagnostic> append(const QString &name, double time, const ChannelValue &value);
    void clear();
    void setWindow(double seconds);

    bool isEmpty() const { return m_traces.empty(); }
    /// In the samples' own time: what is the clip's 0, and its end.
    double origin() const { return m_window > 0 ? std::max(m_first, m_last - m_window) : m_first; }
    double end() const { return m_last; }
    double length() const { return double(float(end() - origin())); }
    double window() const { return m_window; }

    AnimationClip clip() const { return excerpt(origin(), end()).first; }
    /// Makes it hold that time of the clip, at a cost that does not grow with the take. Returns
    /// whether it has changed.
    bool cover(Stretch &stretch, double time) const;

    Tolerance tolerance;
    /// Players wait at its end.
    bool isGrowing = true;

private:
    std::pair<AnimationClip, double> excerpt(double first, double last) const;
    std::optional<Diagnostic> checkPrecision(const Trace &trace, const ChannelValue &value);

    std::vector<Trace> m_traces;
    QHash<QString, size_t> m_places;
    QStringList m_imprecise;
    double m_first = 0;
    double m_last = 0;
    double m_window = 0;
    quint64 m_revision = 1;
};

} // namespace ClipKit::Internal
