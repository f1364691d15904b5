#pragma once

#include "clip/channelvalue.h"
#include "curve/span.h"

#include <QtCore/QEasingCurve>

#include <list>
#include <memory>
#include <vector>

namespace ClipKit::Internal {

/// Nanoseconds. Whole numbers, so that legs which should end together do.
using Ticks = qint64;
constexpr Ticks Millisecond = 1'000'000;
constexpr Ticks Second = 1000 * Millisecond;
/// Later than anything, and still safe to add to itself.
constexpr Ticks Never = Ticks(1) << 61;

inline double secondsOf(Ticks ticks)
{
    return double(ticks) / Second;
}

/// `seconds` must not be negative or NaN.
inline Ticks ticksOf(double seconds)
{
    return seconds < secondsOf(Never) ? std::llround(seconds * Second) : Never;
}

/// Groups nest no deeper, which bounds every recursion over them.
constexpr int MaximumNesting = 256;

/// What one leg does to one cell. A cell is a single number, or a whole quaternion.
struct Write
{
    enum class Route : quint8 {
        Straight,
        Nlerp,
        Shortest, // this and the next two are for degrees
        Clockwise,
        Counterclockwise,
        AtEnd, // nothing until the last loop ends
    };
    enum class Rounding : quint8 { None, Nearest, Truncated, ColorByte };

    int cell = -1;
    std::optional<Numbers> from = {};
    Numbers to = {};
    Route route = Route::Straight;
    Rounding rounding = Rounding::None;
    /// An unset `from` is read each time the leg plays, whatever the score's rules say.
    bool rereads = false;
    int step = -1; // filled in by Score::add()

    /// Whether `to` may differ from where the curve is at a progress of 1.
    bool endsOffItsCurve() const { return route > Route::Nlerp; }
};

/// The curves of a leg that is no plain tween, in seconds from its start.
struct Course
{
    Ticks duration = 0;
    std::vector<std::vector<Span>> spans = {}; // for each write; none is empty
    std::list<QEasingCurve> easings = {};      // what eased spans point to
};

/// Gets the value that each write starts from, and whether the leg has played before.
using Planner =
    std::function<std::shared_ptr<const Course>(const QList<Numbers> &from, bool again)>;

struct Step
{
    enum class Kind : quint8 { Leg, Set, Marker, Sequence, Parallel };

    Kind kind = Kind::Leg; // a leg without writes is a pause
    int loops = 1;         // negative is endless
    /// Of one loop. Empty if it depends on a planner. Score::add() works it out for a group.
    std::optional<Ticks> duration = 0;
    QEasingCurve easing = {};
    Planner planner = {};
    int marker = -1;
    std::vector<int> children = {};
    /// When in mid-leg the easing is exactly 1, so that Qt Quick writes `to` as it stands.
    std::vector<Ticks> arrivals = {};

    // Filled in by Score::add(). The range covers the children's writes too.
    int firstWrite = 0;
    int endWrite = 0;
    bool loopIsEndless = false;

    bool isEndless() const { return loopIsEndless || (loops < 0 && duration != 0); }
};

/// One channel's worth of neighbouring cells.
struct CellGroup
{
    ChannelType type = ChannelType::Number;
    int firstCell = 0;
    int cellCount = 1;
};

/// A tree of legs and groups, flattened. Children come before their parent, and the root last.
struct CLIPKIT_CORE_EXPORT Score
{
    enum class Rules : quint8 {
        /// An unset `from` is read whenever its leg starts.
        Plain,
        /// It is read once for each loop of the root, in ticks of a millisecond. Easings of
        /// quaternions do not overshoot.
        QtQuick,
    };

    Rules rules = Rules::Plain;
    std::vector<Step> steps;
    std::vector<Write> writes;    // in the order written, which settles who wins a cell
    std::vector<Numbers> initial; // for each cell
    std::vector<CellGroup> cellGroups;

    Ticks tick() const { return rules == Rules::QtQuick ? Millisecond : 1; }
    const Step &root() const { return steps.back(); }

    /// Makes cells that start at this value.
    CellGroup addCells(const ChannelValue &value);
    /// Returns the step's index. Add a group's children, in order, just before it.
    int add(Step step, const std::vector<Write> &own = {});
    /// The same, with the root and every endless loop played once.
    Score playedOnce() const;
};

/// A value as its cells hold it.
CLIPKIT_CORE_EXPORT QList<Numbers> cellValues(const ChannelValue &value);

/// The writes that take a group of cells to a value; `pattern` gives the rest of their fields.
CLIPKIT_CORE_EXPORT std::vector<Write> writesFor(const CellGroup &cellGroup,
                                                 const std::optional<ChannelValue> &from,
                                                 const ChannelValue &to, Write pattern = {});

} // namespace ClipKit::Internal
