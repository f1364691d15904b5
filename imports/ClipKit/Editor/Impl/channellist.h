#pragma once

#include "ClipKit/Editor/Impl/implglobal.h"
#include "editor/view/scene.h"

#include <QtCore/QAbstractListModel>
#include <QtCore/QSet>

namespace ClipKit::Qml {

/// A document's nodes, channels and curves as the rows of a tree, and which curves are shown.
class CLIPKIT_EDITORIMPL_EXPORT ChannelList : public QAbstractListModel
{
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(ClipKit::Internal::Editing::ClipDocument *source READ source WRITE setSource NOTIFY
                   documentChanged)
    Q_PROPERTY(
        ClipKit::Internal::Editing::ClipDocument *document READ document NOTIFY documentChanged)
    Q_PROPERTY(QString filter MEMBER m_filter NOTIFY filterChanged)
    Q_PROPERTY(bool selectedNodeOnly MEMBER m_selectedNodeOnly NOTIFY filterChanged)
    Q_PROPERTY(bool dopeSheet MEMBER m_dopeSheet NOTIFY dopeSheetChanged)
    Q_PROPERTY(QColor base MEMBER m_base NOTIFY baseChanged)

public:
    enum Role { Label = Qt::UserRole, Depth, Tint, Expandable, Expanded, ShownShare, Current };

    explicit ChannelList(QObject *parent = nullptr);

    Editing::ClipDocument *source() const { return m_document == m_blank ? nullptr : m_document; }
    void setSource(Editing::ClipDocument *source);
    /// The source, or an empty document while there is none, so that no binding ever meets null.
    Editing::ClipDocument *document() const { return m_document; }

    /// Those that pass the filter and are not hidden, in folded rows too.
    const QList<Editing::CurveId> &shownCurves() const { return m_shown; }
    QList<QList<Editing::CurveId>> shownCurvesByRow() const;

    Q_INVOKABLE void toggleExpanded(int row);
    Q_INVOKABLE void toggleShown(int row);
    /// Hides every other curve, or shows all again if that is how it already is.
    Q_INVOKABLE void showAlone(int row);
    Q_INVOKABLE void makeCurrent(int row);
    Q_INVOKABLE void selectKeys(int row);

    int rowCount(const QModelIndex &parent) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    QHash<int, QByteArray> roleNames() const override;

Q_SIGNALS:
    void documentChanged();
    void filterChanged();
    void dopeSheetChanged();
    void baseChanged();
    /// Whatever a view draws of the document may have changed. The lists here are up to date.
    void contentChanged();

private:
    struct Row
    {
        QString label;
        QString key; // outlives changes to the clip
        int depth = 0;
        QList<Editing::CurveId> curves = {};
        bool expandable = false;
        bool expanded = false;

        bool operator==(const Row &) const = default;
    };

    QString keyOf(Editing::CurveId id) const;
    bool passes(Editing::CurveId id, const QStringList &words) const;
    QList<Editing::CurveId> shownOf(QList<Editing::CurveId> ids) const;
    QList<Row> makeRows(const QList<Editing::CurveId> &ids) const;
    void readSelection();
    void rebuild();
    /// Keys that go out of sight must not stay selected, where Delete would reach them.
    void rebuildAndDeselect();
    void deselectHidden();
    void refreshRows();

    Editing::ClipDocument *m_blank = new Editing::ClipDocument(this);
    Editing::ClipDocument *m_document = nullptr;
    QString m_filter;
    bool m_selectedNodeOnly = false;
    QColor m_base = Qt::white;
    QSet<QString> m_hidden;
    bool m_dopeSheet = false;
    /// The rows that are not as they start, which is open for curves and folded in the dope sheet.
    std::array<QSet<QString>, 2> m_toggled;
    QList<Row> m_rows;
    QList<Editing::CurveId> m_shown; // ascending
    QString m_currentRow;
    Editing::CurveId m_currentCurve;
};

} // namespace ClipKit::Qml
