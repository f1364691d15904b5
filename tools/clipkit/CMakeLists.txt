find_package(Qt6 REQUIRED COMPONENTS Svg)

add_executable(clipkit
    arguments.cpp
    arguments.h
    commands.h
    console.cpp
    console.h
    convert.cpp
    info.cpp
    input.cpp
    input.h
    labels.cpp
    labels.h
    main.cpp
    plot.cpp
    plotpanel.cpp
    plotpanel.h
    progress.cpp
    progress.h
    retargeting.cpp
    retargeting.h
    sample.cpp
)
clipkit_configure(clipkit)
target_link_libraries(clipkit PRIVATE ClipKitEditor Qt6::Svg)
_clipkit_need_modules(clipkit ClipKit ClipKit.Qt3D)

if(CLIPKIT_QT3D)
    target_sources(clipkit PRIVATE check.cpp)
    target_link_libraries(clipkit PRIVATE ClipKit::Qt3D)
    target_compile_definitions(clipkit PRIVATE CLIPKIT_HAS_QT3D)
endif()

# The program finds the QML modules from where it stands, so the prefix can be moved.
cmake_path(ABSOLUTE_PATH CLIPKIT_QML_INSTALL_DIR BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}"
    OUTPUT_VARIABLE installed_modules)
file(RELATIVE_PATH installed_modules "${CMAKE_INSTALL_FULL_BINDIR}" "${installed_modules}")
target_compile_definitions(clipkit PRIVATE
    CLIPKIT_VERSION="${PROJECT_VERSION}" CLIPKIT_INSTALLED_MODULES="${installed_modules}")

clipkit_set_install_rpath(clipkit "${CMAKE_INSTALL_BINDIR}")
install(TARGETS clipkit)
