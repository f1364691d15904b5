target_sources(ClipKitQt3D PRIVATE
    animatoraspect.cpp
    animatoraspect.h
    animatorcontent.cpp
    animatorcontent.h
    animatordriver.cpp
    animatordriver.h
    clipanimator.cpp
    clipanimator.h
    clipblendvalue.cpp
    clipblendvalue.h
    mapperreader.cpp
    mapperreader.h
    nodereference.h
    skeletonfeed.cpp
    skeletonfeed.h
)

clipkit_public_header(clipanimator.h ClipAnimator BlendedClipAnimator)
clipkit_public_header(clipblendvalue.h ClipBlendValue)
