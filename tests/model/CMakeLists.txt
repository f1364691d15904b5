find_package(Qt6 REQUIRED COMPONENTS 3DExtras)

clipkit_add_tests(model
    SOURCES
        crowd_test.cpp
        entity_test.cpp
        fixtures.cpp
        fixtures.h
        pointers_test.cpp
        studio.cpp
        studio.h
    DISPLAY_SOURCES
        crowddrawing_test.cpp
        drawing_test.cpp
        materials_test.cpp
    LIBRARIES ClipKit::Formats Qt6::3DExtras Qt6::Quick
)
