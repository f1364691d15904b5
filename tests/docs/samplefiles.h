#pragma once

#include <QtCore/QString>

namespace Testing {

/// A fresh folder with the files that the pages speak of: robot.glb, slide.clipkit, jump.anim and
/// bounce.qml.
QString folderWithSampleFiles(const QString &name);

} // namespace Testing
