#pragma once

#include "editor/bar.h"
#include "editor/view/axis.h"

#include <QtCore/QRectF>
#include <QtGui/QFont>
#include <QtGui/QPalette>

namespace ClipKit::Internal::Editing {

/// Colours derived from a palette, light or dark.
struct CLIPKIT_EDITOR_EXPORT Theme
{
    Theme(QColor base = Qt::white, QColor window = Qt::lightGray, QColor text = Qt::black,
          QColor highlight = Qt::blue);

    /// The base colour with this much of the text's in it.
    QColor shade(double amount) const;
    /// X and R red, Y and G green, Z and B blue, W and A amber; other hues for the rest.
    QColor colorOf(const Curve &curve, CurveId id) const;
    bool isDark() const { return base.lightnessF() < 0.5F; }

    QColor base;
    QColor window;
    QColor text;
    QColor highlight;
};

/// Takes a curve's values to the value axis, which is all that the normalised view changes.
struct ValueScale
{
    double middle = 0;
    double unit = 1;

    double toAxis(double value) const { return (value - middle) / unit; }
    double fromAxis(double number) const { return middle + number * unit; }
};

/// Everything that is drawn and pointed at, and where.
struct CLIPKIT_EDITOR_EXPORT Scene
{
    void resize(QSizeF newSize);
    QRectF ruler() const;
    QRectF markerLane() const;
    /// Below the markers, with a row for each nested clip.
    QRectF barLane() const;
    QRectF barRect(qsizetype index) const;
    QRectF valueLabels() const;
    QRectF plot() const;
    /// Spans the selected keys at the foot of the plot. Empty unless they stand at several times.
    QRectF rangeBar() const;
    /// The same for their values, at the right of the graph.
    QRectF valueBar() const;
    /// Each marker's flag and name, cut short by the next.
    QList<QRectF> markerRects() const;
    QRectF rowRect(qsizetype row) const;
    /// Where the first row shows: it stays, and the others scroll under it.
    QRectF summaryRect() const { return rowRect(0).translated(0, rowOffset); }

    double toY(CurveId id, double number) const
    {
        return value.toPixel(scales.value(id).toAxis(number));
    }
    double fromY(CurveId id, double y) const
    {
        return scales.value(id).fromAxis(value.fromPixel(y));
    }
    QPointF keyPoint(CurveId id, qsizetype index) const;
    QPointF handlePoint(CurveId id, qsizetype index, const Handle &handle) const;
    /// The selected keys in view, unless they are too many for their handles to be told apart.
    QList<KeyId> keysWithHandles() const;

    /// The values of a curve's keys and of the curve between them, over these times.
    Interval valuesOf(CurveId id, Interval times) const;
    /// Scales each shown curve to run from -1 to 1.
    void normalize();
    void frameAll();
    void frameSelection();

    CurveSet curves;
    Selection selection;
    CurveId current;
    QList<Marker> markers;
    QList<Bar> bars;
    Locks locks;
    double length = 0;

    QList<CurveId> shown;
    /// The shown curves of each row of the channel list, for the dope sheet.
    QList<QList<CurveId>> rows;
    QMap<CurveId, ValueScale> scales;
    bool dopeSheet = false;
    bool showsFrames = false;
    double frameRate = 30;
    double rowHeight = 22;
    double rowOffset = 0;
    QRectF box; // of a box selection under way

    Axis time{{-0.1, 2.1}, 1e7};
    Axis value{{-1.2, 1.2}, 1e29};
    QSizeF size;
    Theme theme;
    QFont font;

private:
    double m_lineHeight = 14;
    double m_labelWidth = 50;
};

} // namespace ClipKit::Internal::Editing
