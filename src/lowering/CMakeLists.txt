target_sources(ClipKitCore PRIVATE
    curvelowering.cpp
    curvelowering.h
    lowerclip.cpp
    loweredclip.h
    lowerednames.cpp
    lowerednames.h
    raiseclip.cpp
    solverlimits.cpp
    solverlimits.h
    tracklowering.cpp
    tracklowering.h
)
