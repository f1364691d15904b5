clipkit_add_library(Qt3DQml)
target_link_libraries(ClipKitQt3DQml PUBLIC ClipKitQml ClipKit::Qt3D)

clipkit_qml_sources(ClipKitQt3DQml
    animationclipnode.cpp
    animationclipnode.h
    animatorelements.cpp
    animatorelements.h
    autochannelmapper.cpp
    autochannelmapper.h
    keyframechannels.cpp
    keyframechannels.h
)
clipkit_startup_source(ClipKitQt3DQml portnodes.cpp)
clipkit_startup_source(ClipKitQt3DQml scriptnames.cpp)

add_subdirectory(model)

clipkit_add_qml_module(Qt3DQml ClipKit.Qt3D
    IMPORTS ClipKit.Qt3D.ScriptNames ClipKit Qt3D.Core Qt3D.Animation ClipKit.Qt3D.ScriptNames)

# For tools, which cannot see what scriptnames.cpp registers.
set(script_names "${QT_QML_OUTPUT_DIRECTORY}/ClipKit/Qt3D/ScriptNames")
file(CONFIGURE OUTPUT "${script_names}/qmldir" CONTENT "module ClipKit.Qt3D.ScriptNames\n")
clipkit_add_plain_module(ClipKitQt3DQml ClipKit/Qt3D/ScriptNames qmldir)
