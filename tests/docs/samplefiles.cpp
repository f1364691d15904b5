#include "docs/samplefiles.h"

#include "install/user.h"

#include <ClipKit/ChannelBuilder>
#include <ClipKit/ClipFile>

namespace Testing {

QString folderWithSampleFiles(const QString &name)
{
    const QString folder = freshFolder("docs/" + name);
    const auto nod = [](const QString &title, double seconds) {
        ClipKit::AnimationClip clip{ClipKit::QuaternionChannel("Rotation")
                                        .node("Head")
                                        .key(0, {})
                                        .key(seconds, QQuaternion::fromEulerAngles(30, 0, 0))};
        clip.setName(title);
        return clip;
    };
    const ClipKit::AnimationClip slide{ClipKit::NumberChannel("x").key(0, 0).key(1, 300)};
    const ClipKit::Diagnostics problems =
        ClipKit::writeClipFile(folder + "/robot.glb", {{nod("Run", 1), nod("Walk", 2)}})
        + ClipKit::writeClipFile(folder + "/slide.clipkit", {{slide}})
        + ClipKit::writeClipFile(folder + "/slide.clippack", {{slide}})
        + ClipKit::writeClipFile(
            folder + "/capture.bvh",
            {ClipKit::readClipFile(fixturePath("../examples/models/pip.glb"))->clips.first(1)});
    if (hasErrors(problems))
        QTest::qFail(qPrintable(errorString(problems)), __FILE__, __LINE__);
    QFile::copy(fixturePath("formats/data/wave.anim"), folder + "/jump.anim");
    for (const QString model : {"/arm.csv", "/car.glb", "/pip.glb"})
        QFile::copy(fixturePath("../examples/models" + model), folder + model);
    QFile::copy(fixturePath("docs/bounce.qml"), folder + "/bounce.qml");
    return folder;
}

} // namespace Testing
