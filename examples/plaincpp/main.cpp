// A hopping cube, with no QML.

#include <ClipKit/ChannelBuilder>
#include <ClipKit/ClipAnimator>
#include <ClipKit/ClipNode>

#include <Qt3DCore/QEntity>
#include <Qt3DCore/QTransform>
#include <Qt3DExtras/QCuboidMesh>
#include <Qt3DExtras/QPhongMaterial>
#include <Qt3DExtras/Qt3DWindow>
#include <Qt3DRender/QCamera>
#include <QtGui/QGuiApplication>

int main(int argc, char **argv)
{
    const QGuiApplication application(argc, argv);

    const ClipKit::AnimationClip hop{
        ClipKit::Vector3DChannel("Location")
            .key(0, {-2, 0, 0})
            .key(0.6, {0, 2, 0}, QEasingCurve::OutBounce)
            .key(1.8, {2, 0, 0})
            .key(3, {-2, 0, 0}),
        ClipKit::QuaternionChannel("Rotation")
            .key(0, {})
            .key(1.8, QQuaternion::fromEulerAngles(0, 45, -90))
            .key(3, {}),
    };

    Qt3DExtras::Qt3DWindow window;
    window.camera()->lens()->setPerspectiveProjection(45, 4.0F / 3, 0.1F, 100);
    window.camera()->setPosition({0, 3, 8});
    window.camera()->setViewCenter({0, 1, 0});

    auto *root = new Qt3DCore::QEntity;
    auto *cube = new Qt3DCore::QEntity(root);
    cube->addComponent(new Qt3DCore::QTransform);
    cube->addComponent(new Qt3DExtras::QCuboidMesh);
    cube->addComponent(new Qt3DExtras::QPhongMaterial);
    window.setRootEntity(root);

    const auto clip = ClipKit::createClip(hop);
    if (!clip) {
        qCritical().noquote() << clip.errorString();
        return 1;
    }
    auto *animator = new ClipKit::ClipAnimator;
    animator->setClip(*clip);
    animator->setLoopCount(ClipKit::ClipAnimator::Infinite);
    animator->start();
    cube->addComponent(animator);

    window.show();
    return QGuiApplication::exec();
}
