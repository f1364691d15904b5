target_sources(ClipKitCore PRIVATE
    bonematch.cpp
    bonematch.h
    bonename.cpp
    bonename.h
    humanoid.cpp
    humanoid.h
    linearmap.cpp
    linearmap.h
    mirror.cpp
    posetransfer.cpp
    posetransfer.h
    retarget.cpp
    retarget.h
    retargeting.h
    stance.cpp
    stance.h
    symmetry.cpp
    symmetry.h
)

clipkit_public_header(retarget.h Retarget)
