#include "playback/sampling/cursor.h"

#include "playback/packing/packedclip.h"

#include <algorithm>
#include <hwy/cache_control.h>
#include <limits>

namespace ClipKit::Internal {
namespace {

/// The last knot at or before `time`, which is not before the first.
inline uint32_t knotAt(const float *times, uint32_t count, uint32_t hint, float time)
{
    if (times[hint] <= time) {
        if (hint + 1 == count || time < times[hint + 1])
            return hint;
        if (hint + 2 == count || time < times[hint + 2])
            return hint + 1;
    } else if (hint > 0 && times[hint - 1] <= time) {
        return hint - 1;
    }
    // Without branches, because on a seek each would be a coin toss.
    uint32_t first = 0;
    for (uint32_t left = count; left > 1; left -= left / 2)
        first += times[first + left / 2] <= time ? left / 2 : 0;
    return first;
}

inline void aimAtEndSlopes(const Block &block, BlendJob &job)
{
    if (block.form.isCubic()) {
        const size_t valueFloats = block.form.width * job.stride;
        job.endSlopes = block.smooth ? job.to + valueFloats : job.from + 2 * valueFloats;
    }
}

} // namespace

Cursor::Cursor(std::shared_ptr<const Program> program) : m_program(std::move(program))
{
    if (!m_program)
        return;

    m_floats.resize(m_program->floatCount);
    std::copy(m_program->constants.begin(), m_program->constants.end(), m_floats.begin());
    const size_t listSize = m_program->runs.empty() ? 0 : m_program->mostOwnLanes + WidestVector;
    m_knots.resize(qsizetype(m_program->cursorCount) + qsizetype(listSize));
    std::fill(m_knots.begin(), m_knots.end(), 0);
    sample(0);
}

inline void Cursor::aimAtSharedRows(const Block &block, double seconds, BlendJob &job)
{
    const float *times = m_program->data.data() + block.shared.times;
    const uint32_t count = block.shared.count;
    uint32_t &knot = m_knots[block.firstCursor];
    knot = knotAt(times, count, knot, job.time);

    const size_t rowSize = size_t(block.planeCount) * block.stride;
    const size_t row = block.shared.planes + knot * rowSize;
    const bool isBetween = knot + 1 < count && job.time > times[knot];
    if (block.form.packed) {
        job.packedFrom = m_program->packed.data() + row;
        job.packedTo = job.packedFrom + (isBetween ? rowSize : 0);
    } else {
        job.from = m_program->data.data() + row;
        job.to = job.from + (isBetween ? rowSize : 0);
    }

    if (isBetween) {
        const double duration = double(times[knot + 1]) - times[knot];
        job.fraction = float((seconds - times[knot]) / duration);
        if (block.smooth && knot + 2 < count)
            job.endSlopeScale = float(duration) / (times[knot + 2] - times[knot + 1]);
    }
}

void Cursor::aimAtOwnRow(const Block &block, BlendJob &job)
{
    const size_t stride = block.stride;
    const size_t planeCount = block.planeCount;
    const size_t width = block.form.width;
    const float time = job.time;
    float *from = m_floats.data() + block.row;
    float *to = from + planeCount * stride;
    float *starts = to + width * stride;
    float *ends = starts + stride;

    const float *data = m_program->data.data();
    const KnotRun *runs = m_program->runs.data() + block.firstRun;
    uint32_t *knots = m_knots.data() + block.firstCursor;
    uint32_t *list = m_knots.data() + m_program->cursorCount;
    const std::span stale(list, findStaleLanes(starts, ends, block.lanes, time, list));

    // Each lane's knots lie far from the last one's. Separate passes let the cache misses overlap.
    for (const uint32_t lane : stale)
        hwy::Prefetch(data + runs[lane].times + knots[lane] + 1);
    for (const uint32_t lane : stale) {
        const KnotRun &run = runs[lane];
        const float *times = data + run.times;
        const uint32_t knot = knotAt(times, run.count, knots[lane], time);
        knots[lane] = knot;
        starts[lane] = times[knot];
        ends[lane] =
            knot + 1 < run.count ? times[knot + 1] : std::numeric_limits<float>::infinity();
        hwy::Prefetch(data + run.planes + knot * planeCount);
        hwy::Prefetch(data + run.planes + (knot + 1) * planeCount + width - 1);
    }
    // After a run's last knot comes other data, which a fraction of 0 leaves out of the result.
    for (const uint32_t lane : stale) {
        const float *source = data + runs[lane].planes + knots[lane] * planeCount;
        for (size_t plane = 0; plane < planeCount + width; ++plane)
            from[plane * stride + lane] = source[plane];
    }
    job.from = from;
    job.to = to;
    job.starts = starts;
    job.ends = ends;
}

inline void Cursor::unpack(double seconds, float *floats)
{
    const auto time = float(seconds);
    uint32_t *knot = m_knots.data();
    for (const PackedBlock &block : m_program->packedBlocks) {
        const QList<float> &times = block.run->times;
        // The last frame is the end of the gap before it.
        const uint32_t frame = *knot =
            knotAt(times.constData(), uint32_t(times.size()) - 1, *knot, time);
        ++knot;
        const double start = times[frame];
        const double end = times[frame + 1];
        UnpackJob job;
        block.run->rows.aim(job, frame);
        job.fraction = time <= start ? 0
            : time >= end            ? 1
                                     : float((seconds - start) / (end - start));
        job.slerpTerms = block.run->slerpTerms;
        job.turnCount = block.turnCount;
        job.steps = m_program->data.data() + block.steps;
        job.origins = m_program->data.data() + block.origins;
        job.scratch = floats + m_program->scratch;
        job.result = floats + block.result;
        block.unpack(job);
    }
}

void Cursor::addTo(Footprint &footprint) const
{
    constexpr size_t MostFloats = 256;
    footprint.add(*this);
    if (!m_program || !m_program->packedBlocks.empty()
        || m_program->data.size() + m_program->packed.size() > MostFloats)
        return;
    footprint.add(m_program->length, m_program->blocks, m_program->data, m_program->copies,
                  m_program->colors);
    footprint.addItems(m_program->blocks);
    footprint.addItems(m_program->data);
    footprint.addItems(
        std::span(m_floats).first(std::min(m_floats.size(), m_program->channels.size() * 4)));
}

void Cursor::copySegment(double seconds, SegmentCopy &copy)
{
    const Block &block = m_program->blocks[0];
    BlendJob job{.stride = block.stride,
                 .lanes = block.lanes,
                 .slerpTerms = block.slerpTerms,
                 .time = float(seconds)};
    aimAtSharedRows(block, seconds, job);
    aimAtEndSlopes(block, job);
    const float *times = m_program->data.data() + block.shared.times + m_knots[block.firstCursor];
    if (job.to != job.from)
        copy.take(block, job, times[0], times[1]);
}

const float *Cursor::sampleBriefly(double seconds)
{
    thread_local Floats shared;
    // Rows of a cursor's own must last, and a colour that is constant is clamped where it lies.
    const bool lasts = !m_program->runs.empty() || !m_program->colors.empty();
    if (!lasts && shared.size() < m_program->floatCount)
        shared.resize(m_program->floatCount);
    float *floats = lasts ? m_floats.data() : shared.data();
    sampleInto(seconds, floats);
    return floats;
}

void Cursor::sampleInto(double seconds, float *floats)
{
    if (!m_program)
        return;
    const Program &program = *m_program;
    seconds = seconds > 0 ? std::min(seconds, program.length) : 0;
    BlendJob job; // cleared once, since that takes as long as a small block
    job.time = float(seconds);
    job.timeRemainder = float(seconds - job.time);
    for (const Block &block : program.blocks) {
        job.starts = nullptr;
        job.fraction = 0;
        job.endSlopeScale = 1;
        job.stride = block.stride;
        job.lanes = block.lanes;
        job.slerpTerms = block.slerpTerms;
        job.result = floats + block.result;
        if (block.shared.count > 0)
            aimAtSharedRows(block, seconds, job);
        else
            aimAtOwnRow(block, job);
        aimAtEndSlopes(block, job);
        block.blend(job);
    }
    unpack(seconds, floats);
    for (const Program::Copy &copy : program.copies)
        floats[copy.to] =
            copy.from < program.constants.size() ? program.constants[copy.from] : floats[copy.from];
    for (const Program::Range &color : program.colors) {
        for (float &number : std::span(floats + color.first, color.count))
            number = std::clamp(number, 0.0F, 1.0F);
    }
}

} // namespace ClipKit::Internal
