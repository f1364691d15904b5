#include "motion/timeline/handover.h"

#include "clip/choices.h"
#include "clip/replacing.h"
#include "clip/tracks.h"
#include "clip/validation.h"
#include "curve/fit.h"
#include "curve/rotation.h"
#include "motion/shaping/weldingwriter.h"
#include "motion/timeline/leg.h"

#include <algorithm>

namespace ClipKit::Internal {
namespace {

/// One track, on to which parts are laid in the order in which they begin.
class Handover
{
public:
    Handover(std::vector<Span> opening, bool isColor, double tolerance)
        : m_spans(std::move(opening)), m_isColor(isColor), m_tolerance(tolerance)
    {
    }

    /// `part` runs from its entrance, or from 0, to the end of everything.
    void lay(const std::vector<Span> &part, const Entrance &entrance)
    {
        const double start = part.front().start();
        const double faded = std::max(start, keyTimeNear(entrance.start + entrance.fadeIn));
        std::vector<Span> fade;
        if (faded > start) {
            cutSpans(m_spans, start, faded, [&](const Span &below) {
                cutSpans(part, below.start(), below.end(), [&](const Span &above) {
                    appendMix(below, above, keyTimeNear(entrance.start), faded, fade);
                });
            });
        }
        while (!m_spans.empty() && m_spans.back().start() >= start)
            m_spans.pop_back();
        if (!m_spans.empty() && m_spans.back().end() > start)
            m_spans.back() = m_spans.back().between(m_spans.back().start(), start);
        m_spans.insert(m_spans.end(), fade.begin(), fade.end());
        for (const Span &span : part) {
            if (span.start() >= faded)
                m_spans.push_back(span);
            else if (span.end() > faded)
                m_spans.push_back(span.between(faded, span.end()));
        }
    }

    QList<QList<KeyFrame>> keys() const
    {
        WeldingWriter writer(m_tolerance);
        for (const Span &span : m_spans)
            writer.append(span);
        return writer.keys();
    }

private:
    Numbers mixed(const Numbers &below, const Numbers &above, double weight) const
    {
        if (below.size() > 1)
            return Rotation::of(below).slerpTo(Rotation::of(above), weight).numbers();
        const auto shown = [this](double v) { return m_isColor ? std::clamp(v, 0.0, 1.0) : v; };
        return {std::lerp(shown(below[0]), shown(above[0]), weight)};
    }

    void appendMix(const Span &below, const Span &above, double start, double end,
                   std::vector<Span> &spans) const
    {
        const bool eased = below.has(Segment::Shape::Eased) || above.has(Segment::Shape::Eased);
        const auto valueAt = [&](double time) {
            return mixed(below.valueAt(time), above.valueAt(time), (time - start) / (end - start));
        };
        fit(valueAt, above.start(), above.end(),
            {.tolerance = m_tolerance,
             .rotation = above.isRotation(),
             .resolution = (above.end() - above.start()) / (eased || m_isColor ? 256 : 16)},
            [&spans](const Span &span) {
                if (span.start() < span.end())
                    spans.push_back(span);
            });
    }

    std::vector<Span> m_spans;
    bool m_isColor;
    double m_tolerance;
};

double keyTimeOfEntrance(const ChannelPart &part)
{
    return keyTimeNear(part.entrance.start);
}

/// Discrete parts get one list of values, and take over halfway through their fades.
void prepareDiscrete(QList<ChannelPart> &parts)
{
    Channel all = parts.first().channel;
    for (auto &[channel, entrance] : parts) {
        if (!channel.isDiscrete() || !all.isDiscrete())
            continue;
        const QVariant opening = channel.choices().value(qRound(entrance.firstValue[0]));
        shareChoices(all, channel);
        QVariantList choices = channel.choices();
        entrance = {entrance.start + entrance.fadeIn / 2, 0, double(indexAmong(choices, opening))};
    }
    parts.first().channel.setChoices(all.choices());
}

} // namespace

Result<Channel> handedOver(QList<ChannelPart> parts, double length, Tolerance tolerance)
{
    if (parts.size() == 1 && parts.first().entrance.fadeIn == 0)
        return parts.first().channel;
    std::ranges::stable_sort(parts, {}, keyTimeOfEntrance);
    prepareDiscrete(parts);
    const Channel model = parts.first().channel;
    double end = parts.last().channel.postExtrapolation() == Extrapolation::Hold ? 0 : length;
    double absolute = 0;
    qsizetype opener = 0;
    for (qsizetype i = 0; i < parts.size(); ++i) {
        const auto &[channel, entrance] = parts.at(i);
        if (kindOfChannel(channel) != kindOfChannel(model))
            return Diagnostic::error(QStringLiteral("%1: it is a %2 from %3 s, but a %4 before")
                                         .arg(describe(channel), kindOfChannel(channel),
                                              QString::number(entrance.start),
                                              kindOfChannel(model)));
        end = std::max({end, channel.endTime(), keyTimeNear(entrance.start + entrance.fadeIn)});
        absolute = std::max(absolute, absoluteTolerance(channel, tolerance) / 8);
        if (entrance.fadeIn == 0
            && keyTimeOfEntrance(parts.at(i)) == keyTimeOfEntrance(parts.first()))
            opener = i;
    }
    parts.remove(0, opener); // they never show

    // The opener's own keys reach back to 0, since a plain channel may extrapolate there.
    std::vector<Handover> tracks;
    const QList<Numbers> firstValues = cellValues(parts.first().entrance.firstValue);
    const double opening = std::max(0.0, keyTimeOfEntrance(parts.first()));
    for (std::vector<Span> &spans : spansOfChannel(parts.first().channel, 0, opening, absolute)) {
        const Numbers &value = firstValues[qsizetype(tracks.size())];
        if (spans.back().start() == opening)
            spans.pop_back();
        spans.push_back(Span::constant(opening, end, value, value.size() > 1));
        tracks.emplace_back(std::move(spans), model.type() == ChannelType::Color, absolute);
    }
    for (const ChannelPart &part : std::as_const(parts)) {
        const std::vector<std::vector<Span>> own =
            spansOfChannel(part.channel, std::max(0.0, keyTimeOfEntrance(part)), end, absolute);
        if (own.empty() || tracks.empty())
            return tooManyKeys(part.channel);
        for (size_t i = 0; i < own.size(); ++i)
            tracks[i].lay(own[i], part.entrance);
    }
    QList<QList<KeyFrame>> keys;
    for (const Handover &track : tracks)
        keys += track.keys();
    return withHeldKeys(model, keys);
}

} // namespace ClipKit::Internal
