#pragma once

#include <QtCore/qglobal.h>

#ifdef CLIPKIT_BUILDING_QML
#define CLIPKIT_QML_EXPORT Q_DECL_EXPORT
#else
#define CLIPKIT_QML_EXPORT Q_DECL_IMPORT
#endif
