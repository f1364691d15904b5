target_sources(ClipKitCore PRIVATE
    channelmeaning.cpp
    channelmeaning.h
    ik.cpp
    ik.h
    model.cpp
    model.h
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
    poseholder.h
    rig.cpp
    rig.h
    rigdata.h
    turns.h
    worldspace.cpp
)

clipkit_public_header(ik.h InverseKinematics)
clipkit_public_header(model.h Model)
clipkit_public_header(pose.h Pose)
clipkit_public_header(poseholder.h PoseHolder)
clipkit_public_header(rig.h Rig)
