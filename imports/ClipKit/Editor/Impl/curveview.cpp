#include "ClipKit/Editor/Impl/curveview.h"

#include "editor/view/painting.h"

#include <QtGui/QPainter>

namespace ClipKit::Qml {

using Editing::CurveId;

CurveView::CurveView(QQuickItem *parent) : QQuickPaintedItem(parent)
{
    setAcceptedMouseButtons(Qt::LeftButton | Qt::MiddleButton | Qt::RightButton);
    setAcceptHoverEvents(true);
    setActiveFocusOnTab(true);
    setOpaquePainting(true);
    m_scrolling.setInterval(30);
    connect(&m_scrolling, &QTimer::timeout, this, &CurveView::scrollTowardsPointer);
    connect(this, &CurveView::settingsChanged, this, &CurveView::readSettings);
    connect(this, &CurveView::normalizedChanged, this, [this] {
        readContent();
        frameValues();
    });
}

CurveView::~CurveView()
{
    if (m_channels)
        m_channels->disconnect(this);
    if (m_document) {
        m_document->disconnect(this);
        m_gestures->cancel();
    }
}

void CurveView::setChannels(ChannelList *channels)
{
    if (m_channels == channels)
        return;
    if (m_channels)
        m_channels->disconnect(this);
    m_channels = channels;
    if (channels) {
        connect(channels, &ChannelList::documentChanged, this, &CurveView::attachDocument);
        connect(channels, &ChannelList::contentChanged, this, &CurveView::readContent);
    }
    attachDocument();
    Q_EMIT channelsChanged();
}

void CurveView::attachDocument()
{
    using Document = Editing::ClipDocument;
    if (m_document) {
        m_document->disconnect(this);
        m_gestures->cancel();
    }
    m_gestures.reset();
    m_document = m_channels ? m_channels->document() : nullptr;
    if (m_document) {
        m_gestures.emplace(*m_document, m_scene);
        connect(m_document, &Document::currentTimeChanged, this, &CurveView::revealPlayhead);
        connect(m_document, &Document::selectedNodeChanged, this, &CurveView::revealSelectedNode);
        connect(m_document, &Document::historyChanged, this, [this] {
            if (!m_gestures->isActive())
                revealSelection(true);
        });
        connect(m_document, &Document::frameRateChanged, this, &CurveView::readSettings);
        connect(m_document, &Document::eulerAnglesChanged, this, &CurveView::frameValues);
        connect(m_document, &Document::clipReplaced, this, [this] {
            m_gestures->cancel();
            m_followsLayout = true;
            readSettings();
        });
        // The drag ends with its edit, also if undo or the application has ended that.
        connect(m_document, &Document::editingChanged, this, [this] {
            if (m_document->isEditing())
                return;
            if (m_gestures->isEditing())
                m_gestures->cancel();
            readContent();
        });
    }
    m_followsLayout = true;
    readContent();
    readSettings();
}

void CurveView::readContent()
{
    const Editing::ClipDocument *document = m_channels ? m_channels->document() : nullptr;
    const bool wasEmpty = isEmpty();
    const qsizetype oldChannels = m_scene.curves.channelCount();
    const qsizetype oldBars = m_scene.bars.size();
    m_scene.curves = document ? document->curves() : Editing::CurveSet();
    m_scene.bars = document ? document->bars() : QList<Editing::Bar>();
    m_scene.locks = document ? document->locks() : Editing::Locks();
    m_scene.selection = document ? document->selection() : Editing::Selection();
    m_scene.current = document ? document->currentCurve() : CurveId();
    m_scene.markers = document ? document->clip().markers() : QList<Marker>();
    m_scene.length = document ? document->length() : 0;
    m_scene.shown = document ? m_channels->shownCurves() : QList<CurveId>();
    m_scene.rows = document ? m_channels->shownCurvesByRow() : QList<QList<CurveId>>();
    // The document may signal a change of selection before the list has seen that of the curves.
    const auto isGone = [this](CurveId id) { return !m_scene.curves.contains(id); };
    m_scene.shown.removeIf(isGone);
    for (QList<CurveId> &row : m_scene.rows)
        row.removeIf(isGone);

    if (!m_normalized)
        m_scene.scales.clear();
    else if (!m_gestures || !m_gestures->isActive()) // a key must stay under the pointer
        m_scene.normalize();
    if (wasEmpty != isEmpty())
        Q_EMIT emptyChanged();
    if (oldBars != m_scene.bars.size()) {
        readSettings();
        Q_EMIT layoutChanged();
    }
    // A node's first key gives it a row, which the list has yet to lay out.
    if (oldChannels < m_scene.curves.channelCount() && !m_scene.selection.isEmpty()
        && document->isOfSelectedNode(m_scene.selection.lastKey()))
        QTimer::singleShot(50, this, [this, id = m_scene.selection.lastKey()] { revealRowOf(id); });
    update();
}

void CurveView::readSettings()
{
    const bool switched = std::exchange(m_scene.dopeSheet, m_dopeSheet) != m_dopeSheet;
    const QRectF oldPlot = m_scene.plot();
    m_scene.showsFrames = m_showFrames;
    m_scene.frameRate = m_document ? m_document->frameRate() : 30;
    m_scene.rowHeight = std::max(1.0, m_rowHeight);
    m_scene.rowOffset = m_rowOffset;
    m_scene.font = m_font;
    m_scene.theme = {m_base, m_window, m_text, m_highlight};
    m_scene.resize(size());
    if (m_gestures)
        m_gestures->snapsToFrames = m_snapToFrames;
    if (m_followsLayout)
        m_scene.frameAll();
    else if (switched && !m_dopeSheet)
        frameValues();
    if (switched || oldPlot != m_scene.plot())
        Q_EMIT layoutChanged();
    viewChanged();
}

void CurveView::viewChanged()
{
    update();
    Q_EMIT playheadChanged();
}

void CurveView::geometryChange(const QRectF &newGeometry, const QRectF &oldGeometry)
{
    QQuickPaintedItem::geometryChange(newGeometry, oldGeometry);
    readSettings();
}

void CurveView::paint(QPainter *painter)
{
    Editing::paintScene(*painter, m_scene);
}

double CurveView::playheadX() const
{
    return std::clamp(m_scene.time.toPixel(m_document ? m_document->currentTime() : 0), -1e5, 1e5);
}

void CurveView::frameAll()
{
    m_scene.frameAll();
    viewChanged();
}

void CurveView::frameValues()
{
    const Editing::Axis time = m_scene.time;
    m_scene.frameAll();
    m_scene.time = time;
    viewChanged();
}

void CurveView::revealPlayhead()
{
    const double time = m_document->currentTime();
    if (!m_gestures->isActive() && m_scene.time.reveal({time, time}))
        update();
    Q_EMIT playheadChanged();
}

void CurveView::revealSelectedNode()
{
    // A node that comes with its keys was chosen here, where the rows must stay under the pointer.
    if (m_document->selection().isEmpty())
        revealRowOf(m_document->currentCurve());
}

void CurveView::revealRowOf(CurveId id)
{
    if (!m_dopeSheet || !m_gestures || m_gestures->isActive())
        return;
    for (qsizetype row = 1; row < m_scene.rows.size(); ++row) {
        if (!m_scene.rows[row].contains(id))
            continue;
        // With the row below it, since the range bar covers the lowest.
        const QRectF rect = m_scene.rowRect(row) | m_scene.rowRect(row + 1);
        Q_EMIT rowsScrolled(std::min(rect.top() - m_scene.summaryRect().bottom(),
                                     std::max(0.0, rect.bottom() - m_scene.plot().bottom())));
        return;
    }
}

void CurveView::revealSelection(bool valuesToo)
{
    if (m_scene.time.reveal(m_scene.curves.timesOf(m_scene.selection)))
        viewChanged();
    const QRectF plot = m_scene.plot();
    for (const auto &[id, indices] : std::as_const(m_scene.selection).asKeyValueRange()) {
        if (!valuesToo || m_dopeSheet || indices.isEmpty() || !m_scene.shown.contains(id))
            continue;
        if (const double y = m_scene.keyPoint(id, indices.first()).y();
            y < plot.top() || y > plot.bottom())
            return frameValues();
    }
}

void CurveView::frameSelection()
{
    m_followsLayout = false;
    m_scene.frameSelection();
    viewChanged();
}

void CurveView::zoom(double steps)
{
    m_followsLayout = false;
    if (m_gestures)
        m_gestures->zoom(plot().center(), steps, {});
    viewChanged();
}

void CurveView::selectAll()
{
    if (m_document)
        m_document->selectCurves(m_scene.shown);
}

void CurveView::cancel()
{
    if (m_gestures && m_gestures->isActive())
        m_gestures->cancel();
    else if (m_document)
        m_document->clearSelection();
    update();
}

void CurveView::nudge(int frames, double pixels)
{
    if (!m_document)
        return;
    Editing::KeyMove move{.delay = frames / m_document->frameRate()};
    if (pixels != 0 && !m_dopeSheet) {
        move.value = [this, pixels](CurveId id, double value) {
            return m_scene.fromY(id, m_scene.toY(id, value) - pixels);
        };
    }
    m_document->moveKeys(move);
}

void CurveView::stepToKey(int direction)
{
    if (m_document)
        m_document->stepToKey(m_scene.shown, direction);
}

QList<CurveId> CurveView::targetCurves(const QList<CurveId> &otherwise) const
{
    return m_scene.selection.isEmpty() ? otherwise : m_scene.selection.keys();
}

void CurveView::insertKeys()
{
    if (m_document)
        m_document->insertKeys(targetCurves(m_scene.shown), m_document->currentTime());
}

void CurveView::simplify(double fraction, double degrees)
{
    if (m_document)
        m_document->simplify(targetCurves(m_scene.shown), {fraction, degrees});
}

void CurveView::setExtrapolation(bool after, int mode)
{
    if (m_document) {
        m_document->setExtrapolation(targetCurves({m_scene.current}),
                                     after ? Editing::Side::Right : Editing::Side::Left,
                                     Extrapolation(mode));
    }
}

int CurveView::extrapolation(bool after) const
{
    QSet<int> modes;
    for (const CurveId id : targetCurves({m_scene.current})) {
        if (m_scene.curves.contains(id)) {
            const Internal::Track &track = m_scene.curves[id].track();
            modes.insert(int(after ? track.after : track.before));
        }
    }
    return modes.size() == 1 ? *modes.begin() : -1;
}

void CurveView::addMarker(double time)
{
    if (!m_document || !m_document->addMarker({}, time))
        return;
    const auto earlier = std::ranges::count_if(
        m_document->clip().markers(), [time](const Marker &marker) { return marker.time <= time; });
    Q_EMIT markerNameRequested(int(earlier) - 1);
}

} // namespace ClipKit::Qml
