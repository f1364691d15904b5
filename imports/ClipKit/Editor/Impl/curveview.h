#pragma once

#include "ClipKit/Editor/Impl/channellist.h"
#include "editor/view/gestures.h"

#include <QtCore/QPointer>
#include <QtCore/QTimer>
#include <QtQuick/QQuickPaintedItem>

namespace ClipKit::Qml {

/// The graph or the dope sheet of a channel list, with its rulers. It is painted, rather than made
/// of scene graph nodes, so that it looks the same on every backend, the software one included.
class CLIPKIT_EDITORIMPL_EXPORT CurveView : public QQuickPaintedItem
{
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(
        ClipKit::Qml::ChannelList *channels READ channels WRITE setChannels NOTIFY channelsChanged)
    Q_PROPERTY(bool dopeSheet MEMBER m_dopeSheet NOTIFY settingsChanged)
    Q_PROPERTY(bool normalized MEMBER m_normalized NOTIFY normalizedChanged)
    Q_PROPERTY(bool showFrames MEMBER m_showFrames NOTIFY settingsChanged)
    Q_PROPERTY(bool snapToFrames MEMBER m_snapToFrames NOTIFY settingsChanged)
    Q_PROPERTY(double rowHeight MEMBER m_rowHeight NOTIFY settingsChanged)
    Q_PROPERTY(double rowOffset MEMBER m_rowOffset NOTIFY settingsChanged)
    Q_PROPERTY(QFont font MEMBER m_font NOTIFY settingsChanged)
    Q_PROPERTY(QColor baseColor MEMBER m_base NOTIFY settingsChanged)
    Q_PROPERTY(QColor windowColor MEMBER m_window NOTIFY settingsChanged)
    Q_PROPERTY(QColor textColor MEMBER m_text NOTIFY settingsChanged)
    Q_PROPERTY(QColor highlightColor MEMBER m_highlight NOTIFY settingsChanged)
    Q_PROPERTY(QRectF plot READ plot NOTIFY layoutChanged)
    Q_PROPERTY(double rulerHeight READ rulerHeight NOTIFY layoutChanged)
    Q_PROPERTY(double playheadX READ playheadX NOTIFY playheadChanged)
    Q_PROPERTY(bool empty READ isEmpty NOTIFY emptyChanged)
    Q_PROPERTY(QString hint READ hint NOTIFY hintChanged)
    Q_PROPERTY(QPointF hintPoint READ hintPoint NOTIFY hintChanged)

public:
    explicit CurveView(QQuickItem *parent = nullptr);
    ~CurveView() override;

    ChannelList *channels() const { return m_channels; }
    void setChannels(ChannelList *channels);
    const Editing::Scene &scene() const { return m_scene; }
    QRectF plot() const { return m_scene.plot(); }
    double rulerHeight() const { return m_scene.ruler().height(); }
    double playheadX() const;
    bool isEmpty() const { return m_scene.shown.isEmpty() && m_scene.bars.isEmpty(); }
    /// A tooltip for what is under the pointer.
    QString hint() const { return m_hint; }
    QPointF hintPoint() const { return m_hintPoint; }

    Q_INVOKABLE void frameAll();
    Q_INVOKABLE void frameSelection();
    Q_INVOKABLE void zoom(double steps);
    Q_INVOKABLE void selectAll();
    /// Ends a drag, or else clears the selection.
    Q_INVOKABLE void cancel();
    Q_INVOKABLE void nudge(int frames, double pixels);
    Q_INVOKABLE void stepToKey(int direction);
    // On the curves with selected keys, or else on all that are shown.
    Q_INVOKABLE void insertKeys();
    Q_INVOKABLE void simplify(double fraction, double degrees);
    /// On the curves with selected keys, or else the current one. `mode` is an Extrapolation.
    Q_INVOKABLE void setExtrapolation(bool after, int mode);
    /// -1 unless they agree.
    Q_INVOKABLE int extrapolation(bool after) const;
    Q_INVOKABLE QString markerName(int index) const { return m_scene.markers.value(index).name; }
    Q_INVOKABLE QRectF markerRect(int index) const { return m_scene.markerRects().value(index); }
    /// Adds a marker, and asks for its name.
    Q_INVOKABLE void addMarker(double time);

    void paint(QPainter *painter) override;

Q_SIGNALS:
    void channelsChanged();
    void settingsChanged();
    void normalizedChanged();
    void layoutChanged();
    void playheadChanged();
    void emptyChanged();
    void hintChanged();
    void keyMenuRequested(QPointF point);
    /// `marker` is -1 beside the markers.
    void markerMenuRequested(QPointF point, int marker, double time);
    void markerNameRequested(int marker);
    void rowsScrolled(double pixels);

protected:
    void geometryChange(const QRectF &newGeometry, const QRectF &oldGeometry) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void mouseUngrabEvent() override;
    void wheelEvent(QWheelEvent *event) override;
    void hoverMoveEvent(QHoverEvent *event) override;
    void hoverLeaveEvent(QHoverEvent *event) override;

private:
    void attachDocument();
    void readContent();
    void readSettings();
    void frameValues();
    /// Keys that are set, typed or pasted would otherwise land out of sight.
    void revealSelection(bool valuesToo);
    void revealPlayhead();
    void revealSelectedNode();
    void revealRowOf(Editing::CurveId id);
    /// While a box is dragged beyond the plot.
    void scrollTowardsPointer();
    void viewChanged();
    void requestMenu(const QMouseEvent &event);
    QList<Editing::CurveId> targetCurves(const QList<Editing::CurveId> &otherwise) const;
    QString describeKey(const Editing::KeyId &key) const;
    void setHint(const QString &text, QPointF point = {});

    QPointer<ChannelList> m_channels;
    QPointer<Editing::ClipDocument> m_document;
    Editing::Scene m_scene;
    std::optional<Editing::Gestures> m_gestures; // while there is a document
    Qt::MouseButton m_button = Qt::NoButton;
    QPointF m_pointer;
    Qt::KeyboardModifiers m_modifiers;
    QTimer m_scrolling;
    bool m_scrubs = false;
    /// Until the user takes over, the view keeps the whole clip framed as it is laid out.
    bool m_followsLayout = true;

    bool m_dopeSheet = false;
    bool m_normalized = false;
    bool m_showFrames = false;
    bool m_snapToFrames = true;
    double m_rowHeight = 22;
    double m_rowOffset = 0;
    QFont m_font;
    QColor m_base = Qt::white;
    QColor m_window = Qt::lightGray;
    QColor m_text = Qt::black;
    QColor m_highlight = Qt::blue;
    QString m_hint;
    QPointF m_hintPoint;
};

} // namespace ClipKit::Qml
