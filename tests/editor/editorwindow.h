#pragma once

#include "ClipKit/Editor/Impl/curveview.h"
#include "editor/windowtest.h"
#include "editorfixtures.h"
#include "support/qmlscene.h"

/// The base of tests that work a CurveEditor in a real window. Each starts with a new editor on
/// hopClip(), and fails on any warning.
class EditorWindowTest : public WindowTest
{
    Q_OBJECT

protected slots:
    void initTestCase();
    void init();
    void cleanup();
    void cleanupTestCase() { m_qml.reset(); }

protected:
    const Scene &scene() const { return m_view->scene(); }
    QVariant run(const QString &script) { return m_qml->run(script); }

    QPoint inWindow(QPointF inView) const { return m_view->mapToScene(inView).toPoint(); }
    QPoint at(double time, double value, CurveId id = X) const;
    QPoint keyAt(CurveId id, qsizetype index) const
    {
        return inWindow(scene().keyPoint(id, index));
    }
    QPoint handleOf(CurveId id, qsizetype index, Side side) const;
    /// At this time, and level with the middle of a strip of the view.
    QPoint along(const QRectF &strip, double time) const;
    double valuePerPixel() const { return -1 / scene().value.scale(); }

    int steps() const { return m_document->undoStack()->count(); }

    ClipDocument *m_document = nullptr;
    Qml::CurveView *m_view = nullptr;

private:
    std::unique_ptr<QmlScene> m_qml;
    std::unique_ptr<WarningLog> m_warnings;
};
