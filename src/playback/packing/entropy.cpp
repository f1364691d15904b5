#include "playback/packing/entropy.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>

namespace ClipKit::Internal {
namespace {

/// How likely a bit is to be 0, going by those so far. It learns fast at first: clips are short.
struct Odds
{
    static constexpr int Bits = 15;

    void learn(bool bit)
    {
        const int rate = std::min(int(std::bit_width(++seen + 1U)), 6);
        ofZero += ((bit ? 64 : (1 << Bits) - 64) - ofZero) >> rate;
        seen = std::min(seen, 64U);
    }

    int ofZero = 1 << (Bits - 1);
    unsigned seen = 0;
};

constexpr uint32_t NarrowestRange = 1 << 24;

// The two have the same calls, so that one function describes the format. Each gives back the bits
// that are in the file; the decoder ignores those that it is given.

class RangeEncoder
{
public:
    bool bit(Odds &odds, bool value)
    {
        const uint32_t split = (m_range >> Odds::Bits) * uint32_t(odds.ofZero);
        narrow(value ? split : 0, value ? m_range - split : split);
        odds.learn(value);
        return value;
    }

    /// At most 16, all values of which are as likely.
    uint32_t evenBits(int count, uint32_t value)
    {
        value &= (1U << count) - 1;
        narrow(value * (m_range >> count), m_range >> count);
        return value;
    }

    QByteArray finish()
    {
        // The decoder reads zeros past the end, so one more byte places it within the range.
        narrow(uint32_t(-m_low) % NarrowestRange, NarrowestRange / 2);
        return m_bytes;
    }

private:
    void narrow(uint32_t start, uint32_t range)
    {
        m_low += start;
        for (qsizetype i = m_bytes.size(); m_low < start && ++m_bytes[--i] == 0;) { } // the carry
        for (m_range = range; m_range < NarrowestRange; m_range <<= 8, m_low <<= 8)
            m_bytes.append(char(m_low >> 24));
    }

    QByteArray m_bytes;
    uint32_t m_low = 0;
    uint32_t m_range = UINT32_MAX;
};

class RangeDecoder
{
public:
    explicit RangeDecoder(QByteArrayView bytes) : m_bytes(bytes)
    {
        for (int i = 0; i < 4; ++i)
            takeByte();
    }

    bool bit(Odds &odds, bool /*value*/)
    {
        const uint32_t split = (m_range >> Odds::Bits) * uint32_t(odds.ofZero);
        const bool value = m_code >= split;
        narrow(value ? split : 0, value ? m_range - split : split);
        odds.learn(value);
        return value;
    }

    uint32_t evenBits(int count, uint32_t /*value*/)
    {
        const uint32_t value = std::min(m_code / (m_range >> count), (1U << count) - 1);
        narrow(value * (m_range >> count), m_range >> count);
        return value;
    }

private:
    void takeByte()
    {
        m_code = m_code << 8 | (m_at < m_bytes.size() ? uint8_t(m_bytes[m_at++]) : 0U);
    }

    void narrow(uint32_t start, uint32_t range)
    {
        m_code -= start;
        for (m_range = range; m_range < NarrowestRange; m_range <<= 8)
            takeByte();
    }

    QByteArrayView m_bytes;
    qsizetype m_at = 0;
    uint32_t m_code = 0;
    uint32_t m_range = UINT32_MAX;
};

/// In quarters, the weights of the three frames before. The first is for a lane of zeros.
constexpr std::array<std::array<int, 3>, 8> Predictors{{{0, 0, 0},
                                                        {4, 0, 0},
                                                        {6, -2, 0},
                                                        {8, -4, 0},
                                                        {6, 0, -2},
                                                        {10, -8, 2},
                                                        {12, -12, 4},
                                                        {8, -3, -1}}};

int32_t predictedAt(const int32_t *lane, size_t frame, size_t predictor)
{
    if (frame < 3)
        return frame == 1 || predictor < 2 ? lane[frame - 1] : wrapped(2 * lane[1] - lane[0]);
    const auto &[a, b, c] = Predictors[predictor];
    return wrapped((a * lane[frame - 1] + b * lane[frame - 2] + c * lane[frame - 3] + 2) >> 2);
}

size_t bestPredictorOf(const int32_t *lane, size_t frames)
{
    if (std::none_of(lane, lane + frames, std::identity()))
        return 0;
    std::array<double, Predictors.size()> costs{};
    for (size_t predictor = 1; predictor < costs.size(); ++predictor) {
        for (size_t frame = 1; frame < frames; ++frame)
            costs[predictor] +=
                std::sqrt(std::abs(wrapped(lane[frame] - predictedAt(lane, frame, predictor))));
    }
    return size_t(std::min_element(costs.begin() + 1, costs.end()) - costs.begin());
}

template<typename Coder>
class LaneCoder
{
public:
    explicit LaneCoder(Coder &coder) : m_coder(coder) { }

    void code(Lanes &run)
    {
        // Joints tend to jolt together. By frame, this is how far the lanes before have missed,
        // over what was expected of them.
        std::vector<uint32_t> jolts(run.frames, One);
        for (size_t i = 0; i < run.count; ++i) {
            int32_t *lane = run[i];
            const size_t predictor = codePredictor(
                std::is_same_v<Coder, RangeEncoder> ? bestPredictorOf(lane, run.frames) : 0);
            if (predictor == 0)
                continue;

            uint64_t usual = m_firstMiss;
            for (size_t frame = 1; frame < run.frames; ++frame) {
                const int32_t guess = predictedAt(lane, frame, predictor);
                const int32_t miss =
                    codeNumber(wrapped(lane[frame] - guess), usual * jolts[frame] / One);
                lane[frame] = wrapped(guess + miss);
                const uint64_t size = uint64_t(std::abs(miss)) * One;
                if (frame == 1) {
                    m_firstMiss = (m_firstMiss + size) / 2;
                    usual = size + One / 2;
                    continue;
                }
                jolts[frame] =
                    uint32_t((7 * uint64_t(jolts[frame])
                              + std::min<uint64_t>((size + One) * One / (usual + One), 4 * One))
                             / 8);
                usual = frame < 4 ? (usual + size) / 2 : (3 * usual + size) / 4;
            }
        }
    }

private:
    static constexpr uint64_t One = 64;
    static constexpr int LongestUnary = 6;
    static constexpr int SmallLevels = 10;

    size_t codePredictor(size_t predictor)
    {
        size_t node = 1;
        for (int place = 2; place >= 0; --place)
            node = 2 * node + m_coder.bit(m_predictors[node], predictor >> place & 1);
        return node - Predictors.size();
    }

    /// Golomb's code for a number of about the expected size, with odds for its upper part.
    int32_t codeNumber(int32_t number, uint64_t expected)
    {
        // In half octaves, from a sixteenth.
        const uint64_t sixteenths = std::min<uint64_t>(expected * 16 / One, 1 << 26) + 2;
        const int octave = int(std::bit_width(sixteenths)) - 2;
        const int level = 2 * octave + int(sixteenths >> octave & 1);
        int evenCount = std::max(0, (level - SmallLevels + 2) / 2);
        auto &odds = m_sizes[size_t(level < SmallLevels ? level : SmallLevels + level % 2)];

        const auto size = uint32_t(std::abs(number));
        uint32_t found = 0;
        // Past the first few, each stretch is twice as long as the one before.
        for (int i = 0; evenCount < WidestField
             && m_coder.bit(odds[size_t(std::min(i, LongestUnary))],
                            size - found >= 1U << evenCount);
             ++i) {
            found += 1U << evenCount;
            evenCount += i >= LongestUnary - 3;
        }
        const uint32_t rest = size - found;
        for (; evenCount > 0; evenCount -= std::min(evenCount, 12))
            found += m_coder.evenBits(std::min(evenCount, 12), rest >> std::max(0, evenCount - 12))
                << std::max(0, evenCount - 12);
        return wrapped(found != 0 && m_coder.evenBits(1, number < 0) ? -int64_t(found) : found);
    }

    Coder &m_coder;
    std::array<Odds, Predictors.size()> m_predictors;
    std::array<std::array<Odds, LongestUnary + 1>, SmallLevels + 2> m_sizes;
    uint64_t m_firstMiss = 4 * One;
};

} // namespace

QByteArray entropyCoded(std::vector<Lanes> runs)
{
    RangeEncoder encoder;
    LaneCoder coder(encoder);
    for (Lanes &run : runs)
        coder.code(run);
    return encoder.finish();
}

void decodeEntropy(QByteArrayView bytes, std::vector<Lanes> &runs)
{
    RangeDecoder decoder(bytes);
    LaneCoder coder(decoder);
    for (Lanes &run : runs)
        coder.code(run);
}

} // namespace ClipKit::Internal
