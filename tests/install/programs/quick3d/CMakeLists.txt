add_qml_program(quick3d)
clipkit_import_qml(quick3d MODULES ClipKit.Quick3D)
add_pip(quick3d)
