#include "motion/timeline/excerpt.h"

#include "clip/componentnames.h"
#include "clip/extent.h"
#include "curve/keywriter.h"

#include <algorithm>

namespace ClipKit::Internal {
namespace {

Ticks endOfPiece(const std::vector<Piece> &pieces, size_t index, Ticks length)
{
    return index + 1 < pieces.size() ? pieces[index + 1].start : length;
}

double toleranceOfExcerpt(const Excerpt &excerpt, const Score &score, ChannelType type,
                          Tolerance tolerance)
{
    Extent extent;
    for (size_t cell = 0; cell < excerpt.cells.size(); ++cell) {
        const std::vector<Piece> &pieces = excerpt.cells[cell];
        for (size_t i = 0; i < pieces.size(); ++i) {
            const Ticks start = pieces[i].start;
            const Ticks end = endOfPiece(pieces, i, excerpt.length);
            const int gaps = pieces[i].course ? 17 : 3;
            for (int gap = 0; gap <= gaps; ++gap) {
                const Ticks time = end - (end - start) / gaps * gap;
                extent.include(qsizetype(cell), curveValueAt(score, pieces[i], time)[0]);
            }
        }
    }
    return extent.absolute(type, tolerance);
}

} // namespace

Channel Excerpt::toChannel(const Score &score, const QString &name, ChannelType type,
                           Tolerance tolerance) const
{
    // Lowering may have to fit what was fitted here once more.
    const double absolute = toleranceOfExcerpt(*this, score, type, tolerance) / 4;
    QList<QList<KeyFrame>> keys;
    for (const std::vector<Piece> &pieces : cells) {
        KeyWriter writer(absolute);
        // Of the spans too short for a key's time to tell apart, only the very last is ever seen.
        std::optional<Span> instant;
        const SpanSink sink = [&](const Span &span) {
            instant.reset();
            if (keyTimeNear(span.start()) < keyTimeNear(span.end()))
                writer.append(span);
            else
                instant = span;
        };
        for (size_t i = 0; i < pieces.size(); ++i)
            spansOfPiece(score, pieces[i], endOfPiece(pieces, i, length), absolute, sink);
        if (instant)
            writer.append(*instant);
        keys.append(writer.keys());
    }
    return {name, type, namedComponents(type, keys)};
}

void Recording::pieceBegins(int cell, const Piece &piece)
{
    std::deque<Piece> &pieces = m_cells[cell];
    while (!pieces.empty() && pieces.back().start >= piece.start)
        pieces.pop_back();
    const bool carriesOn = !pieces.empty() && pieces.back().write == piece.write
        && pieces.back().legStart == piece.legStart && pieces.back().from == piece.from;
    if (!carriesOn)
        pieces.push_back(piece);
}

Excerpt Recording::excerpt(const CellGroup &cellGroup, Ticks start, Ticks end, End kind) const
{
    Excerpt excerpt{end - start, std::vector<std::vector<Piece>>(cellGroup.cellCount)};
    for (int i = 0; i < cellGroup.cellCount; ++i) {
        std::vector<Piece> &pieces = excerpt.cells[i];
        for (Piece piece : m_cells[cellGroup.firstCell + i]) {
            if (piece.start > end || (piece.start == end && kind == End::Open))
                break;
            if (piece.start <= start)
                pieces.clear();
            piece.start = std::max<Ticks>(0, piece.start - start);
            if (piece.write >= 0)
                piece.legStart -= start;
            pieces.push_back(std::move(piece));
        }
    }
    return excerpt;
}

} // namespace ClipKit::Internal
