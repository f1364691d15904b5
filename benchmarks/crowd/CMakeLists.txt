find_package(Qt6 REQUIRED COMPONENTS 3DExtras)

clipkit_add_benchmark(crowd SOURCES crowd_benchmark.cpp
    LIBRARIES ClipKit::Formats ClipKit::Qt3D Qt6::3DExtras Qt6::Qml)
target_include_directories(bench_crowd PRIVATE "${PROJECT_SOURCE_DIR}/tests")
target_compile_definitions(bench_crowd PRIVATE
    CLIPKIT_PIP="${PROJECT_SOURCE_DIR}/examples/models/pip.glb")
