clipkit_add_library(Qt3DQml)
target_link_libraries(ClipKitQt3DQml PUBLIC ClipKit::Qml ClipKit::Qt3D)

clipkit_qml_sources(ClipKitQt3DQml
    animationclipnode.cpp
    animationclipnode.h
    autochannelmapper.cpp
    autochannelmapper.h
)

add_subdirectory(quick)

clipkit_add_qml_module(Qt3DQml ClipKit.Qt3D
    DEPENDENCIES Qt3D.Core IMPORTS ClipKit Qt3D.Animation)
