#pragma once

#include <QtCore/QRandomGenerator>

namespace Testing {

/// Another seed on each run, which is printed so that CLIPKIT_SEED can bring it back.
inline quint32 freshSeed()
{
    bool isGiven = false;
    const int given = qEnvironmentVariableIntValue("CLIPKIT_SEED", &isGiven);
    const auto seed = quint32(isGiven ? given : QRandomGenerator::system()->bounded(1'000'000'000));
    std::printf("CLIPKIT_SEED=%u\n", seed);
    return seed;
}

} // namespace Testing
