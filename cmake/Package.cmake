# What find_package(ClipKit) reads.

include(CMakePackageConfigHelpers)

set(package_directory "${CMAKE_INSTALL_LIBDIR}/cmake/ClipKit")
configure_package_config_file(cmake/ClipKitConfig.cmake.in ClipKitConfig.cmake
    INSTALL_DESTINATION "${package_directory}" PATH_VARS CLIPKIT_QML_INSTALL_DIR)
write_basic_package_version_file(ClipKitConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT ClipKitTargets NAMESPACE ClipKit:: DESTINATION "${package_directory}")
install(FILES "${PROJECT_BINARY_DIR}/ClipKitConfig.cmake"
    "${PROJECT_BINARY_DIR}/ClipKitConfigVersion.cmake" DESTINATION "${package_directory}")
