#include "model/modelstate.h"

#include "model/shading.h"
#include "playback/player/playback.h"

#include <ClipKit/ClipPlayer>

namespace ClipKit::Internal {

ModelState::ModelState(ModelInstance &instance) : m_instance(instance) { }

ModelState::~ModelState()
{
    for (ModelMember *member : std::as_const(members))
        member->m_model = nullptr;
}

int ModelState::find(const QVariant &node, const QObject *culprit)
{
    return m_nodes.find(m_model.rig(), node,
                        [&](const QString &text) { loader().warn(text, culprit); });
}

QString ModelState::nameOf(int node) const
{
    return node < 0 ? QString() : m_model.rig().channelNode(node);
}

Model::Material ModelState::shownMaterial(int index, int node) const
{
    const auto own = m_materials.find({index, node});
    Model::Material material = own == m_materials.end() ? m_instance.material(index) : own->second;
    m_expressions.applyTo(material, index, m_model);
    return material;
}

QList<bool> ModelState::hiddenNodes() const
{
    return withAllBelow(m_model.rig(), m_hiddenNodes);
}

void ModelState::setRest(size_t first, std::span<const float> numbers)
{
    m_instance.setRest(first, numbers);
}

void ModelState::setExpression(const QString &name, float weight)
{
    m_expressions.set(m_model, name, weight);
    materialsChanged = materialsChanged || m_expressions.hasLooks();
    poseWritten();
}

bool ModelState::replaceModel(const Model &model)
{
    if (model.isSharedWith(m_model))
        return true;
    const QPointer<ModelState> self(this);
    m_instance.dropDrawing();
    m_model = model;
    m_instance.setRig(model.rig());
    m_materials.clear();
    m_looks.clear();
    m_expressions = {};
    adoptAvatar();
    m_hiddenNodes = model.parts().hiddenNodes;
    fieldsOfView.clear();
    for (const Model::Camera &camera : model.parts().cameras)
        fieldsOfView.insert(camera.index, camera.fieldOfView);
    poseWritten();
    for (ModelMember *member : std::as_const(members))
        member->adopt();
    for (const QPointer<ModelMember> &member :
         QList<QPointer<ModelMember>>(members.begin(), members.end())) {
        if (self && member)
            member->announceDefaults();
    }
    if (self && loader().announce("nodeNamesChanged"))
        settle();
    return self;
}

void ModelState::adoptAvatar()
{
    m_avatar.reset();
    if (AvatarMotion::isNeededBy(m_model)) {
        m_avatar =
            std::make_unique<AvatarMotion>(m_model, [this](const QString &name, float weight) {
                if (m_expressions.setGazed(m_model, name, weight) && m_expressions.hasLooks())
                    materialsChanged = true;
            });
        m_avatar->setSwinging(m_swings);
    }
    m_instance.setLastConstraint(m_avatar.get());
    m_hasRefusedGaze = false;
    passOnGaze();
}

void ModelState::setGaze(std::optional<QVector3D> point)
{
    if (point && !std::isfinite(point->lengthSquared())) {
        if (!std::exchange(m_hasRefusedGaze, true))
            loader().warn(QStringLiteral("gaze must be finite"));
    } else if (std::exchange(m_gaze, point) != point) {
        passOnGaze();
        loader().announce("gazeChanged");
    }
}

void ModelState::passOnGaze()
{
    if (m_avatar)
        m_avatar->setGazePoint(m_gaze);
    if (m_gaze && !m_model.isNull() && !m_model.parts().eyes
        && !std::exchange(m_hasRefusedGaze, true))
        loader().warn(QStringLiteral(
            "gaze needs a VRM avatar that says how its eyes move; a LookAt turns any node"));
}

void ModelState::playAnimation()
{
    constexpr double Fade = 0.2;
    const bool wantsNone = m_animation.toString().isEmpty();
    if (m_model.isNull() || (wantsNone && !m_player))
        return;
    // It outlasts the fade, and then leaves the pose to others.
    AnimationClip rest;
    rest.setLength(Fade + 0.05);
    const Result<CompiledClip> clip =
        wantsNone ? CompiledClip::compile(rest) : m_instance.compiledClip(m_animation);
    for (const Diagnostic &diagnostic : clip.diagnostics())
        loader().warn(diagnostic.message);
    if (!clip)
        return;
    if (!m_player) {
        m_player = std::make_unique<ClipPlayer>();
        Playback::of(*m_player).setFace(loader().face());
        m_player->setTarget(loader().face());
        m_player->setCrossFade(Fade);
    }
    m_player->setLoops(ClipPlayer::Infinite); // for the one that fades out, too
    m_player->setClip(*clip);
    if (wantsNone)
        m_player->setLoops(1);
    m_player->setRunning(true);
}

void ModelState::poseWritten()
{
    m_boundsAreKnown = m_isExpressed = false;
    m_poseIsNew = true;
    m_instance.redraw();
    if (isWatched || m_boundsWereRead || !members.isEmpty())
        settleLater();
}

void ModelState::lookChanged(bool &part)
{
    part = true;
    m_instance.redraw();
}

void ModelState::settleLater()
{
    m_isDue = true;
    if (waitForFrameEnd() || std::exchange(m_isPosted, true))
        return;
    const auto settleNow = [this] {
        m_isPosted = false;
        settle();
    };
    QMetaObject::invokeMethod(this, settleNow, Qt::QueuedConnection);
}

void ModelState::settle()
{
    if (!std::exchange(m_isDue, false))
        return;
    const QPointer<ModelState> self(this);
    const bool isNew = std::exchange(m_poseIsNew, false);
    for (qsizetype i = 0; self && i < members.size(); ++i)
        members[i]->follow();
    if (self && isNew && std::exchange(m_boundsWereRead, false))
        loader().announce("boundsChanged");
    if (self && isNew && isWatched)
        loader().announce("poseChanged");
}

const Box &ModelState::bounds()
{
    m_boundsWereRead = true;
    if (!std::exchange(m_boundsAreKnown, true)) {
        m_bounds = {};
        for (const QVector3D vertex : m_model.verticesAt(m_instance.pose()))
            m_bounds.add(vertex);
        if (m_bounds.isEmpty())
            m_bounds.add(QVector3D());
    }
    return m_bounds;
}

} // namespace ClipKit::Internal
