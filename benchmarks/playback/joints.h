#pragma once

#include <ClipKit/AnimationClip>

enum class JointCurves : quint8 { Linear, OwnTimes, Hermite, Cornered, Weighted };

constexpr int JointCount = 1024;
constexpr double JointClipLength = 10;

/// A location, a rotation and a scale for each joint, in that order, all of them moving.
/// Keys are at 30 Hz, or for OwnTimes linear and about five a second, each channel at its own.
ClipKit::AnimationClip jointClip(JointCurves curves);

/// The times of 600 frames: once through the clip at 60 Hz, or at random.
QList<double> jointTimes(bool random);
