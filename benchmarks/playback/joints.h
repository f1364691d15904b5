#pragma once

#include <ClipKit/AnimationClip>

enum class JointCurves : quint8 { Linear, OwnTimes, Hermite, Cornered, Weighted };

constexpr int JointCount = 1024;
constexpr double JointClipLength = 10;

/// A location, a rotation and a scale for each joint, in that order, all of them moving.
/// Keys are at 30 Hz. With OwnTimes they are linear, and 100 to 300 ms apart at random.
ClipKit::AnimationClip jointClip(JointCurves curves);

/// The times of 600 frames: once through the clip at 60 Hz, or at random.
QList<double> jointTimes(bool random);
