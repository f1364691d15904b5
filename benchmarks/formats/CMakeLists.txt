clipkit_add_benchmark(formats SOURCES loading.cpp packing.cpp sharing.cpp LIBRARIES ClipKit::Formats Qt6::Qml)
target_compile_definitions(bench_formats PRIVATE
    CLIPKIT_DEFAULT_MODEL="${PROJECT_SOURCE_DIR}/examples/models/pip.glb")
target_compile_definitions(bench_formats PRIVATE CLIPKIT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
