#pragma once

#include "rig/pose.h"

namespace ClipKit::Internal {

/// What a rig's names and rest pose tell of the body that it is.
struct CLIPKIT_CORE_EXPORT Anatomy
{
    /// Two bones and what hangs from them. Twist bones may lie in between.
    struct Limb
    {
        /// -1 if the node has too few ancestors.
        int upper = -1;
        int lower = -1;
        int tip = -1;
        bool isLeg = false;
        /// Where the middle joint of a straight limb goes, in the upper bone's space.
        QVector3D usualBend = {};
    };

    /// It is kept with the rig, for any thread.
    static const Anatomy &of(const Rig &rig);

    /// A direction in the rig's space at rest, in the node's own.
    QVector3D ownDirection(int node, QVector3D direction) const;

    QVector3D up = {0, 1, 0};
    QVector3D forward = {0, 0, 1};
    /// A humanoid's, by VRM 1's names.
    QMap<QString, int> bones;
    /// Why it is no humanoid.
    QString fault;
    /// These two are by node.
    std::vector<Affine> rest;
    std::vector<Limb> limbs;
};

} // namespace ClipKit::Internal
