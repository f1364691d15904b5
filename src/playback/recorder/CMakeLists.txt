target_sources(ClipKitCore PRIVATE
    cliprecorder.cpp
    cliprecorder.h
    take.cpp
    take.h
    trace.cpp
    trace.h
)

clipkit_public_header(cliprecorder.h ClipRecorder)
