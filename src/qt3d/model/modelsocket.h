#pragma once

#include <ClipKit/Global>

#include <Qt3DCore/QEntity>
#include <QtCore/QVariant>

namespace ClipKit {

/// An entity inside a ModelEntity that moves as a child of one of its nodes would. It brings its
/// own transform.
class CLIPKIT_QT3D_EXPORT ModelSocket : public Qt3DCore::QEntity
{
    Q_OBJECT
    Q_PROPERTY(QVariant node READ node WRITE setNode NOTIFY nodeChanged)

public:
    explicit ModelSocket(Qt3DCore::QNode *parent = nullptr);

    /// A name, a path or an index.
    QVariant node() const;
    void setNode(const QVariant &node);

Q_SIGNALS:
    void nodeChanged();

private:
    class Part;

    Part *m_part;
};

} // namespace ClipKit
