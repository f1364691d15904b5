#pragma once

#include "clip/channel.h"
#include "clip/tolerance.h"
#include "motion/timeline/schedule.h"

#include <deque>

namespace ClipKit::Internal {

/// What happens to one group of cells over a stretch of time, counted from the start of that
/// stretch. Two loops that play alike give equal excerpts.
struct CLIPKIT_CORE_EXPORT Excerpt
{
    Ticks length = 0;
    std::vector<std::vector<Piece>> cells;

    Channel toChannel(const Score &score, const QString &name, ChannelType type,
                      Tolerance tolerance) const;

    bool operator==(const Excerpt &) const = default;
};

/// Keeps the pieces that a schedule announces.
class CLIPKIT_CORE_EXPORT Recording : public ScheduleListener
{
public:
    enum class End : quint8 { Open, Closed };

    explicit Recording(size_t cellCount) : m_cells(cellCount) { }

    void pieceBegins(int cell, const Piece &piece) override;

    /// A closed excerpt has what happens at `end` too.
    Excerpt excerpt(const CellGroup &cellGroup, Ticks start, Ticks end, End kind) const;

private:
    std::vector<std::deque<Piece>> m_cells;
};

} // namespace ClipKit::Internal
