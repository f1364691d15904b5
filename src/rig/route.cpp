#include "rig/route.h"

#include "clip/choices.h"

#include <QtGui/QQuaternion>

#include <algorithm>
#include <cstring>
#include <utility>

namespace ClipKit::Internal {

void Route::addNumber(qsizetype channel, uint32_t from, uint32_t to, float factor)
{
    m_numbers.push_back({from, to, factor});
    m_reach.push_back({channel, to, false});
}

void Route::addTurn(qsizetype channel, uint32_t from, uint32_t to)
{
    m_turns.push_back({from, to});
    m_reach.push_back({channel, to, true});
}

void Route::addChoice(qsizetype channel, uint32_t from, uint32_t to, std::vector<float> table)
{
    m_choices.push_back({{from, to}, std::move(table)});
    m_reach.push_back({channel, to, false});
}

void Route::addAngles(qsizetype channel, std::array<uint32_t, 3> from, uint32_t to, QVector3D rest)
{
    m_angles.push_back({from, to, rest});
    m_reach.push_back({channel, to, true});
}

void Route::settleConstants(std::span<const float> constants, float *start)
{
    const auto isConstant = [&constants](const auto &copy) { return copy.from < constants.size(); };
    Route settled;
    std::ranges::copy_if(m_turns, std::back_inserter(settled.m_turns), isConstant);
    std::ranges::copy_if(m_numbers, std::back_inserter(settled.m_numbers), isConstant);
    settled.apply(constants.data(), start);
    std::erase_if(m_turns, isConstant);
    std::erase_if(m_numbers, isConstant);

    const std::vector<ScaledCopy> numbers = std::exchange(m_numbers, {});
    for (size_t i = 0; i < numbers.size(); ++i) {
        const auto follows = [&](uint32_t step) {
            const ScaledCopy &next = numbers[i + step];
            return next.from == numbers[i].from + step && next.to == numbers[i].to + step
                && next.factor == 1;
        };
        if (i + 2 < numbers.size() && follows(0) && follows(1) && follows(2)) {
            m_vectors.push_back({numbers[i].from, numbers[i].to});
            i += 2;
        } else {
            m_numbers.push_back(numbers[i]);
        }
    }
}

void Route::apply(const float *values, float *to) const
{
    for (const Copy copy : m_turns)
        std::memcpy(to + copy.to, values + copy.from, 4 * sizeof(float));
    for (const Copy copy : m_vectors)
        std::memcpy(to + copy.to, values + copy.from, 3 * sizeof(float));
    for (const ScaledCopy copy : m_numbers)
        to[copy.to] = values[copy.from] * copy.factor;
    for (const auto &[copy, table] : m_choices)
        to[copy.to] = table[choiceIndex(values[copy.from], table.size())];
    for (const Angles &given : m_angles) {
        QVector3D angles = given.rest;
        for (size_t axis = 0; axis < 3; ++axis) {
            if (given.from[axis] != NoAngle)
                angles[int(axis)] = values[given.from[axis]];
        }
        storeEulerAngles(angles, to + given.to);
    }
}

void storeEulerAngles(QVector3D angles, float *rotation)
{
    const QQuaternion turn = QQuaternion::fromEulerAngles(angles);
    std::ranges::copy(std::array{turn.scalar(), turn.x(), turn.y(), turn.z()}, rotation);
}

} // namespace ClipKit::Internal
