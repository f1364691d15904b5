#include "motion/shaping/noise/gradientnoise.h"

#include <cmath>

namespace ClipKit::Internal {
namespace {

double fractionOfHash(quint64 hash)
{
    return double(hash >> 11) * 0x1p-53;
}

NoiseSample octaveAt(quint64 seed, qint64 period, double x)
{
    // Gradient noise is zero at every cell's edge. Out of step, octaves and axes never all are.
    x += fractionOfHash(seed);
    const auto cell = qint64(std::floor(x));
    const auto gradient = [=](qint64 edge) {
        const auto index = quint64(period > 0 ? edge % period : edge);
        return 2 * fractionOfHash(GradientNoise::derivedSeed(seed, index)) - 1;
    };
    const double t = x - double(cell);
    const double leftSlope = gradient(cell);
    const double rightSlope = gradient(cell + 1);
    const double left = leftSlope * t;
    const double right = rightSlope * (t - 1);
    const double fade = t * t * t * (10 + t * (6 * t - 15));
    const double fadeSlope = 30 * t * t * (1 - t) * (1 - t);
    return {left + fade * (right - left),
            leftSlope + fade * (rightSlope - leftSlope) + fadeSlope * (right - left)};
}

} // namespace

NoiseSample GradientNoise::at(double x) const
{
    NoiseSample sum;
    double weight = 1;
    double bound = 0;
    for (int octave = 0; octave < m_octaves; ++octave) {
        const qint64 cells = qint64(1) << octave;
        const NoiseSample sample =
            octaveAt(derivedSeed(m_seed, quint64(octave)), m_period * cells, x * double(cells));
        sum.value += weight * sample.value;
        sum.slope += weight * double(cells) * sample.slope;
        bound += weight / 2;
        weight *= m_roughness;
    }
    return {sum.value / bound, sum.slope / bound};
}

/// The SplitMix64 generator's output number `salt`.
quint64 GradientNoise::derivedSeed(quint64 seed, quint64 salt)
{
    quint64 bits = seed + (salt + 1) * 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

quint64 GradientNoise::derivedSeed(quint64 seed, QStringView salt)
{
    for (const QChar character : salt)
        seed = derivedSeed(seed, character.unicode());
    return seed;
}

} // namespace ClipKit::Internal
