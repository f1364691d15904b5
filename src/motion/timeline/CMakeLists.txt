target_sources(ClipKitCore PRIVATE
    excerpt.cpp
    excerpt.h
    leg.cpp
    leg.h
    motion.cpp
    motion.h
    performance.cpp
    performance.h
    schedule.cpp
    schedule.h
    score.cpp
    score.h
)
clipkit_public_header(motion.h Motion)
