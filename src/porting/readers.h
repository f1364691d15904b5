#pragma once

#include "porting/portbuilder.h"

// Each adds one element to the score, to be played `loops` times, and returns its step.
namespace ClipKit::Internal {

int readSmoothedAnimation(PortBuilder &builder, QObject *element, int loops);
int readSpringAnimation(PortBuilder &builder, QObject *element, int loops);
int readPathAnimation(PortBuilder &builder, QObject *element, int loops);
int readTimeline(PortBuilder &builder, QObject *timeline, int loops);

} // namespace ClipKit::Internal
