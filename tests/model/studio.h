#pragma once

#include "model/fixtures.h"

#include <ClipKit/ModelCrowd>

#include <QtQuick/QQuickWindow>

namespace Testing {

/// A small Scene3D with the stock ForwardRenderer, or a View3D; with a parallel camera.
class Studio : public QmlScene
{
public:
    static constexpr int Side = 160;
    static constexpr QRgb Background = 0xff0000ff;

    /// `content` stands in `world`, within `view`. Qt 3D's RenderSettings are `settings`.
    explicit Studio(const QString &content);

    QQuickWindow *window() const { return qobject_cast<QQuickWindow *>(root()); }
    ClipKit::ModelInstance *model(const QString &id = "model")
    {
        return ClipKit::ModelInstance::of(object(id));
    }
    ClipKit::ModelCrowd *crowd() { return ClipKit::ModelCrowd::of(object("crowd")); }
    void put(const QString &id, const ClipKit::Placement &placement);
    /// At first it is from +z, and shows from -2 to 2.
    void look(QVector3D centre, float reach, QVector3D from = {0, 0, 1});
    QPointF pixelOf(QVector3D point) const;

    /// Once all that has been done so far shows. With CLIPKIT_PICTURES, it is saved in that folder.
    QImage picture();
    QColor colorAt(QVector3D point) { return picture().pixelColor(pixelOf(point).toPoint()); }
    void waitForFrames(int count);

private:
    QVector3D m_centre;
    QVector3D m_from;
    float m_reach = 0;
};

/// Round all that is not background.
QRectF outlineIn(const QImage &picture, QRgb background = Studio::Background);
/// How far, in pixels, the outline's sides are from those of the box.
double errorOfOutline(Studio &studio, QVector3D min, QVector3D max);
/// The largest difference in red, green or blue.
int distanceOf(const QColor &a, const QColor &b);

/// The base of tests that each run on both of Qt 3D's renderers and on Qt Quick 3D, and fail on any
/// warning.
class RendererTest : public QObject
{
    Q_OBJECT

protected slots:
    void initTestCase_data();
    void init();
    void cleanup();

protected:
    std::optional<WarningLog> m_warnings;
};

} // namespace Testing

#define ONLY_ON_QT3D()                                                                             \
    do {                                                                                           \
        if (Testing::usesQuick3D)                                                                  \
            QSKIP("This is about Qt 3D.");                                                         \
    } while (false)

#define VERIFY_COLOR(actual, expected)                                                             \
    do {                                                                                           \
        const QColor seen = (actual);                                                              \
        QVERIFY2(Testing::distanceOf(seen, expected) <= 2,                                         \
                 qPrintable(seen.name() + ", expected " + QColor(expected).name()));               \
    } while (false)
