#pragma once

#include "model/modelinstance.h"
#include "model/modelmembers.h"

namespace ClipKit::Internal {

/// Tells a socket, which is its parent, where its node is.
class SocketPart : public ModelPart
{
public:
    using ModelPart::findModelAgain;
    using ModelPart::ModelPart;

private:
    /// In the model's space.
    virtual void moveTo(const Placement &placement) = 0;

    const QObject *culprit() const override { return parent(); }
    void follow() override
    {
        if (index() >= 0)
            moveTo(Placement::fromMatrix(worldOf(knownModel()->pose(), index()).toMatrix()));
    }
};

} // namespace ClipKit::Internal
