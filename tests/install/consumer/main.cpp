#include <ClipKit/ChannelBuilder>
#include <ClipKit/ClipData>

#include <Qt3DAnimation/QAnimationClip>
#include <QtGui/QGuiApplication>
#include <QtQml/QQmlComponent>
#include <QtQml/QQmlEngine>

// Succeeds if the installed libraries and the installed QML modules make the same clip.
int main(int argc, char **argv)
{
    const QGuiApplication application(argc, argv);
    QQmlEngine engine;
    engine.addImportPath(IMPORT_PATH);
    QQmlComponent component(&engine);
    component.setData(R"(import ClipKit.Qt3D
        AnimationClip { Vector2DChannel { name: "a"; Vector2DKeyFrame { time: 1; value: Qt.vector2d(2, 3) } } })",
                      {});
    const std::unique_ptr<QObject> root(component.create());
    const auto *node = qobject_cast<Qt3DAnimation::QAnimationClip *>(root.get());
    if (!node) {
        qCritical().noquote() << component.errorString();
        return 1;
    }
    const auto data = ClipKit::toClipData({ClipKit::Vector2DChannel("a").key(1, {2, 3})});
    return data && node->clipData() == *data ? 0 : 1;
}
