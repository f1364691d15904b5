clipkit_add_benchmark(formats SOURCES loading.cpp LIBRARIES ClipKit::Formats)
