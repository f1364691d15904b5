clipkit_add_benchmark(editor SOURCES inspector_benchmark.cpp redraw_benchmark.cpp
    LIBRARIES ClipKitEditor Qt6::Quick)
target_include_directories(bench_editor PRIVATE "${PROJECT_SOURCE_DIR}/tests")

