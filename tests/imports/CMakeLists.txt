clipkit_add_qml_tests(imports/clip clip)

set(sources badinput_test.cpp memory_test.cpp valuetypes_test.cpp)
if(CLIPKIT_QT3D)
    list(APPEND sources animationclip_test.cpp animators_test.cpp latecomers_test.cpp liveedits_test.cpp rewiring_test.cpp)
endif()
clipkit_add_tests(imports SOURCES ${sources} LIBRARIES ClipKitTestHeap)
