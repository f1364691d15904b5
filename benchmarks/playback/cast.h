#pragma once

#include <ClipKit/AnimationClip>

/// Characters of one model, each with its own blend of a walk and a run, and a layer on its upper
/// body. The model is the reference data's Mannequin, or without that the project's own.
struct Cast
{
    static const Cast &get();

    /// How much of the run a character has, and how far it is into its clips at first.
    static double blendOf(int index) { return 0.05 + 0.9 * (index * 37 % 100) / 100; }
    static double headStartOf(int index) { return 0.013 * index; }
    static constexpr double LayerWeight = 0.8;
    static constexpr int Size = 1000;

    QString path;
    QList<ClipKit::AnimationClip> clips;
    ClipKit::AnimationClip walk;
    ClipKit::AnimationClip run;
    ClipKit::AnimationClip layer;
    QString upperBody;
};
