# These tests, and those of the surface and the documentation, see ClipKit as a user does: installed.
set(prefix "${CMAKE_CURRENT_BINARY_DIR}/work/moved prefix")
clipkit_register_test(install/prefix COMMAND "${CMAKE_COMMAND}"
    "-DBUILD=${PROJECT_BINARY_DIR}" "-DPREFIX=${prefix}" -P "${CMAKE_CURRENT_SOURCE_DIR}/Install.cmake")
set_tests_properties(install/prefix PROPERTIES FIXTURES_SETUP prefix)

# For tests that need the prefix. They may also compile, which takes a while.
function(clipkit_use_prefix)
    set_tests_properties(${ARGN} PROPERTIES FIXTURES_REQUIRED prefix TIMEOUT 1800)
    clipkit_mark_as_running_programs(${ARGN})
    set_property(TEST ${ARGN} APPEND PROPERTY ENVIRONMENT QTEST_FUNCTION_TIMEOUT=1800000)
endfunction()

string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
set(flags "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${type}}")
string(REGEX MATCH "-fsanitize" sanitizer "${flags}")
string(REGEX MATCH "^/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/" debian_qt "${Qt6_DIR}")
configure_file(UserCache.cmake.in UserCache.cmake @ONLY)
configure_file(setup.h.in setup.h.in @ONLY)
file(GENERATE OUTPUT include/install/setup.h INPUT "${CMAKE_CURRENT_BINARY_DIR}/setup.h.in")

add_library(ClipKitTestUser STATIC user.cpp user.h)
clipkit_configure(ClipKitTestUser LENIENT)
target_include_directories(ClipKitTestUser PUBLIC "${CMAKE_CURRENT_BINARY_DIR}/include")
target_link_libraries(ClipKitTestUser PUBLIC ClipKitTestSupport)

clipkit_add_tests(install
    DISPLAY_SOURCES debian_test.cpp fetched_test.cpp installed_test.cpp programs.cpp programs.h
    LIBRARIES ClipKitTestUser)
clipkit_use_prefix(install/debian install/fetched install/installed)
# The longest test goes first.
set_tests_properties(install/fetched PROPERTIES COST 1000)
