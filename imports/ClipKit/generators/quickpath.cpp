#include "ClipKit/generators/quickpath.h"

#include "curve/fit.h"

#include <QtCore/QLineF>
#include <QtQml/QQmlComponent>
#include <QtQml/QQmlEngine>
#include <QtQml/QQmlListReference>

#include <algorithm>
#include <memory>

namespace ClipKit::Qml {
namespace {

using namespace Internal;

/// A Path of our own with the same elements, and a PathInterpolator on it. The original may not be
/// complete yet, a ShapePath cannot be interpolated, and pointAtPercent() is good only to a pixel.
std::unique_ptr<QObject> createPathProbe(QObject *path, QQmlEngine *engine)
{
    QQmlComponent component(engine);
    component.setData("import QtQuick\nPathInterpolator { path: Path {} }", QUrl());
    std::unique_ptr<QObject> probe(component.beginCreate(engine->rootContext()));
    if (!probe)
        return {};
    auto *copy = probe->property("path").value<QObject *>();
    for (const char *name : {"startX", "startY", "scale"})
        copy->setProperty(name, path->property(name));
    const QQmlListReference elements(path, "pathElements");
    const QQmlListReference copied(copy, "pathElements");
    for (qsizetype i = 0; i < elements.count(); ++i) {
        if (QObject *element = elements.at(i); element && !element->inherits("QQuickPathPercent"))
            copied.append(element);
    }
    component.completeCreate();
    return probe;
}

/// The interpolator runs through each of the path's cubics at an even rate of its parameter, so
/// fitting what it gives finds those cubics again, whichever elements drew them.
QPainterPath tracedOutline(const Function &pointAt)
{
    constexpr int SampleCount = 4096;
    const Numbers start = pointAt(0);
    double size = 0;
    for (int i = 1; i <= SampleCount; ++i)
        size = std::max(size, distanceBetween(start, pointAt(double(i) / SampleCount), false));

    QPainterPath outline({start[0], start[1]});
    const auto isAway = [&](QPointF point) {
        return QLineF(outline.currentPosition(), point).length() > 1e-5 * size;
    };
    const auto addSpan = [&](const Span &span) {
        const auto x = span.parts[0].asBezier().controlValues();
        const auto y = span.parts[1].asBezier().controlValues();
        if (isAway({x[0], y[0]}))
            outline.moveTo(x[0], y[0]);
        // Slivers at corners have directions that mean nothing.
        if (isAway({x[1], y[1]}) || isAway({x[3], y[3]}))
            outline.cubicTo(x[1], y[1], x[2], y[2], x[3], y[3]);
    };
    const FitSettings settings{
        .tolerance = 5e-8 * size, .resolution = 1.0 / SampleCount, .maximumSpans = 100'000};
    if (size == 0 || fit(pointAt, 0, 1, settings, addSpan) != FitStatus::Done)
        return {};
    if (!isAway({start[0], start[1]}))
        outline.setElementPositionAt(outline.elementCount() - 1, start[0], start[1]);
    return outline;
}

} // namespace

bool isQuickPath(const QObject *object)
{
    return object && object->inherits("QQuickPath");
}

Result<QPainterPath> outlineOfQuickPath(QObject *path)
{
    QQmlEngine *engine = isQuickPath(path) ? qmlEngine(path) : nullptr;
    const auto probe = engine ? createPathProbe(path, engine) : nullptr;
    if (!probe)
        return Diagnostic::error(QStringLiteral("path: it must be a Qt Quick Path, but is a %1")
                                     .arg(QLatin1String(path->metaObject()->className())));
    const QPainterPath outline = tracedOutline([&probe](double progress) {
        // At the very end, rounding can send the interpolator looking for a further curve for ever.
        probe->setProperty("progress", std::clamp(progress, 1e-10, 1 - 1e-10));
        return Numbers{probe->property("x").toDouble(), probe->property("y").toDouble()};
    });
    if (outline.elementCount() < 2)
        return Diagnostic::error("path: the Path has no length, or is not finite");
    return outline;
}

} // namespace ClipKit::Qml
