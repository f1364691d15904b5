clipkit_add_library(Qt3D)
target_link_libraries(ClipKitQt3D PUBLIC ClipKit::Models Qt6::3DCore Qt6::3DAnimation)

target_sources(ClipKitQt3D PRIVATE
    blendtree.cpp
    blendtree.h
    clipcontents.cpp
    clipcontents.h
    clipdata.cpp
    clipdata.h
    clipmappings.cpp
    clipmappings.h
    clipnode.cpp
    clipnode.h
    framesignal.cpp
    framesignal.h
    keyframeanimations.cpp
    keyframeanimations.h
    loweredclipdata.h
    mapper.cpp
    mapper.h
    propertyproxy.cpp
    propertyproxy.h
    reach.cpp
    reach.h
    stockanimators.cpp
    stockanimators.h
    valuerecorder.h
)
clipkit_startup_source(ClipKitQt3D sceneadapter.cpp)
# A program that only plays on entities calls nothing in here, so its linker would drop the library.
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" AND NOT clipkit_is_static)
    target_link_options(ClipKitQt3D INTERFACE
        "LINKER:--push-state,--no-as-needed,$<TARGET_LINKER_FILE:ClipKit::Qt3D>,--pop-state")
endif()

# An AnimationClipLoader keeps what it has read to Qt 3D's back end, so its file is read again.
if(CLIPKIT_FORMATS)
    target_link_libraries(ClipKitQt3D PRIVATE ClipKit::Formats)
    target_compile_definitions(ClipKitQt3D PRIVATE CLIPKIT_HAS_FORMATS)
endif()

add_subdirectory(animators)

clipkit_public_header(clipdata.h ClipData)
clipkit_public_header(clipnode.h ClipNode)
clipkit_public_header(keyframeanimations.h KeyframeAnimations)
clipkit_public_header(mapper.h Mapper)

add_subdirectory(crowd)
add_subdirectory(model)

# So that QML's tools learn of the members that the QML types inherit from here.
qt_extract_metatypes(ClipKitQt3D)
