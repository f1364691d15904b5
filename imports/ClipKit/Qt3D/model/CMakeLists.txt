clipkit_qml_sources(ClipKitQt3DQml
    crowdelement.cpp
    crowdelement.h
    modelelement.cpp
    modelelement.h
    modelsource.cpp
    modelsource.h
)

if(CLIPKIT_FORMATS)
    target_link_libraries(ClipKitQt3DQml PRIVATE ClipKit::Formats)
    target_compile_definitions(ClipKitQt3DQml PRIVATE CLIPKIT_HAS_FORMATS)
endif()
