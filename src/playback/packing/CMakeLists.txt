target_sources(ClipKitCore PRIVATE
    bitrows.cpp
    bitrows.h
    bytes.h
    clippack.cpp
    clippack.h
    entropy.cpp
    entropy.h
    frames.cpp
    frames.h
    packchunks.cpp
    packchunks.h
    packedclip.cpp
    packedclip.h
    packedkeys.cpp
    packer.cpp
    packfile.cpp
    packfile.h
    packrig.cpp
    packrig.h
    unpacking.cpp
    unpacking.h
)

# Highway includes this file once for each instruction set.
set_source_files_properties(unpacking.cpp TARGET_DIRECTORY ClipKitCore PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

find_path(CLIPKIT_ZSTD_INCLUDE_DIR zstd.h REQUIRED)
find_library(CLIPKIT_ZSTD_LIBRARY zstd REQUIRED)
target_include_directories(ClipKitCore SYSTEM PRIVATE "${CLIPKIT_ZSTD_INCLUDE_DIR}")
target_link_libraries(ClipKitCore PRIVATE "${CLIPKIT_ZSTD_LIBRARY}")

clipkit_public_header(clippack.h ClipPack)
