target_sources(ClipKitCore PRIVATE
    excerpt.cpp
    excerpt.h
    handover.cpp
    handover.h
    leg.cpp
    leg.h
    motion.cpp
    motion.h
    nestedclip.h
    nesting.cpp
    nesting.h
    performance.cpp
    performance.h
    schedule.cpp
    schedule.h
    score.cpp
    score.h
)
clipkit_public_header(motion.h Motion)
clipkit_public_header(nestedclip.h NestedClip)
