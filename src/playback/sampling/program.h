#pragma once

#include "playback/packing/unpacking.h"
#include "playback/sampling/compiledclip.h"
#include "playback/sampling/floats.h"
#include "rig/channelmeaning.h"

#include <memory>
#include <vector>

namespace ClipKit::Internal {

/// Where a run of knots is in Program::data; packed planes are in Program::packed.
struct KnotRun
{
    size_t times = 0;
    size_t planes = 0;
    uint32_t count = 0;
};

/// Strands of one form, which one kernel call evaluates.
///
/// If they have the same times, each knot is a row of planes, and the kernel reads two rows where
/// they lie. If not, each strand has its own run, and a cursor keeps a row of the segments in use.
struct Block
{
    BlendFunction blend = nullptr;
    KnotRun shared; // empty if the lanes have their own
    uint32_t lanes = 0;
    uint32_t stride = 0;
    uint32_t firstCursor = 0; // the lanes of a shared run have one between them
    uint32_t firstRun = 0;    // in Program::runs
    Form form;
    uint8_t planeCount = 0;
    uint8_t slerpTerms = 0;
    bool smooth = false; // the rows have no end slopes; see Strand::smooth
    size_t result = 0;   // in a cursor's floats
    size_t row = 0;      // likewise: a knot's planes, the next values, start times, end times
};

struct PackedRun;

/// A run of a packed clip, which one kernel call evaluates.
struct PackedBlock
{
    const PackedRun *run = nullptr;
    UnpackFunction unpack = nullptr;
    size_t turnCount = 0;
    size_t steps = 0;   // in Program::data
    size_t origins = 0; // likewise
    size_t result = 0;  // in a cursor's floats
};

/// What plays a CompiledClip. A cursor's floats are the constants, each block's results in order,
/// the copies, and the blocks' rows.
struct Program
{
    struct Range
    {
        uint32_t first = 0;
        uint32_t count = 0;
    };
    struct Copy
    {
        uint32_t from = 0;
        uint32_t to = 0;
    };

    double length = 0;
    std::vector<Block> blocks;
    Floats data;
    std::vector<int16_t> packed;
    /// Bring together the components of channels that are spread over several blocks.
    std::vector<Copy> copies;
    std::vector<Range> colors;
    std::vector<KnotRun> runs;

    /// Where each channel's numbers start.
    std::vector<uint32_t> channels;
    std::vector<float> constants;
    size_t floatCount = 0;
    uint32_t cursorCount = 0;
    uint32_t mostOwnLanes = 0;
    /// In place of the blocks, for a packed clip. That has a program only while it is played.
    std::vector<PackedBlock> packedBlocks;
    size_t scratch = 0; // in a cursor's floats
    std::shared_ptr<const PackedClip> packedClip;

    /// The clip without its keys.
    AnimationClip outline;
    /// Its channels, which are alike in most of a character's clips.
    std::shared_ptr<const QList<Channel>> sharedChannels;

    Range rangeOf(size_t channel) const
    {
        return {channels[channel], uint32_t(numberCountOf(outline.channels()[qsizetype(channel)]))};
    }

    /// The same for as long as anything holds it.
    CLIPKIT_CORE_EXPORT static std::shared_ptr<const Program> of(const CompiledClip &clip);
};

/// The clip must be valid.
Result<std::shared_ptr<const Program>> compileProgram(const AnimationClip &clip);

} // namespace ClipKit::Internal
