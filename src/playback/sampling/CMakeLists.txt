target_sources(ClipKitCore PRIVATE
    compiledclip.cpp
    compiledclip.h
    cursor.cpp
    cursor.h
    floats.h
    interned.h
    kernels.cpp
    kernels.h
    footprint.h
    program.cpp
    program.h
    sampler.cpp
    sampler.h
    segmentcopy.h
    sharedtimes.cpp
    strands.cpp
    strands.h
    vectors.h
)

# Highway includes this file once for each instruction set.
set_source_files_properties(kernels.cpp TARGET_DIRECTORY ClipKitCore
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(NOT TARGET hwy::hwy)
    find_package(hwy 1.0 REQUIRED)
    set_target_properties(hwy::hwy PROPERTIES IMPORTED_GLOBAL ON)
endif()
target_link_libraries(ClipKitCore PRIVATE hwy::hwy)

clipkit_public_header(compiledclip.h CompiledClip)
clipkit_public_header(sampler.h Sampler)
