target_sources(ClipKitCore PRIVATE
    anatomy.cpp
    anatomy.h
    chainsolver.cpp
    chainsolver.h
    channelmeaning.cpp
    channelmeaning.h
    facechannels.cpp
    facechannels.h
    footplanter.cpp
    footplanter.h
    ik.cpp
    ik.h
    limbpose.cpp
    limbpose.h
    model.cpp
    model.h
    motionbound.cpp
    motionbound.h
    nodefinder.cpp
    nodefinder.h
    nodeplaces.cpp
    nodeplaces.h
    nodetree.cpp
    nodetree.h
    pose.cpp
    pose.h
    posebinding.cpp
    posebinding.h
    rig.cpp
    rig.h
    rigdata.h
    route.cpp
    route.h
    samemodel.h
    sampletimes.cpp
    sampletimes.h
    simd.h
    spaces.h
    springs.cpp
    springs.h
    turns.h
    worldkernels.cpp
    worldspace.cpp
)

# Highway includes the first once for each instruction set. The others are twice as slow without the
# inlining that a compiler gives up on in a large file.
set_source_files_properties(worldkernels.cpp footplanter.cpp ik.cpp limbpose.cpp worldspace.cpp
    TARGET_DIRECTORY ClipKitCore
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_subdirectory(retarget)

clipkit_public_header(ik.h InverseKinematics)
clipkit_public_header(model.h Model)
clipkit_public_header(pose.h Pose)
clipkit_public_header(rig.h Rig)
