#pragma once

#include "playback/body/poseholder.h"
#include "playback/body/propertybody.h"
#include "playback/player/clock.h"

#include <QtCore/QBasicTimer>

#include <map>

namespace ClipKit::Internal {

/// Lets constraints work on the entities, joints or Qt Quick 3D nodes below an object, which stands
/// for the model. Whatever moves those, the constraints follow in the same frame.
class ObjectTree : public QObject, public PoseHolder, private FrameEnd
{
    Q_OBJECT

public:
    /// It deletes itself along with the root, or once it has no constraints.
    static ObjectTree *of(QObject *root);
    ~ObjectTree() override;

    /// The node's index if it is given as one of the objects, and otherwise the same.
    QVariant resolve(const QVariant &node) const;

private Q_SLOTS:
    void request();
    void lookAgain();

private:
    /// A property that constraints may change.
    struct Driven
    {
        /// Null if the object has none.
        std::shared_ptr<PropertyBody> body = {};
        /// Without the constraints, and as it was left with them.
        Body::Numbers animated = {};
        Body::Numbers left = {};

        /// Takes in what others have done to it.
        void read();
    };
    /// A node that some constraint reads.
    struct Link
    {
        Driven location;
        Driven rotation;
        TargetProperty scale;
    };

    explicit ObjectTree(QObject *root) : m_root(root) { }

    void timerEvent(QTimerEvent * /*event*/) override { lookAgain(); }
    void poseWritten() override { }
    void constraintsChanged() override { request(); }
    void frameHasEnded() override;
    Affine placeInScene() override;

    void findNodes();
    void link(int node);
    void follow(const TargetProperty &property);
    void read();
    void write(const Pose &pose);

    QPointer<QObject> m_root;
    const QObject *m_key = m_root;
    /// By their index in the rig.
    QList<QPointer<QObject>> m_objects;
    std::map<int, Link> m_links;
    QBasicTimer m_retry;
    /// The last frame whose time the constraints have been given.
    quint64 m_frame = 0;
    bool m_hasNodes = false;
    bool m_isLoading = false;
    bool m_isDue = false;
    bool m_isWriting = false;
};

} // namespace ClipKit::Internal
