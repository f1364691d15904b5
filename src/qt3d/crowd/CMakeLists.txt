target_sources(ClipKitQt3D PRIVATE
    bakedclips.cpp
    bakedclips.h
    crowd.cpp
    crowd.h
    crowdprivate.h
    crowdrows.cpp
    instancebuffer.cpp
    instancebuffer.h
    instances.cpp
    instances.h
    placements.cpp
    placements.h
)

clipkit_public_header(crowd.h Crowd)
