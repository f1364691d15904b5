#pragma once

#include "clip/animationclip.h"

#include <QtCore/QUrl>

#include <memory>

namespace ClipKit {
struct ClipFile;
}

namespace ClipKit::Qml {

/// The file behind a clip's `source`. It is read once, however often the clip is rebuilt.
class ClipSource
{
public:
    /// `url` is absolute. An index of 0 or more wins over a name; with neither, it is the first.
    Result<AnimationClip> clip(const QUrl &url, QString name, int index);
    void forget() { m_file.reset(); }

private:
    std::shared_ptr<const Result<ClipFile>> m_file;
};

} // namespace ClipKit::Qml
