clipkit_add_benchmark(quick3d SOURCES quick3d_benchmark.cpp LIBRARIES Qt6::Quick)
target_include_directories(bench_quick3d PRIVATE "${PROJECT_SOURCE_DIR}/tests")
target_compile_definitions(bench_quick3d PRIVATE
    CLIPKIT_PIP="${PROJECT_SOURCE_DIR}/examples/models/pip.glb")
