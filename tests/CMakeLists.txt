find_package(Qt6 REQUIRED COMPONENTS Test QuickTest)
find_program(XVFB_RUN xvfb-run)

add_subdirectory(support)

# Runs a command as a test: without a display, or with DISPLAY under Xvfb where there is one.
function(clipkit_register_test name)
    cmake_parse_arguments(arg "DISPLAY" "" "COMMAND" ${ARGN})
    set(environment LC_ALL=C.UTF-8 QTEST_DISABLE_STACK_DUMP=1 QTEST_FUNCTION_TIMEOUT=900000
        QML_DISABLE_DISK_CACHE=1 "QML_IMPORT_PATH=${QT_QML_OUTPUT_DIRECTORY}"
        "XDG_RUNTIME_DIR=${PROJECT_BINARY_DIR}/runtime")
    if(arg_COMMAND MATCHES "^\\$<TARGET_FILE:")
        list(PREPEND arg_COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR})
    endif()
    if(NOT arg_DISPLAY)
        list(APPEND environment QT_QPA_PLATFORM=offscreen)
    elseif(XVFB_RUN)
        list(APPEND environment QT_QPA_PLATFORM=xcb)
        # Two runs of xvfb-run -a that start together can pick the same display.
        string(MD5 hash "${PROJECT_BINARY_DIR}/${name}")
        string(SUBSTRING ${hash} 0 3 hash)
        math(EXPR display "100 + 0x${hash}")
        list(PREPEND arg_COMMAND ${XVFB_RUN} -n ${display} -a -s "-screen 0 1600x1000x24")
    endif()
    add_test(NAME ${name} COMMAND ${arg_COMMAND})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 900)
    if(arg_DISPLAY)
        set_property(TEST ${name} APPEND PROPERTY LABELS display)
    endif()
endfunction()
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/runtime")
file(CHMOD "${PROJECT_BINARY_DIR}/runtime" PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)

# For tests that start a program of this build, which an emulator cannot.
function(clipkit_mark_as_running_programs)
    set_property(TEST ${ARGN} APPEND PROPERTY LABELS programs)
endfunction()

# One program, test_<group>, for a folder's tests. Each <name>_test.cpp ends in CLIPKIT_TEST and
# becomes the CTest test <group>/<name>. Those among DISPLAY_SOURCES get a real window system.
# A main() among the sources takes the place of the usual one.
function(clipkit_add_tests group)
    cmake_parse_arguments(arg "" "" "SOURCES;DISPLAY_SOURCES;LIBRARIES" ${ARGN})
    add_executable(test_${group} ${arg_SOURCES} ${arg_DISPLAY_SOURCES})
    clipkit_configure(test_${group} LENIENT)
    clipkit_use_qml_modules(test_${group})
    target_link_libraries(test_${group} PRIVATE ClipKitTestMain ${arg_LIBRARIES})
    foreach(source IN LISTS arg_SOURCES arg_DISPLAY_SOURCES)
        if(source MATCHES "([^/]+)_test\\.cpp$")
            set(display "")
            if(source IN_LIST arg_DISPLAY_SOURCES)
                set(display DISPLAY)
            endif()
            clipkit_register_test(${group}/${CMAKE_MATCH_1} ${display}
                COMMAND $<TARGET_FILE:test_${group}> ${CMAKE_MATCH_1})
        endif()
    endforeach()
endfunction()

# A folder of tst_*.qml files for Qt Quick Test.
function(clipkit_add_qml_tests name directory)
    clipkit_register_test(${name} ${ARGN}
        COMMAND $<TARGET_FILE:test_qml> -input "${CMAKE_CURRENT_SOURCE_DIR}/${directory}")
endfunction()

add_subdirectory(clip)
add_subdirectory(imports)
add_subdirectory(layering)
add_subdirectory(motion)
add_subdirectory(playback)
add_subdirectory(porting)
if(CLIPKIT_FORMATS)
    add_subdirectory(editor)
    add_subdirectory(formats)
endif()
if(CLIPKIT_QT3D)
    add_subdirectory(qt3d)
endif()
if(CLIPKIT_EXAMPLES)
    add_subdirectory(examples)
endif()
add_subdirectory(install)
add_subdirectory(surface)
if(CLIPKIT_QT3D AND CLIPKIT_FORMATS)
    add_subdirectory(docs)
endif()
if((CLIPKIT_QT3D OR CLIPKIT_QUICK3D) AND CLIPKIT_FORMATS)
    add_subdirectory(model)
endif()
