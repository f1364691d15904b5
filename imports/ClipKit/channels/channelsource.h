#pragma once

#include "ClipKit/element.h"
#include "motion/timeline/nesting.h"
#include "playback/targets/channeltarget.h"

namespace ClipKit::Qml {

class Clip;

/// What a source needs to know of the clip that it stands in.
struct ClipSettings
{
    std::optional<double> length;
    Tolerance tolerance;
};

struct ClipContent
{
    QList<Channel> channels;
    QList<ChannelTarget> targets = {}; // empty, or one for each channel
    QList<Marker> markers = {};
    double length = 0; // for a source that lasts beyond its last key
    /// Empty, or one for each channel if they are nested, and may share what they move with others.
    QList<Internal::Entrance> entrances = {};
    Rig rig = {};
    bool isLoading = false; // the source says when it has loaded, by an edit
};

/// Anything that can stand among a clip's `channels`.
class CLIPKIT_QML_EXPORT ChannelSource : public ClipKit::Qml::Element
{
    Q_OBJECT
    QML_ANONYMOUS

public:
    using Element::Element;

    /// Called on every rebuild. The clip validates the channels.
    virtual Result<ClipContent> produce(const ClipSettings &settings) = 0;

    /// The object whose file and line a diagnostic about this source should point at.
    virtual const QObject *culprit(const Diagnostic & /*diagnostic*/) const { return this; }

    /// The clips that it plays as parts of its own.
    virtual QList<Clip *> innerClips() const { return {}; }
};

} // namespace ClipKit::Qml
