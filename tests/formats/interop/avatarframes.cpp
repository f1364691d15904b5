// Usage: clipkit-avatar-frames AVATAR.vrm MOTION
// Prints as JSON how the avatar plays that at 60 Hz, with a changing face and gaze, for avatar.mjs.
#include "model/modelstate.h"

#include <ClipKit/ClipFile>
#include <ClipKit/ClipPlayer>
#include <ClipKit/ModelFile>
#include <ClipKit/Retarget>

#include <QtCore/QCoreApplication>
#include <QtCore/QJsonArray>
#include <QtCore/QJsonDocument>
#include <QtCore/QJsonObject>

using namespace ClipKit;

namespace {

class Avatar : public QObject, public ModelInstance
{
    Q_OBJECT

public:
    Avatar() : ModelInstance(this) { }

Q_SIGNALS:
    void nodeNamesChanged();
    void statusChanged();
    void gazeChanged();
};

QJsonArray listOf(QVector3D vector)
{
    return {vector.x(), vector.y(), vector.z()};
}

QJsonArray nodesOf(const Pose &pose)
{
    QJsonArray nodes;
    for (int node = 0; node < pose.rig().nodeCount(); ++node) {
        const auto [at, q, size] = pose.placement(node);
        QJsonArray weights;
        for (const float weight : pose.weights(node))
            weights.append(weight);
        nodes.append(QJsonObject{{"translation", listOf(at)},
                                 {"rotation", QJsonArray{q.scalar(), q.x(), q.y(), q.z()}},
                                 {"weights", weights}});
    }
    return nodes;
}

QJsonArray materialsOf(const Avatar &avatar)
{
    QJsonArray materials;
    for (int index = 0; index < avatar.model().parts().materials.size(); ++index) {
        const Model::Material shown = Internal::ModelState::of(avatar).shownMaterial(index, -1);
        const Model::Texture &map = shown.textures[Model::BaseColorMap];
        materials.append(listOf(shown.baseColor.toVector3D())
                         << map.offset.x() << map.offset.y() << map.scale.x() << map.scale.y());
    }
    return materials;
}

} // namespace

int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    const Result<Model> model = readModelFile(QCoreApplication::arguments().value(1));
    const Result<ClipFile> file = readClipFile(QCoreApplication::arguments().value(2));
    const Result<AnimationClip> clip = model && file
        ? retargeted(file->clips.value(0), model->rig())
        : model.diagnostics() + file.diagnostics();
    if (!clip) {
        qCritical().noquote() << clip.errorString();
        return 1;
    }
    Avatar avatar;
    avatar.setModel(*model);
    AnimationClip bones = *clip;
    QList<Channel> channels = bones.channels();
    channels.removeIf([](const Channel &channel) { return channel.node().isEmpty(); });
    bones.setChannels(channels);
    ClipPlayer player;
    player.setTarget(&avatar);
    player.setClip(bones);
    player.start();
    QJsonArray frames;
    for (int frame = 0; frame < 60 * bones.length(); ++frame) {
        player.advance(frame == 0 ? 0 : 1.0 / 60);
        QJsonObject weights;
        for (const Model::Expression &expression : model->parts().expressions) {
            if (expression.group == Model::Expression::Gaze)
                continue;
            const auto weight =
                float(std::max(0.0, std::sin(0.02 * frame * double(weights.size() + 1))));
            Internal::ModelState::of(avatar).setExpression(expression.name, weight);
            weights.insert(expression.name, weight);
        }
        const QVector3D gaze(float(3 * std::sin(0.05 * frame)), float(1.5 + std::sin(0.08 * frame)),
                             float(3 * std::cos(0.05 * frame)));
        if (model->parts().eyes)
            avatar.setGaze(gaze);
        const QJsonArray nodes = nodesOf(avatar.pose());
        frames.append(QJsonObject{{"nodes", nodes},
                                  {"materials", materialsOf(avatar)},
                                  {"expressions", weights},
                                  {"gaze", listOf(gaze)}});
    }
    std::puts(QJsonDocument(frames).toJson(QJsonDocument::Compact).constData());
    return 0;
}

#include "avatarframes.moc"
