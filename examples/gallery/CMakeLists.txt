add_executable(clipkit-gallery main.cpp)
clipkit_configure(clipkit-gallery)
get_property(modules GLOBAL PROPERTY CLIPKIT_QML_MODULES)
clipkit_import_qml(clipkit-gallery MODULES ${modules})
target_link_libraries(clipkit-gallery PRIVATE Qt6::Quick)

# A new page only has to be put in pages/.
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.qml *.png)
if(NOT CLIPKIT_FORMATS)
    list(FILTER files EXCLUDE REGEX "^pages/[78]") # the editor's, and those with a model
endif()
foreach(file IN LISTS files)
    file(STRINGS ${file} imports REGEX "^import ")
    if((imports MATCHES "Qt3D" AND NOT CLIPKIT_QT3D) OR (imports MATCHES "Quick3D" AND NOT CLIPKIT_QUICK3D))
        list(REMOVE_ITEM files ${file})
    endif()
endforeach()
qt_add_resources(clipkit-gallery gallery PREFIX /gallery FILES ${files})
qt_add_resources(clipkit-gallery models PREFIX /gallery BASE .. FILES ../models/car.glb ../models/pip.glb)
