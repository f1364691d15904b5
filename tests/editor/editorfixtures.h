#pragma once

#include "editor/clipdocument.h"
#include "support/testing.h"

#include <ClipKit/TypedKeys>
#include <QtCore/QDirIterator>

using namespace ClipKit;
using namespace ClipKit::Internal::Editing;

namespace Testing {

constexpr CurveId X{0, 0};
constexpr CurveId Y{0, 1};
constexpr CurveId Z{0, 2};

/// Three curves that never meet, each with keys at 0, 1, 2 and 3 s.
inline AnimationClip hopClip()
{
    return {channelFromArrays("Location", ChannelType::Vector3D, {0, 1, 2, 3},
                              {0, 5, -4, 1, 7, -3, 3, 6, -2, 2, 5, -4})};
}

inline Channel turnChannel(const QList<QVector3D> &angles)
{
    QList<ChannelKey> keys;
    for (const QVector3D &each : angles)
        keys.append({double(keys.size()), QQuaternion::fromEulerAngles(each)});
    return channelFromKeys("Rotation", ChannelType::Quaternion, keys);
}

inline QList<KeyFrame> keysOf(const ClipDocument &document, CurveId id)
{
    return document.clip().channels()[id.channel].components()[id.component].keyFrames();
}

inline QList<float> timesOf(const ClipDocument &document, CurveId id)
{
    QList<float> times;
    for (const KeyFrame &key : keysOf(document, id))
        times.append(key.time());
    return times;
}

/// In degrees.
inline double angleBetween(const ChannelValue &rotation, QVector3D eulerAngles)
{
    const ChannelValue other = QQuaternion::fromEulerAngles(eulerAngles);
    return qRadiansToDegrees(Internal::distanceBetween(rotation.numbers(), other.numbers(), true));
}

/// The slope of the played curve just before (-1) or after (1) a time.
inline double slopeBeside(const ClipDocument &document, CurveId id, double time, int direction)
{
    const Channel &channel = document.clip().channels()[id.channel];
    const double step = direction * 1e-5;
    return (channel.valueAt(time + 2 * step)[id.component]
            - channel.valueAt(time + step)[id.component])
        / step;
}

/// Copies the examples into the folder, and returns the gallery's folder there.
inline QString copyOfGallery(const QString &folder)
{
    const QDir examples(fixturePath("../examples"));
    for (QDirIterator files(examples.path(), QDir::Files, QDirIterator::Subdirectories);
         files.hasNext();) {
        const QFileInfo copy(QDir(folder).filePath(examples.relativeFilePath(files.next())));
        QDir().mkpath(copy.path());
        QFile::copy(files.filePath(), copy.filePath());
    }
    return folder + "/gallery";
}

} // namespace Testing

using namespace Testing;
