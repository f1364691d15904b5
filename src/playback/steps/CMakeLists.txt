target_sources(ClipKitCore PRIVATE
    blending.cpp
    frame.cpp
    frame.h
    roottrack.cpp
    roottrack.h
    steplist.h
    steps.cpp
    steps.h
)

# Highway includes this file once for each instruction set.
set_source_files_properties(blending.cpp TARGET_DIRECTORY ClipKitCore
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
