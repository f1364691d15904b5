#pragma once

#include "ClipKit/clip/clip.h"

#include <ClipKit/CompiledClip>

#include <QtCore/QPointer>

namespace ClipKit::Qml {

/// The compiled form of a Clip or AnimationClip, kept up to date. All its players share one.
class ClipFeed : public QObject
{
    Q_OBJECT

public:
    /// Null unless the object is a Clip or an AnimationClip. The feed dies with the clip.
    static ClipFeed *of(QObject *object);

    /// The last good clip; null before there is one.
    const CompiledClip &compiled() const { return m_compiled; }
    const QList<ChannelTarget> &targets() const { return m_targets; }

Q_SIGNALS:
    /// An edit, or the same animation read again.
    void changed();
    /// In place of changed(): it is another file's or animation's now.
    void replaced();

private:
    ClipFeed(Clip *clip, QObject *face);
    void compile();

    Clip *m_clip;
    QObject *m_face;
    int m_replacements = 0;
    Reporter m_reporter;
    CompiledClip m_compiled;
    QList<ChannelTarget> m_targets;
};

} // namespace ClipKit::Qml
