// Builds a clip from a recording and plays it. It prints where the cube came to rest.

#include <ClipKit/ChannelBuilder>
#include <ClipKit/ClipNode>
#include <ClipKit/Mapper>
#include <ClipKit/Simplify>

#include <QGuiApplication>
#include <Qt3DAnimation/QAnimationAspect>
#include <Qt3DAnimation/QClipAnimator>
#include <Qt3DCore/QEntity>
#include <Qt3DCore/QTransform>
#include <Qt3DExtras/QCuboidMesh>
#include <Qt3DExtras/QPhongMaterial>
#include <Qt3DExtras/Qt3DWindow>
#include <Qt3DRender/QCamera>

static ClipKit::Result<ClipKit::AnimationClip> recordedThrow()
{
    ClipKit::Vector3DChannel location("Location");
    ClipKit::QuaternionChannel rotation("Rotation");
    for (int frame = 0; frame <= 100; ++frame) {
        const float time = float(frame) / 100;
        location.key(time, {2 * time, 5 * time - 4 * time * time, 0});
        rotation.key(time, QQuaternion::fromEulerAngles(0, 40 * time, 0));
    }
    return ClipKit::simplified(ClipKit::AnimationClip{location, rotation});
}

int main(int argc, char **argv)
{
    const QGuiApplication application(argc, argv);
    const auto clip = recordedThrow();
    if (!clip)
        qFatal("%s", qPrintable(clip.errorString()));

    Qt3DExtras::Qt3DWindow window;
    window.registerAspect(new Qt3DAnimation::QAnimationAspect);
    window.camera()->setPosition({0, 2, 12});
    window.camera()->setViewCenter({});

    auto *root = new Qt3DCore::QEntity;
    auto *cube = new Qt3DCore::QEntity(root);
    auto *body = new Qt3DCore::QTransform;
    cube->addComponent(body);
    cube->addComponent(new Qt3DExtras::QCuboidMesh);
    cube->addComponent(new Qt3DExtras::QPhongMaterial);

    auto *animator = new Qt3DAnimation::QClipAnimator;
    animator->setClip(*ClipKit::createClip(*clip));
    animator->setChannelMapper(*ClipKit::createMapper(*clip, cube));
    animator->start();
    cube->addComponent(animator);
    QObject::connect(animator, &Qt3DAnimation::QClipAnimator::runningChanged, &application,
                     &QGuiApplication::quit, Qt::QueuedConnection);

    window.setRootEntity(root);
    window.resize(640, 400);
    window.show();
    QGuiApplication::exec();
    qInfo() << "ended at" << body->translation() << qRound(body->rotationY());
}
