#pragma once

#include "ClipKit/channels/channelsource.h"
#include "motion/shaping/path/followpath.h"

#include <QtCore/QVariant>
#include <QtGui/QPainterPath>

namespace ClipKit::Qml {

/// The QML face of followPath().
class FollowPathElement : public ClipKit::Qml::ChannelSource
{
    Q_OBJECT
    QML_NAMED_ELEMENT(FollowPath)
    Q_CLASSINFO("DefaultProperty", "path")
    Q_PROPERTY(QVariantList points READ points WRITE setPoints NOTIFY pointsChanged)
    Q_PROPERTY(Shape shape READ shape WRITE setShape NOTIFY shapeChanged)
    Q_PROPERTY(QObject *path READ path WRITE setPath NOTIFY pathChanged)
    Q_PROPERTY(Plane plane READ plane WRITE setPlane NOTIFY planeChanged)
    Q_PROPERTY(QVector3D origin READ origin WRITE setOrigin NOTIFY originChanged)
    Q_PROPERTY(bool closed READ closed WRITE setClosed NOTIFY closedChanged)
    Q_PROPERTY(double startTime READ startTime WRITE setStartTime NOTIFY startTimeChanged)
    Q_PROPERTY(
        double endTime READ endTime WRITE setEndTime RESET resetEndTime NOTIFY endTimeChanged)
    Q_PROPERTY(QEasingCurve easing READ easing WRITE setEasing NOTIFY easingChanged)
    Q_PROPERTY(bool orient READ orient WRITE setOrient NOTIFY orientChanged)
    Q_PROPERTY(QVector3D forward READ forward WRITE setForward NOTIFY forwardChanged)
    Q_PROPERTY(QVector3D up READ up WRITE setUp NOTIFY upChanged)
    Q_PROPERTY(
        QVector3D worldUp READ worldUp WRITE setWorldUp RESET resetWorldUp NOTIFY worldUpChanged)
    Q_PROPERTY(double lookAhead READ lookAhead WRITE setLookAhead NOTIFY lookAheadChanged)
    Q_PROPERTY(QVector3D lookAt READ lookAt WRITE setLookAt RESET resetLookAt NOTIFY lookAtChanged)
    Q_PROPERTY(double banking READ banking WRITE setBanking NOTIFY bankingChanged)
    Q_PROPERTY(QString node READ node WRITE setNode NOTIFY nodeChanged)

public:
    enum Shape { Smooth, Bezier, Polyline };
    Q_ENUM(Shape)
    enum Plane { XY, XZ, YZ };
    Q_ENUM(Plane)

    using ChannelSource::ChannelSource;

    QObject *path() const { return m_path; }
    void setPath(QObject *path);
    QVariantList points() const { return m_points; }
    void setPoints(const QVariantList &value)
    {
        assign(m_points, value, &FollowPathElement::pointsChanged);
    }
    Shape shape() const { return m_shape; }
    void setShape(Shape value) { assign(m_shape, value, &FollowPathElement::shapeChanged); }
    Plane plane() const { return m_plane; }
    void setPlane(Plane value) { assign(m_plane, value, &FollowPathElement::planeChanged); }
    QVector3D origin() const { return m_origin; }
    void setOrigin(QVector3D value) { assign(m_origin, value, &FollowPathElement::originChanged); }
    bool closed() const { return m_motion.closed; }
    void setClosed(bool value)
    {
        assign(m_motion.closed, value, &FollowPathElement::closedChanged);
    }
    double startTime() const { return m_motion.startTime; }
    void setStartTime(double value)
    {
        assign(m_motion.startTime, value, &FollowPathElement::startTimeChanged);
    }
    double endTime() const { return m_endTime.value_or(0); }
    void setEndTime(double value) { assign(m_endTime, value, &FollowPathElement::endTimeChanged); }
    void resetEndTime() { assign(m_endTime, std::nullopt, &FollowPathElement::endTimeChanged); }
    QEasingCurve easing() const { return m_motion.easing; }
    void setEasing(const QEasingCurve &value)
    {
        assign(m_motion.easing, value, &FollowPathElement::easingChanged);
    }
    bool orient() const { return m_motion.orient; }
    void setOrient(bool value)
    {
        assign(m_motion.orient, value, &FollowPathElement::orientChanged);
    }
    QVector3D forward() const { return m_motion.forward; }
    void setForward(QVector3D value)
    {
        assign(m_motion.forward, value, &FollowPathElement::forwardChanged);
    }
    QVector3D up() const { return m_motion.up; }
    void setUp(QVector3D value) { assign(m_motion.up, value, &FollowPathElement::upChanged); }
    QVector3D worldUp() const { return m_motion.worldUp.value_or(m_motion.up); }
    void setWorldUp(QVector3D value)
    {
        assign(m_motion.worldUp, value, &FollowPathElement::worldUpChanged);
    }
    void resetWorldUp()
    {
        assign(m_motion.worldUp, std::nullopt, &FollowPathElement::worldUpChanged);
    }
    double lookAhead() const { return m_motion.lookAhead; }
    void setLookAhead(double value)
    {
        assign(m_motion.lookAhead, value, &FollowPathElement::lookAheadChanged);
    }
    QVector3D lookAt() const { return m_motion.lookAt.value_or(QVector3D()); }
    void setLookAt(QVector3D value)
    {
        assign(m_motion.lookAt, value, &FollowPathElement::lookAtChanged);
    }
    void resetLookAt() { assign(m_motion.lookAt, std::nullopt, &FollowPathElement::lookAtChanged); }
    double banking() const { return m_motion.banking; }
    void setBanking(double value)
    {
        assign(m_motion.banking, value, &FollowPathElement::bankingChanged);
    }
    QString node() const { return m_motion.node; }
    void setNode(const QString &value)
    {
        assign(m_motion.node, value, &FollowPathElement::nodeChanged);
    }

    Result<ClipContent> produce(const ClipSettings &settings) override;

Q_SIGNALS:
    void pointsChanged();
    void shapeChanged();
    void pathChanged();
    void planeChanged();
    void originChanged();
    void closedChanged();
    void startTimeChanged();
    void endTimeChanged();
    void easingChanged();
    void orientChanged();
    void forwardChanged();
    void upChanged();
    void worldUpChanged();
    void lookAheadChanged();
    void lookAtChanged();
    void bankingChanged();
    void nodeChanged();

private Q_SLOTS:
    void _q_forgetOutline();

private:
    Result<PathMotion> motionOnQuickPath(PathMotion motion);
    Result<PathMotion> motionThroughPoints(PathMotion motion) const;

    QVariantList m_points;
    Shape m_shape = Smooth;
    QPointer<QObject> m_path;
    Plane m_plane = XZ;
    QVector3D m_origin;
    std::optional<double> m_endTime;
    PathMotion m_motion; // the properties that need no conversion

    // A clip rebuilds on any edit, which is mostly not to its path.
    std::optional<Result<QPainterPath>> m_outline;
    std::optional<std::pair<PathMotion, Result<AnimationClip>>> m_baked;
};

} // namespace ClipKit::Qml
