#pragma once

#include <ClipKit/Global>

#include <Qt3DCore/QEntity>
#include <QtCore/QVariant>

#include <memory>

namespace ClipKit {

/// An entity inside a ModelEntity that moves as a child of one of its nodes would. It brings its
/// own transform.
class CLIPKIT_QT3D_EXPORT ModelSocket : public Qt3DCore::QEntity
{
    Q_OBJECT
    Q_PROPERTY(QVariant node READ node WRITE setNode NOTIFY nodeChanged)

public:
    explicit ModelSocket(Qt3DCore::QNode *parent = nullptr);
    ~ModelSocket() override;

    /// A name, a path or an index.
    QVariant node() const;
    void setNode(const QVariant &node);

Q_SIGNALS:
    void nodeChanged();

private:
    struct Private;

    void attachLater();
    void attach();
    void follow();
    /// The default logs a warning in the category "clipkit.model".
    virtual void warn(const QString &message) const;

    std::unique_ptr<Private> d;
};

} // namespace ClipKit
