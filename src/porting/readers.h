#pragma once

#include "porting/portbuilder.h"

// Each adds one element to the score, to be played `loops` times, and returns its step.
namespace ClipKit::Internal {

int readSmoothedAnimation(PortBuilder &builder, QObject *element, int loops);
int readSpringAnimation(PortBuilder &builder, QObject *element, int loops);
int readPathAnimation(PortBuilder &builder, QObject *element, int loops);
int readTimeline(PortBuilder &builder, QObject *timeline, int loops);
int readClipAnimation(PortBuilder &builder, QObject *element, int loops);

bool isClipAnimation(const QObject *element);

struct TimelineKey
{
    double frame = 0;
    QList<Numbers> cells;
    QEasingCurve easing = {}; // of the segment that ends here
};

/// A KeyframeGroup's, in order. The property's own value leads them if `startFrame` is earlier.
QList<TimelineKey> keysOfGroup(PortBuilder &builder, QObject *group,
                               const AnimatedProperty &property, double startFrame);

} // namespace ClipKit::Internal
