#pragma once

#include <QtCore/QStringView>

namespace ClipKit::Internal {

struct NoiseSample
{
    double value = 0;
    double slope = 0;
};

/// Perlin's gradient noise in one dimension, summed over octaves. It uses integer hashing and
/// basic arithmetic alone, so it is the same to the bit everywhere.
class GradientNoise
{
public:
    /// `period` is the number of cells after which it repeats, or 0 for never.
    GradientNoise(quint64 seed, int octaves, double roughness, qint64 period)
        : m_seed(seed), m_octaves(octaves), m_roughness(roughness), m_period(period)
    {
    }

    /// Within -1 and 1. `x` counts cells of the first octave, from 0 up.
    NoiseSample at(double x) const;

    /// Another seed that has nothing in common with `seed`.
    static quint64 derivedSeed(quint64 seed, quint64 salt);
    static quint64 derivedSeed(quint64 seed, QStringView salt);

private:
    quint64 m_seed;
    int m_octaves;
    double m_roughness;
    qint64 m_period;
};

} // namespace ClipKit::Internal
