# Run by CPack. Only a build for the prefix /usr puts the QML modules where Debian's Qt looks for
# them. A package of any other build gets a link from there.
set(prefix "${CPACK_TEMPORARY_INSTALL_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}")
set(searched "${prefix}/${CPACK_CLIPKIT_QT_QML_DIR}")
if(CPACK_GENERATOR STREQUAL "DEB" AND NOT EXISTS "${searched}/ClipKit")
    file(RELATIVE_PATH modules "${searched}" "${prefix}/${CPACK_CLIPKIT_QML_INSTALL_DIR}/ClipKit")
    file(MAKE_DIRECTORY "${searched}")
    file(CREATE_LINK "${modules}" "${searched}/ClipKit" SYMBOLIC)
endif()
