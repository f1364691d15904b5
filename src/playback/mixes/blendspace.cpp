#include "playback/mixes/blendspace.h"

#include "playback/graph/blendnode.h"

namespace ClipKit {

void BlendPoint::setX(double x)
{
    if (accepts("x", x))
        assign(m_x, x, &BlendPoint::xChanged, Change::Value);
}

void BlendPoint::setY(double y)
{
    if (accepts("y", y))
        assign(m_y, y, &BlendPoint::yChanged, Change::Value);
}

void BlendPoint::setSynchronized(bool synchronized)
{
    assign(m_synchronized, synchronized, &BlendPoint::synchronizedChanged, Change::Structure);
}

void BlendSpace::setPoints(const QList<BlendPoint *> &points)
{
    assign(m_points, {points.begin(), points.end()}, &BlendSpace::pointsChanged, Change::Structure);
}

BlendPoint *BlendSpace::addPoint(const CompiledClip &clip, double x, double y)
{
    auto *point = new BlendPoint(this);
    point->setClip(clip);
    point->setX(x);
    point->setY(y);
    appendPoint(point);
    return point;
}

void BlendSpace::appendPoint(BlendPoint *point)
{
    m_points.append(point);
    changed(Change::Structure);
    Q_EMIT pointsChanged();
}

void BlendSpace::setX(double x)
{
    if (accepts("x", x))
        assign(m_x, x, &BlendSpace::xChanged, Change::Value);
}

void BlendSpace::setY(double y)
{
    if (accepts("y", y))
        assign(m_y, y, &BlendSpace::yChanged, Change::Value);
}

std::unique_ptr<Internal::Node> BlendSpace::createNode()
{
    return std::make_unique<Internal::BlendNode>(*this);
}

} // namespace ClipKit
