#pragma once

#include <QtCore/qglobal.h>

#ifdef CLIPKIT_BUILDING_CORE
#define CLIPKIT_CORE_EXPORT Q_DECL_EXPORT
#else
#define CLIPKIT_CORE_EXPORT Q_DECL_IMPORT
#endif
