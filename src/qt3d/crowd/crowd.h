#pragma once

#include <ClipKit/ModelCrowd>

#include <Qt3DCore/QEntity>

namespace ClipKit {

/// Draws a ModelCrowd on Qt 3D.
class CLIPKIT_QT3D_EXPORT Crowd : public Qt3DCore::QEntity, public ModelCrowd
{
    Q_OBJECT
    Q_PROPERTY(QUrl source READ source WRITE setSource NOTIFY sourceChanged)
    Q_PROPERTY(
        bool asynchronous READ isAsynchronous WRITE setAsynchronous NOTIFY asynchronousChanged)
    Q_PROPERTY(Status status READ status NOTIFY statusChanged)
    Q_PROPERTY(QString errorString READ errorString NOTIFY errorStringChanged)
    Q_PROPERTY(QStringList animationNames READ animationNames NOTIFY animationNamesChanged)
    Q_PROPERTY(int count READ count WRITE setCount NOTIFY countChanged)
    Q_PROPERTY(bool paused READ isPaused WRITE setPaused NOTIFY pausedChanged)

public:
    enum Status { Null, Ready, Loading, Error };
    Q_ENUM(Status)

    explicit Crowd(Qt3DCore::QNode *parent = nullptr);
    ~Crowd() override;

    Status status() const { return Status(ModelCrowd::status()); }
    Q_INVOKABLE void advance(double seconds) { ModelCrowd::advance(seconds); }

Q_SIGNALS:
    void sourceChanged();
    void asynchronousChanged();
    void statusChanged();
    void errorStringChanged();
    void animationNamesChanged();
    void countChanged();
    void pausedChanged();
    void itemModelChanged();

private:
    class Private;

    void redraw() final;
    void dropDrawing() final;

    std::unique_ptr<Private> m_drawn;
};

} // namespace ClipKit
