target_sources(ClipKitCore PRIVATE
    keyreducer.cpp
    keyreducer.h
    simplify.cpp
    simplify.h
)
clipkit_public_header(simplify.h Simplify)
