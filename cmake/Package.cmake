# What a user's project gets: from find_package(ClipKit), and the same from add_subdirectory().

include(CMakePackageConfigHelpers)
include(cmake/ClipKitAddClips.cmake)

if(CLIPKIT_FORMATS)
    set_property(GLOBAL PROPERTY CLIPKIT_PROGRAM clipkit)
endif()

set_property(GLOBAL PROPERTY CLIPKIT_QML_IMPORT_PATH "${QT_QML_OUTPUT_DIRECTORY}")
# In the cache, because FetchContent adds this folder from within a function.
set(CLIPKIT_QML_IMPORT_PATH "${QT_QML_OUTPUT_DIRECTORY}" CACHE INTERNAL "Where the QML modules are built")

set(components "")
foreach(name IN LISTS clipkit_public_libraries)
    if(TARGET ClipKit${name})
        list(APPEND components ${name})
    endif()
endforeach()
list(JOIN components ", " components)

get_property(qml_modules GLOBAL PROPERTY CLIPKIT_QML_MODULES)
set(qt_modules Core Gui)
set(packages "")
if(CLIPKIT_QT3D)
    list(APPEND qt_modules 3DCore 3DAnimation)
endif()
if(clipkit_is_static)
    get_property(packages GLOBAL PROPERTY CLIPKIT_FORMAT_PACKAGES)
    list(APPEND packages hwy)
    list(APPEND qt_modules Qml Quick)
    if(CLIPKIT_QUICK3D)
        list(APPEND qt_modules Quick3D)
    endif()
endif()

set(package_directory "${CMAKE_INSTALL_LIBDIR}/cmake/ClipKit")
configure_package_config_file(cmake/ClipKitConfig.cmake.in ClipKitConfig.cmake
    INSTALL_DESTINATION "${package_directory}" PATH_VARS CLIPKIT_QML_INSTALL_DIR CMAKE_INSTALL_BINDIR
    NO_SET_AND_CHECK_MACRO)
write_basic_package_version_file(ClipKitConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT ClipKitTargets NAMESPACE ClipKit:: DESTINATION "${package_directory}")
install(FILES "${PROJECT_BINARY_DIR}/ClipKitConfig.cmake" "${PROJECT_BINARY_DIR}/ClipKitConfigVersion.cmake"
    cmake/ClipKitAddClips.cmake cmake/ClipKitImportQml.cmake DESTINATION "${package_directory}")

set(documentation_directory "${CMAKE_INSTALL_DATAROOTDIR}/doc/clipkit")
install(FILES LICENSE DESTINATION "${documentation_directory}" RENAME copyright)
if(PROJECT_IS_TOP_LEVEL)
    install(FILES README.md CHANGELOG.md LICENSE DESTINATION "${documentation_directory}")
    install(DIRECTORY docs DESTINATION "${documentation_directory}")
endif()
