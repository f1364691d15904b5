find_package(TinyGLTF REQUIRED)
find_package(yaml-cpp REQUIRED)

clipkit_add_library(Formats)
# yaml-cpp's target got its namespace in 0.8.
target_link_libraries(ClipKitFormats PUBLIC ClipKit::Core PRIVATE TinyGLTF::TinyGLTF
    $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)

target_sources(ClipKitFormats PRIVATE
    clipfile.cpp
    clipfile.h
    codecs.h
    native/nativereader.cpp
    native/nativeversion.h
    native/nativewriter.cpp
    pending.cpp
    qt3djson/qt3djsonreader.cpp
    qt3djson/qt3djsonwriter.cpp
    reading.cpp
    reading.h
    text/enumnames.h
    text/jsonnode.cpp
    text/jsonnode.h
    text/jsonwriter.h
    text/text.cpp
    text/text.h
    writing.cpp
    writing.h
)

clipkit_public_header(clipfile.h ClipFile)
