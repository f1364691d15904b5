// Plays on an entity's component, and names nothing of ClipKit::Qt3D that would keep it linked.

#include <ClipKit/ChannelBuilder>
#include <ClipKit/ClipPlayer>

#include <QCoreApplication>
#include <Qt3DCore/QEntity>
#include <Qt3DCore/QTransform>

int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    Qt3DCore::QEntity root;
    auto *body = new Qt3DCore::QTransform(&root);
    auto *entity = new Qt3DCore::QEntity(&root);
    entity->addComponent(body);

    ClipKit::ClipPlayer player;
    player.setTarget(entity);
    player.setClip(*ClipKit::CompiledClip::compile(
        ClipKit::AnimationClip{ClipKit::Vector3DChannel("Location").key(0, {}).key(1, {1, 2, 3})}));
    player.seek(1);
    qInfo() << "ended at" << body->translation();
}
