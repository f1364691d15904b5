target_sources(ClipKitCore PRIVATE
    blendspace.cpp
    blendspace.h
    chainik.cpp
    cliplayer.h
    clipstatemachine.cpp
    clipstatemachine.h
    constraints.cpp
    constraints.h
    footplacement.cpp
    mix.cpp
    mix.h
    mixpair.h
    partaccess.h
    posetarget.cpp
    posetarget.h
    rootmotion.h
    springchain.cpp
)

clipkit_public_header(blendspace.h BlendSpace)
clipkit_public_header(cliplayer.h ClipLayer)
clipkit_public_header(clipstatemachine.h ClipStateMachine)
clipkit_public_header(constraints.h Constraints)
clipkit_public_header(mix.h Mix)
clipkit_public_header(posetarget.h PoseTarget)
clipkit_public_header(rootmotion.h RootMotion)
