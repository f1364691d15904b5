clipkit_add_benchmark(editor SOURCES redraw_benchmark.cpp LIBRARIES ClipKit::Editor)
