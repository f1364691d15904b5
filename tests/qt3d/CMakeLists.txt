clipkit_add_tests(qt3d
    SOURCES
        lowering_test.cpp
        mapping_test.cpp
        randomactions_test.cpp
        randomplayback_test.cpp
    LIBRARIES Qt6::3DRender Qt6::Quick
)
