#pragma once

#include <ClipKit/Global>

#ifdef CLIPKIT_BUILDING_QML
#define CLIPKIT_QML_EXPORT CLIPKIT_EXPORTED
#else
#define CLIPKIT_QML_EXPORT CLIPKIT_IMPORTED
#endif
