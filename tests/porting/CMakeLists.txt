set(sources clipanimation_test.cpp motion_test.cpp quickchannels_test.cpp)
if(CLIPKIT_QT3D)
    list(APPEND sources
        controls_test.cpp
        duel.cpp
        duel.h
        randomtrees_test.cpp
        sameclipdata_test.cpp
        semantics_test.cpp
    )
endif()
clipkit_add_tests(porting SOURCES ${sources} LIBRARIES ClipKitQml)
