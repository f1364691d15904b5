target_sources(ClipKitQt3D PRIVATE
    animatordriver.cpp
    animatordriver.h
    animatorwiring.cpp
    animatorwiring.h
    blendplayer.cpp
    blendplayer.h
    clipanimator.cpp
    clipanimator.h
    clipblendvalue.cpp
    clipblendvalue.h
    clipsnapshot.cpp
    clipsnapshot.h
    nodereference.h
    safemapper.cpp
    safemapper.h
)

clipkit_public_header(clipanimator.h ClipAnimator BlendedClipAnimator)
clipkit_public_header(clipblendvalue.h ClipBlendValue)
