#pragma once

#include <ClipKit/Global>

// This folder is built into the library of the QML module, since Core does not link Qt Qml.
#ifdef CLIPKIT_BUILDING_QML
#define CLIPKIT_PORTING_EXPORT CLIPKIT_EXPORTED
#else
#define CLIPKIT_PORTING_EXPORT CLIPKIT_IMPORTED
#endif
