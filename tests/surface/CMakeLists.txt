clipkit_add_tests(surface
    SOURCES exports.cpp exports.h headernames.cpp headernames.h qmlnames.cpp qmlnames.h surface_test.cpp
    LIBRARIES ClipKitTestUser)
clipkit_use_prefix(surface/surface)
