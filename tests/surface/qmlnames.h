#pragma once

#include <QtCore/QStringList>

namespace Testing {

/// What the installed public modules offer, as "Module Type", "Module Type.property",
/// "Module Type.EnumValue" and "Module Type.methodOrSignal()". It leaves out what a type inherits
/// from Qt, the signals of property changes, and private slots.
QStringList qmlNames(const QString &importPath);

} // namespace Testing
