#pragma once

#include <QtCore/QString>

namespace ClipKit::EditorApp {

/// Why no mesh can be drawn here, or an empty string. With a fault, Qt Quick is switched to its
/// software backend. Call it before the first window is made.
QString prepareGraphics();

/// A missing or broken driver can end the process that asks for it, so prepareGraphics() has a
/// second copy of the program try. That copy must return runGraphicsProbe() from main().
bool isGraphicsProbe();
int runGraphicsProbe();

} // namespace ClipKit::EditorApp
