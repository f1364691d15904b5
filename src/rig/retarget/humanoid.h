#pragma once

#include <ClipKit/Rig>

#include <array>

namespace ClipKit::Internal {

/// Which nodes of a rig are a person's bones. Pairs are left and right, and chains go outwards.
struct CLIPKIT_CORE_EXPORT Humanoid
{
    struct Limb
    {
        /// Between the trunk and the upper bone, such as a collar bone.
        QList<int> girdle = {};
        int upper = -1;
        int lower = -1;
        int tip = -1;
        /// A hand's five, from the thumb, any of which may be empty; or a foot's toes as one.
        QList<QList<int>> digits = {};
    };

    /// The bone above the hips that takes the body over the ground, or -1.
    int root = -1;
    int hips = -1;
    QList<int> spine;
    QList<int> neck;
    int head = -1;
    std::array<Limb, 2> arms;
    std::array<Limb, 2> legs;

    /// The hips, hands, feet and head go by name, and the rest by the chains between them. `names`
    /// stand in for some nodes' own. The error lists what is missing.
    static Result<Humanoid> of(const Rig &rig, const QMap<int, QString> &names = {});

    /// This one's node for each of the other's that has one.
    QMap<int, int> counterpartsOf(const Humanoid &other) const;
};

} // namespace ClipKit::Internal
