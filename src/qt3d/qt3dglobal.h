#pragma once

#include <QtCore/qglobal.h>

#ifdef CLIPKIT_BUILDING_QT3D
#define CLIPKIT_QT3D_EXPORT Q_DECL_EXPORT
#else
#define CLIPKIT_QT3D_EXPORT Q_DECL_IMPORT
#endif
