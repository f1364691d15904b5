find_package(Qt6 REQUIRED COMPONENTS 3DExtras)

clipkit_add_tests(model
    SOURCES
        entity_test.cpp
        fixtures.cpp
        fixtures.h
        studio.cpp
        studio.h
    DISPLAY_SOURCES
        drawing_test.cpp
        materials_test.cpp
    LIBRARIES ClipKit::Formats Qt6::3DExtras Qt6::Quick
)
