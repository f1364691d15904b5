add_library(ClipKitTestSupport STATIC
    accuracy.cpp
    accuracy.h
    handdriver.h
    pose.h
    qmlscene.cpp
    qmlscene.h
    randomclips.cpp
    randomclips.h
    seed.h
    testing.cpp
    testing.h
)
clipkit_configure(ClipKitTestSupport LENIENT)
target_include_directories(ClipKitTestSupport PUBLIC "${PROJECT_SOURCE_DIR}/tests")
target_compile_definitions(ClipKitTestSupport PUBLIC CLIPKIT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(ClipKitTestSupport PUBLIC ClipKit::Core Qt6::Qml Qt6::Test)
clipkit_use_qml_modules(ClipKitTestSupport)

if(CLIPKIT_QT3D)
    target_sources(ClipKitTestSupport PRIVATE stage.cpp stage.h)
    target_link_libraries(ClipKitTestSupport PUBLIC ClipKit::Qt3D)
    target_compile_definitions(ClipKitTestSupport PUBLIC CLIPKIT_HAS_QT3D)
endif()

# Apart from the rest, because it replaces malloc() in any program that links it.
add_library(ClipKitTestHeap OBJECT heap.cpp heap.h)
clipkit_configure(ClipKitTestHeap LENIENT)
target_include_directories(ClipKitTestHeap PRIVATE "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(ClipKitTestHeap PRIVATE Qt6::Core)

add_library(ClipKitTestMain STATIC main.cpp)
clipkit_configure(ClipKitTestMain LENIENT)
target_link_libraries(ClipKitTestMain PUBLIC ClipKitTestSupport)

add_executable(test_qml quickmain.cpp)
clipkit_configure(test_qml LENIENT)
clipkit_use_qml_modules(test_qml)
target_link_libraries(test_qml PRIVATE Qt6::QuickTest)
