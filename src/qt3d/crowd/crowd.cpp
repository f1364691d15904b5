#include "qt3d/crowd/crowd.h"

#include "model/crowd/crowdstate.h"
#include "qt3d/crowd/instancebuffer.h"
#include "qt3d/model/drawing.h"

namespace ClipKit {

using namespace Internal;

namespace {

/// One for all the crowds of a scene that have these frames.
std::shared_ptr<DataTexture> textureOf(const std::shared_ptr<const BakedClips> &baked,
                                       SharedScene &scene)
{
    const auto create = [&] {
        // The scene may go first, and take the texture with it.
        const QPointer texture =
            new DataTexture(baked->texels(), baked->texelCount(), scene.owner());
        return std::shared_ptr<DataTexture>(texture.data(),
                                            [texture](DataTexture *) { delete texture.data(); });
    };
    const auto shared =
        sharedWork<std::shared_ptr<DataTexture>>(std::pair(baked, scene.owner()->id()), create);
    return {shared, shared->value().get()};
}

} // namespace

class Q_DECL_HIDDEN Crowd::Private : public SceneMember
{
public:
    explicit Private(Crowd *crowd)
        : SceneMember(crowd, ModelLoader::of(*crowd)), m_state(CrowdState::of(*crowd))
    {
    }
    ~Private() override { Private::leave(); }

    void leave() override
    {
        m_drawing.reset();
        m_owner.reset();
        m_texture.reset();
        m_baked.reset();
    }

private:
    void update(SharedScene &scene) override
    {
        if (m_state.model.isNull())
            return;
        Instances &instances = m_state.instances;
        if (!m_drawing) {
            Qt3DCore::QNode *owner = m_owner.emplace();
            const auto attributes =
                m_places.createAttributes(owner) + m_plays.createAttributes(owner);
            owner->setParent(entity());
            m_drawing.emplace(entity(), scene.share(m_state.model, m_state.loader()), attributes);
        }
        if (std::exchange(m_baked, m_state.baked) != m_state.baked) {
            const auto old = std::exchange(m_texture, textureOf(m_baked, scene));
            m_drawing->setPoses(m_texture.get(), m_baked->layout());
        }
        m_plays.send();
        if (m_places.send())
            instances.measure();
        m_drawing->setInstanceCount(instances.count());
        m_drawing->setBounds(instances.bounds(m_baked->reach()));
        m_drawing->setClock(instances.clock());
        if (m_drawing->blends())
            m_drawing->sortBlended(viewpoint(), {});
    }

    CrowdState &m_state;
    InstanceBuffer m_places{m_state.instances.places,
                            Qt3DCore::QAttribute::Float,
                            {"instancePosition", "instanceRotation", "instanceScale"}};
    InstanceBuffer m_plays{m_state.instances.plays,
                           Qt3DCore::QAttribute::UnsignedInt,
                           {"instanceTrack0", "instanceTrack1", "instanceTrack2", "instanceFades"}};
    std::optional<OwnedNode<Qt3DCore::QNode>> m_owner;
    std::shared_ptr<const BakedClips> m_baked;
    std::shared_ptr<DataTexture> m_texture;
    std::optional<Drawing> m_drawing;
};

Crowd::Crowd(Qt3DCore::QNode *parent)
    : QEntity(parent), ModelCrowd(this), m_drawn(std::make_unique<Private>(this))
{
}

Crowd::~Crowd() = default;

void Crowd::redraw()
{
    m_drawn->requestUpdate();
}

void Crowd::dropDrawing()
{
    m_drawn->leave();
}

} // namespace ClipKit
