# These run on each scene graph that is built.
set(sources fixtures.cpp fixtures.h parts_test.cpp reacting_test.cpp studio.cpp studio.h)
set(display_sources crowddrawing_test.cpp drawing_test.cpp lifetime_test.cpp materials_test.cpp)
set(libraries ClipKit::Formats ClipKit::Models Qt6::Quick)

if(CLIPKIT_QT3D)
    find_package(Qt6 REQUIRED COMPONENTS 3DExtras)
    list(APPEND sources crowd_test.cpp entity_test.cpp pointers_test.cpp)
    list(APPEND display_sources qt3ddrawing_test.cpp)
    list(APPEND libraries Qt6::3DExtras ClipKitTestUser)
endif()

clipkit_add_tests(model SOURCES ${sources} DISPLAY_SOURCES ${display_sources} LIBRARIES ${libraries})
if(CLIPKIT_QUICK3D)
    target_compile_definitions(test_model PRIVATE CLIPKIT_HAS_QUICK3D)
endif()

# For scripts/check-gltf.
add_executable(clipkit-avatar-frames ../formats/interop/avatarframes.cpp)
clipkit_configure(clipkit-avatar-frames LENIENT)
target_link_libraries(clipkit-avatar-frames PRIVATE ClipKit::Formats ClipKit::Models)

foreach(name IN ITEMS crowddrawing drawing materials)
    clipkit_register_test(model/${name}/es DISPLAY COMMAND $<TARGET_FILE:test_model> ${name})
    set_property(TEST model/${name}/es APPEND PROPERTY ENVIRONMENT CLIPKIT_OPENGL_ES=1 MESA_GLES_VERSION_OVERRIDE=3.0)
endforeach()

if(CLIPKIT_QT3D)
    # With this extension, Mesa refuses the faces of any cube map that Qt uploads.
    set_property(TEST model/qt3ddrawing APPEND PROPERTY ENVIRONMENT MESA_EXTENSION_OVERRIDE=-GL_EXT_direct_state_access)
endif()
