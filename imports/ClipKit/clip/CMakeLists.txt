clipkit_qml_sources(ClipKitQml
    clip.cpp
    clip.h
    clipmarker.h
    clipmodifier.h
    clipsource.cpp
    clipsource.h
    filewatch.cpp
    filewatch.h
)

if(CLIPKIT_FORMATS)
    target_link_libraries(ClipKitQml PRIVATE ClipKit::Formats)
    target_compile_definitions(ClipKitQml PRIVATE CLIPKIT_HAS_FORMATS)
endif()
