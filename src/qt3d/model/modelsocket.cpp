#include "qt3d/model/modelsocket.h"

#include "model/modelinstance.h"
#include "model/modelloader.h"
#include "model/modelmembers.h"

#include <Qt3DCore/QTransform>
#include <QtCore/QPointer>

namespace ClipKit {

class Q_DECL_HIDDEN ModelSocket::Part : public ModelPart
{
public:
    explicit Part(ModelSocket *socket) : ModelPart(socket), m_socket(socket)
    {
        socket->addComponent(m_transform);
    }

    using ModelPart::findModelAgain;

private:
    const QObject *culprit() const override { return m_socket; }
    void follow() override
    {
        const std::optional<Placement> shown = placement();
        if (!shown)
            return;
        if (!std::exchange(m_hasMoved, true)
            && m_socket->componentsOfType<Qt3DCore::QTransform>().size() > 1) {
            Internal::ModelLoader::of(*knownModel())
                .warn("a ModelSocket has its own Transform; put yours on an Entity in it",
                      m_socket);
        }
        // QTransform::setMatrix() loses a mirror image.
        const QPointer<Qt3DCore::QTransform> transform = m_transform;
        if (transform)
            transform->setScale3D(shown->scale);
        if (transform)
            transform->setRotation(shown->rotation);
        if (transform)
            transform->setTranslation(shown->translation);
    }

    ModelSocket *m_socket;
    QPointer<Qt3DCore::QTransform> m_transform = new Qt3DCore::QTransform;
    bool m_hasMoved = false;
};

ModelSocket::ModelSocket(Qt3DCore::QNode *parent) : m_part(new Part(this))
{
    connect(m_part, &ModelPart::nodeChanged, this, &ModelSocket::nodeChanged);
    connect(this, &QNode::parentChanged, m_part, [this] { m_part->findModelAgain(); });
    setParent(parent);
}

QVariant ModelSocket::node() const
{
    return m_part->node();
}

void ModelSocket::setNode(const QVariant &node)
{
    m_part->setNode(node);
}

} // namespace ClipKit
