add_qml_program(character)

# Where Main.qml looks for it, both on disk and in the resources, whose paths cannot go above their root.
set(root "${PROJECT_SOURCE_DIR}/../../..")
qt_add_resources(character model PREFIX / BASE "${root}" FILES "${root}/examples/models/pip.glb")
