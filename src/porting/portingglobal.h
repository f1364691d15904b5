#pragma once

#include <QtCore/QtGlobal>

// This folder is built into the library of the QML module, since Core does not link Qt Qml.
#ifdef CLIPKIT_BUILDING_QML
#define CLIPKIT_PORTING_EXPORT Q_DECL_EXPORT
#else
#define CLIPKIT_PORTING_EXPORT Q_DECL_IMPORT
#endif
