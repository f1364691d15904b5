#pragma once

#include <QtCore/qglobal.h>

#ifdef CLIPKIT_BUILDING_EDITOR
#define CLIPKIT_EDITOR_EXPORT Q_DECL_EXPORT
#else
#define CLIPKIT_EDITOR_EXPORT Q_DECL_IMPORT
#endif
