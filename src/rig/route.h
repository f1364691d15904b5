#pragma once

#include "curve/global.h"

#include <QtGui/QVector3D>

#include <array>
#include <span>
#include <vector>

namespace ClipKit::Internal {

/// How the floats that a clip's channels give get into a pose, or into any other array of floats.
class CLIPKIT_CORE_EXPORT Route
{
public:
    /// A number, or the four of a rotation, that a channel animates.
    struct Reach
    {
        qsizetype channel;
        uint32_t first;
        bool isTurn;

        uint32_t count() const { return isTurn ? 4 : 1; }
    };

    static constexpr uint32_t NoAngle = ~0U;

    void addNumber(qsizetype channel, uint32_t from, uint32_t to, float factor = 1);
    void addTurn(qsizetype channel, uint32_t from, uint32_t to);
    /// An index, in place of which the table's entry is written.
    void addChoice(qsizetype channel, uint32_t from, uint32_t to, std::vector<float> table);
    /// A rotation from Euler angles, of which those that are NoAngle stay at `rest`.
    void addAngles(qsizetype channel, std::array<uint32_t, 3> from, uint32_t to, QVector3D rest);

    /// The first floats never change. This writes them to `start`, and leaves only what moves to
    /// apply(), in as few steps as it can.
    void settleConstants(std::span<const float> constants, float *start);

    void apply(const float *values, float *to) const;

    bool hasAngles() const { return !m_angles.empty(); }
    const std::vector<Reach> &reach() const { return m_reach; }

private:
    struct Copy
    {
        uint32_t from;
        uint32_t to;
    };
    struct ScaledCopy
    {
        uint32_t from;
        uint32_t to;
        float factor;
    };
    struct Angles
    {
        std::array<uint32_t, 3> from;
        uint32_t to;
        QVector3D rest;
    };

    struct Choice
    {
        Copy copy;
        std::vector<float> table;
    };

    std::vector<Copy> m_turns;
    std::vector<Copy> m_vectors;
    std::vector<ScaledCopy> m_numbers;
    std::vector<Angles> m_angles;
    std::vector<Choice> m_choices;
    std::vector<Reach> m_reach;
};

/// Writes Qt's Euler angles, in degrees, as a quaternion's four numbers.
void storeEulerAngles(QVector3D angles, float *rotation);

} // namespace ClipKit::Internal
