#include "editor/view/tracing.h"

#include <algorithm>

namespace ClipKit::Internal::Editing {
namespace {

class Tracer
{
public:
    Tracer(const Scene &scene, CurveId id)
        : m_scene(scene), m_curve(scene.curves[id]), m_scale(scene.scales.value(id))
    {
    }

    Trace run(Interval times, double gap)
    {
        // On a grid that is fixed in time, so that the line does not shimmer as the view pans.
        const double step = gap / m_scene.time.scale();
        double from = times.low;
        double fromValue = m_curve.valueAt(from);
        m_next = m_curve.firstKeyAfter(from);
        addPoint(from, fromValue);
        for (auto column = qint64(std::floor(from / step)) + 1; from < times.high; ++column) {
            const double to = std::min(double(column) * step, times.high);
            const qsizetype first = m_next;
            if (first < m_curve.keyCount() && m_curve.keyTime(first) <= float(to))
                m_next = m_curve.firstKeyAfter(to);
            // Among many keys, the column's last one is as good as a sample.
            const double toValue = m_next - first > 3 ? m_curve.keyValue(m_next - 1) : valueAt(to);
            if (Interval values = crowdedValues(first, from, to); !values.isEmpty()) {
                values.include(fromValue);
                values.include(toValue);
                addBar(from, to, values);
            } else {
                for (qsizetype index = first; index < m_next; ++index)
                    addKey(index);
            }
            addPoint(to, toValue);
            from = to;
            fromValue = toValue;
        }
        endLine();
        return m_trace;
    }

private:
    /// What Track::valueAt() gives, without resolving the same segment for every sample.
    double valueAt(double time)
    {
        const qsizetype head = m_next - 1;
        if (head < 0 || m_next == m_curve.keyCount())
            return m_curve.valueAt(time);
        if (std::exchange(m_spanIndex, head) != head)
            m_span = m_curve.track().span(head);
        return m_curve.shown(m_span.valueAt(time), time);
    }

    /// Empty unless the column holds several keys, or a whole cycle of them.
    Interval crowdedValues(qsizetype first, double from, double to) const
    {
        if (m_next - first > 1)
            return m_curve.keyRange(first, m_next);
        const Track &track = m_curve.track();
        const Extrapolation mode = to <= track.firstTime() ? track.before
            : from >= track.lastTime()                     ? track.after
                                                           : Extrapolation::Hold;
        const bool repeats = mode == Extrapolation::Repeat || mode == Extrapolation::PingPong;
        if (repeats && track.lastTime() - track.firstTime() < 3 * (to - from))
            return m_curve.keyRange(0, m_curve.keyCount());
        return {};
    }

    void addKey(qsizetype index)
    {
        const double time = m_curve.keyTime(index);
        if (index > 0) {
            const Span arrival =
                m_spanIndex == index - 1 ? m_span : m_curve.track().span(index - 1);
            addPoint(time, m_curve.shown(arrival.valueAt(time), time - floatStep(time)));
        }
        addPoint(time, m_curve.keyValue(index));
    }

    double toY(double value) const
    {
        const double y = m_scene.value.toPixel(m_scale.toAxis(value));
        return std::isnan(y) ? 0 : std::clamp(y, -4000.0, m_scene.size.height() + 4000);
    }

    void addPoint(double time, double value)
    {
        const QPointF point(m_scene.time.toPixel(time), toY(value));
        const qsizetype count = m_line.size();
        if (count > 0 && (m_line.last() - point).manhattanLength() < 0.01)
            return;
        if (count > 1 && m_line[count - 1].y() == point.y() && m_line[count - 2].y() == point.y())
            m_line.last() = point;
        else
            m_line.append(point);
    }

    void addBar(double from, double to, Interval values)
    {
        endLine();
        m_trace.bars.append(QRectF(QPointF(m_scene.time.toPixel(from), toY(values.high) - 0.75),
                                   QPointF(m_scene.time.toPixel(to), toY(values.low) + 0.75)));
    }

    void endLine()
    {
        if (m_line.size() > 1)
            m_trace.lines.append(m_line);
        m_line.clear();
    }

    const Scene &m_scene;
    const Curve &m_curve;
    ValueScale m_scale;
    qsizetype m_next = 0; // the first key after the latest sample
    qsizetype m_spanIndex = -1;
    Span m_span;
    QPolygonF m_line;
    Trace m_trace;
};

} // namespace

Trace traceCurve(const Scene &scene, CurveId id, Interval times, double gap)
{
    return times.size() > 0 ? Tracer(scene, id).run(times, gap) : Trace();
}

} // namespace ClipKit::Internal::Editing
