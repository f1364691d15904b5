# `cpack` makes one Debian package, for running ClipKit and for building against it.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME clipkit)
set(CPACK_PACKAGE_CONTACT "The ClipKit authors" CACHE STRING "The package's Maintainer field")
set(CPACK_PACKAGE_DESCRIPTION "Libraries, headers, QML modules and programs to write, load, edit and play clips.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA "${PROJECT_BINARY_DIR}/debian/triggers")
file(CONFIGURE OUTPUT "${CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA}" CONTENT "activate-noawait ldconfig\n")

# dpkg-shlibdeps sees only what is linked, not the plugins and QML modules that Qt loads, nor the
# headers that ours include.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS scripts/packages.txt)
file(STRINGS scripts/packages.txt lines REGEX "^run ")
string(REGEX MATCHALL "(qml6|qt6|libqt6)[^ ;]+" depends "${lines}")
list(APPEND depends qt6-base-dev qt6-declarative-dev qt6-3d-dev libgl-dev)
if(NOT CLIPKIT_QT3D)
    list(FILTER depends EXCLUDE REGEX "3d")
endif()
list(JOIN depends ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS qml-qt6)

set(CPACK_CLIPKIT_QML_INSTALL_DIR "${CLIPKIT_QML_INSTALL_DIR}")
set(CPACK_CLIPKIT_QT_QML_DIR "lib/${CMAKE_LIBRARY_ARCHITECTURE}/qt6/qml")
set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/LinkQmlModules.cmake")

set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "^${PROJECT_SOURCE_DIR}/build/" "/\\.git/")
include(CPack)
