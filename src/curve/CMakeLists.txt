target_sources(ClipKitCore PRIVATE
    autohandles.cpp
    autohandles.h
    bake.cpp
    bake.h
    enums.h
    fit.cpp
    fit.h
    global.h
    keyframe.cpp
    keyframe.h
    keywriter.cpp
    keywriter.h
    lines.cpp
    lines.h
    numbers.h
    rotation.h
    segment.cpp
    segment.h
    smalllist.h
    span.cpp
    span.h
    track.cpp
    track.h
    walk.cpp
    walk.h
)

clipkit_public_header(enums.h Enums)
clipkit_public_header(global.h Global)
clipkit_public_header(keyframe.h KeyFrame)
