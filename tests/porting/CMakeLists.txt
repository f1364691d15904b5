set(sources
    clipanimation_test.cpp
    motion_test.cpp
    nestedclip_test.cpp
    nestingrules.cpp
    nestingrules.h
    properties_test.cpp
    quickchannels_test.cpp
    randomnesting_test.cpp
    timeline_test.cpp
)
if(CLIPKIT_QT3D)
    list(APPEND sources
        controls_test.cpp
        duel.cpp
        duel.h
        keyframeanimation_test.cpp
        randomtrees_test.cpp
        sameclipdata_test.cpp
        semantics_test.cpp
    )
endif()
clipkit_add_tests(porting SOURCES ${sources} LIBRARIES ClipKitQml)
