#pragma once

#include <ClipKit/Global>

#include <Qt3DAnimation/QAbstractAnimationClip>
#include <Qt3DAnimation/QClipBlendValue>

#include <memory>

namespace ClipKit {

/// A QClipBlendValue that may be empty, and whose clip may be anywhere, under any blended animator.
class CLIPKIT_QT3D_EXPORT ClipBlendValue : public Qt3DAnimation::QClipBlendValue
{
    Q_OBJECT
    Q_PROPERTY(
        Qt3DAnimation::QAbstractAnimationClip *clip READ clip WRITE setClip NOTIFY clipChanged)

public:
    explicit ClipBlendValue(Qt3DAnimation::QAbstractAnimationClip *clip = nullptr,
                            Qt3DCore::QNode *parent = nullptr);
    ~ClipBlendValue() override;

    Qt3DAnimation::QAbstractAnimationClip *clip() const;
    void setClip(Qt3DAnimation::QAbstractAnimationClip *clip);

Q_SIGNALS:
    void clipChanged(Qt3DAnimation::QAbstractAnimationClip *clip);

protected:
    void connectNotify(const QMetaMethod &signal) override;

private:
    struct State;

    void giveToStock();

    std::unique_ptr<State> m_state;
};

} // namespace ClipKit
