clipkit_add_benchmark(clip SOURCES building.cpp LIBRARIES ClipKit::Qt3D Qt6::Qml)
