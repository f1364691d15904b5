clipkit_add_library(Core)
target_link_libraries(ClipKitCore PUBLIC Qt6::Core Qt6::Gui)

# Or each square root is a test and a call, and cannot be vectorised.
target_compile_options(ClipKitCore PRIVATE $<$<AND:$<CXX_COMPILER_ID:GNU,Clang>,$<NOT:$<CONFIG:Debug>>>:-fno-math-errno>)

add_subdirectory(curve)
add_subdirectory(clip)
add_subdirectory(rig)
add_subdirectory(lowering)
add_subdirectory(motion)
add_subdirectory(playback)
add_subdirectory(model)

if(CLIPKIT_QT3D)
    add_subdirectory(qt3d)
endif()
if(CLIPKIT_FORMATS)
    add_subdirectory(formats)
    add_subdirectory(editor)
endif()
