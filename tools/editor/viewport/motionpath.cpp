#include "tools/editor/viewport/motionpath.h"

#include <QtGui/QPainter>

#include <set>

namespace ClipKit::EditorApp {

MotionPath MotionPath::of(const PosedModel &posed, int node, double length)
{
    constexpr int Samples = 300;
    std::set<double> keyTimes;
    for (const Drive &drive : posed.drivesOf(node)) {
        for (const ChannelComponent &component : drive.channel.components()) {
            for (const KeyFrame &key : component.keyFrames().mid(0, Samples + 1))
                keyTimes.insert(key.time());
        }
    }
    if (keyTimes.size() > Samples)
        keyTimes.clear();
    std::set<double> times = keyTimes; // so that no corner is cut
    for (int i = 0; i <= Samples; ++i)
        times.insert(length * i / Samples);

    // Only the node and its ancestors need to be evaluated.
    const Rig &rig = posed.model().rig();
    AnimationClip chain;
    chain.setRig(posed.binding().clip().rig());
    for (int above = node; above >= 0; above = rig.parentOf(above)) {
        for (const Drive &drive : posed.drivesOf(above))
            chain.appendChannel(drive.channel);
    }
    const PoseBinding binding(chain, rig);

    MotionPath path;
    for (const double time : times) {
        if (time > length)
            break;
        path.points.append(worldOf(binding.poseAt(time), node).translation());
        if (keyTimes.contains(time))
            path.keys.append(path.points.last());
    }
    return path;
}

void MotionPath::paint(QPainter &painter, const OrbitCamera &camera) const
{
    const QColor color(0xf27ad8);
    QList<QLineF> lines;
    std::optional<QPointF> previous;
    for (const QVector3D point : points) {
        const auto place = camera.toScreen(point);
        if (place && previous)
            lines.append({*previous, *place});
        previous = place;
    }
    painter.setPen(QPen(color, 1.6, Qt::SolidLine, Qt::RoundCap));
    painter.drawLines(lines);
    painter.setPen(QPen(color, 1));
    painter.setBrush(Qt::white);
    for (const QVector3D key : keys) {
        if (const auto place = camera.toScreen(key))
            painter.drawEllipse(*place, 2.2, 2.2);
    }
}

} // namespace ClipKit::EditorApp
