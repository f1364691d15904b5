#pragma once

#include "tools/editor/rig/posedmodel.h"

#include <QtCore/QAbstractListModel>

namespace ClipKit::EditorApp {

/// A rig's nodes as the rows of a tree. A search keeps the matches and what they hang from.
class NodeTree : public QAbstractListModel
{
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The session has it.")
    Q_PROPERTY(QString search MEMBER m_search NOTIFY searchChanged)
    Q_PROPERTY(int selectedRow READ selectedRow NOTIFY selectedRowChanged)

public:
    enum Role { Node = Qt::UserRole, Label, Depth, Expandable, Expanded, Joint, Animated, Matches };

    explicit NodeTree(PosedModel &rig);

    int selectedRow() const { return int(m_rows.indexOf(m_rig.selected())); }
    Q_INVOKABLE void setExpanded(int node, bool expanded);
    /// Selects it. With Ctrl held it joins or leaves the others, and Shift takes in the rows
    /// between.
    Q_INVOKABLE void click(int node);
    /// Selects the next row that matches the search, or with a negative direction the previous.
    Q_INVOKABLE void step(int direction);
    /// Unless the selected node matches already.
    Q_INVOKABLE void selectFirstMatch();

    int rowCount(const QModelIndex &parent) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    QHash<int, QByteArray> roleNames() const override;

Q_SIGNALS:
    void searchChanged();
    void selectedRowChanged();

private:
    bool matches(int node) const;
    void readModel();
    void rebuild();
    void refreshRows();
    void revealSelected();

    PosedModel &m_rig;
    QString m_search;
    QSet<int> m_folded;
    QSet<int> m_parents;
    QList<int> m_depths;
    QList<int> m_rows;
};

} // namespace ClipKit::EditorApp
