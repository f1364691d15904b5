clipkit_add_benchmark(porting SOURCES conversion.cpp LIBRARIES ClipKitQml)
