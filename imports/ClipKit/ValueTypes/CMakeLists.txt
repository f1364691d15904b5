# ClipKit imports this module for the side effect that Preload.qml explains.
foreach(file IN ITEMS qmldir Preload.qml)
    configure_file(${file} "${QT_QML_OUTPUT_DIRECTORY}/ClipKit/ValueTypes/${file}" COPYONLY)
endforeach()
