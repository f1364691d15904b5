target_sources(ClipKitCore PRIVATE
    bonematch.cpp
    bonematch.h
    bonename.cpp
    bonename.h
    humanoid.cpp
    humanoid.h
    posetransfer.cpp
    posetransfer.h
    retarget.cpp
    retarget.h
    stance.cpp
    stance.h
)

clipkit_public_header(retarget.h Retarget)
