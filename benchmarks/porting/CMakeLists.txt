clipkit_add_benchmark(porting SOURCES conversion.cpp stagger.cpp LIBRARIES ClipKitQml)
