pragma Singleton

import QtQuick

// Qt.vector3d(), `value.y: 2` and colour literals work only once QtQuick has been imported somewhere.
// A qmldir's `depends` does not import it, and its `import` would hide Qt3D.Core's Transform. But
// QML loads a module's singletons before it compiles a file that imports the module. This one has
// a name that no file can spell, and is never created.
QtObject {}
