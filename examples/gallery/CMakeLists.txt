add_executable(clipkit-gallery main.cpp)
clipkit_configure(clipkit-gallery)
clipkit_import_qml(clipkit-gallery)
target_link_libraries(clipkit-gallery PRIVATE Qt6::Quick)

# A new page only has to be put in pages/.
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.qml *.png)
if(NOT CLIPKIT_FORMATS)
    list(FILTER files EXCLUDE REGEX "^pages/[78]") # the editor's, and those with a model
endif()
if(NOT CLIPKIT_QUICK3D)
    list(FILTER files EXCLUDE REGEX "^pages/8[23]")
endif()
qt_add_resources(clipkit-gallery gallery PREFIX /gallery FILES ${files})
qt_add_resources(clipkit-gallery models PREFIX /gallery BASE .. FILES ../models/car.glb ../models/pip.glb)
