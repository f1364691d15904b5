#pragma once

#include "clip/animationclip.h"
#include "rig/nodetree.h"

#include <QtCore/QHash>
#include <QtCore/QSet>

namespace ClipKit::Internal {

/// The one rule that says which node a channel moves; docs/clips.md states it.
class CLIPKIT_CORE_EXPORT NodeFinder
{
public:
    /// `source` is the rig of the clip whose channels will be asked about, and may be null.
    NodeFinder(NodeTree target, const Rig &source);
    NodeFinder(const Rig &target, const Rig &source);

    /// The error gives the cause, without naming the channel.
    Result<int> find(const Channel &channel);
    /// A node that a user names, by a name or a path.
    Result<int> find(const QString &node);
    /// A rig's node that a user gives by a name, a path or its index. The error names it.
    static Result<int> findIn(const Rig &rig, const QVariant &node);
    /// Whether a node has been found to stand in the place of one of the source's.
    bool isPlaced(int node) const { return m_placed.contains(node); }

private:
    Result<int> findNamed(const QString &node);
    bool needsPlace(int own) const;
    int placeOf(int own);
    Diagnostics doubtsAbout(int own);
    bool hasName(int node, const QString &name) const;
    QList<int> alongPath(int start, const QStringList &path) const;
    QList<int> anywhereBelow(const QStringList &path) const;
    QList<int> matchesOf(const QString &node) const;
    Result<int> findJoint(int index) const;
    QString pathOf(int node) const;

    NodeTree m_tree;
    Rig m_source;

    /// A rig's tree has one more node than the rig, which no channel can move.
    int m_scene = -1;
    bool m_isSource = false;
    bool m_hasNamedJoints = false;
    bool m_hasDoubted = false;
    QHash<QString, QList<int>> m_byName;
    QHash<QString, QList<int>> m_byId;
    QHash<std::pair<int, QString>, QList<int>> m_childrenByName;
    QHash<QString, int> m_sourceNameCounts;
    /// Worked out when first needed.
    QList<int> m_places;
    QSet<int> m_placed;
    /// Each compares the name with all the others.
    int m_suggestionsLeft = 200;
};

} // namespace ClipKit::Internal
